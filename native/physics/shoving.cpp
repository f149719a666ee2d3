#include "physics/shoving.hpp"

#include "base/vector_path.hpp"
#include "physics/bodies.hpp"
#include "physics/loads.hpp"
#include "physics/one_way.hpp"
#include "physics/pairs.hpp"

namespace jounce::physics {
namespace {

constexpr int kRounds = 3;           // One side may shove a body into the next.
constexpr double kMostGrowth = 100;  // More would start a sweep too far away to be exact.

// Where the scaled shape would meet another body, in its own axes. That body comes from the like place beside
// it to its own, shifted so.
Manifold points_ahead(const World& world, int index, const Shape& scaled, int other, Vec way, Vec shift) {
  const Body& grower = world.bodies[index];
  const Shape& shape = *world.shapes[other];
  const Vec turn = world.poses[index].turn;
  const Vec start = unrotate(turn, narrow(world.bodies[other].centre - grower.origin) - way) -
                    narrow(scaled.blueprint.centroid * scaled.scale);
  const Sweep sweep{start, unrotate(turn, world.poses[other].turn), {unrotate(turn, way + shift), 0}, 0};
  Manifold manifold(0);
  // A large concave body may lie round it, and would start on its far side.
  const bool is_compact = shape.pieces.size() == 1 || shape.radius < scaled.radius;
  if (is_compact && !is_one_way(grower.settings)) JOUNCE_KERNEL(collide)(scaled, shape, sweep, manifold);
  const auto shrinking = static_cast<float>(max(1 - scaled.scale / world.shapes[index]->scale, 0.0));
  if (manifold.depth > shape.margin + dents_of(scaled, shape) + shrinking * shape.radius)
    manifold.count = 0;  // They are tangled.
  return manifold;
}

void shove(World& world, int index, const Shape& scaled, int other) {
  for (const Neighbour each : world.neighbours[other]) {
    if (each.body == index && world.pairs[each.pair].tangled != 0) return;
  }
  const Body &grower = world.bodies[index], &body = world.bodies[other];
  const double growth = min(scaled.scale / world.shapes[index]->scale - 1, kMostGrowth);
  Vec shift{};
  const auto clear = [&](Vec normal, float depth) {
    shift += normal * max(depth - dot(normal, shift), 0.0f);
  };
  const std::vector<Bearing> bearings = bearings_of(world, other);
  for (const Bearing& bearing : bearings) {
    const Vec normal = narrow(bearing.normal);
    if (bearing.other == index) clear(normal, dot(normal, narrow((bearing.point - grower.origin) * growth)));
  }
  const Vec way = narrow((grower.origin - body.centre) * growth);
  const float dents = dents_of(scaled, *world.shapes[other]);
  for (int round = 0; round < kRounds && (round == 0 || length(shift) > 0); ++round) {
    const Manifold ahead = points_ahead(world, index, scaled, other, way, shift);
    for (const Candidate& each : std::span(ahead.points, ahead.count)) {
      const Vec normal = rotate(world.poses[index].turn, each.normal);
      const Vec point = each.position + narrow(scaled.blueprint.centroid * scaled.scale);
      const float plane = dot(each.normal, point) - (each.feature.face_on_b > 0 ? 0 : each.separation);
      const auto moved = static_cast<float>(plane * growth / (1 + growth));  // How far the surface comes.
      clear(normal, min(-dot(normal, way) - each.separation - dents, moved));
    }
  }
  const auto is_in_the_way = [&](const Bearing& bearing) {
    return !world.motions[bearing.other].dynamic() && dot(narrow(bearing.normal), shift) < -kSlop;
  };
  if (length(shift) > 0 && std::ranges::none_of(bearings, is_in_the_way))
    place_body(world, other, body.origin + widen(shift), body.degrees);
}

}  // namespace

void make_way_for_scale(World& world, int index, double scale) {
  const Shape& shape = *world.shapes[index];
  const Body& grower = world.bodies[index];
  if (world.motions[index].dynamic() || grower.settings.sensor || scale == shape.scale ||
      scale < kSmallestScale)
    return;
  const double reach = (shape.radius + length(grower.centre - grower.origin)) * max(scale / shape.scale, 1.0);
  std::vector<int> others;
  world.grid.query(Box::around(narrow(grower.origin), narrow(Vec64{reach, reach})), [&](int other) {
    if (world.motions[other].dynamic() && !world.bodies[other].settings.sensor &&
        may_pair(world, index, other))
      others.push_back(other);
  });
  if (others.empty()) return;
  const Shape scaled(shape.blueprint, scale);
  for (const int other : others) shove(world, index, scaled, other);
}

}  // namespace jounce::physics
