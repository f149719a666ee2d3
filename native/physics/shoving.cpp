#include "physics/shoving.hpp"

#include "base/vector_path.hpp"
#include "physics/bodies.hpp"
#include "physics/loads.hpp"
#include "physics/one_way.hpp"
#include "physics/pairs.hpp"

namespace jounce::physics {
namespace {

constexpr int kRounds = 3;  // One side may shove a body into the next.

// Where the surface would meet another body that is shifted so, in its own axes and at its present scale.
Manifold points_ahead(const World& world, int index, int other, double growth, Vec64 shift) {
  const Shape &shape = *world.shapes[index], &body = *world.shapes[other];
  const Pose& pose = world.poses[index];
  const Vec64 arm = world.bodies[other].centre - world.bodies[index].origin;
  const Sweep sweep{unrotate(pose.turn, pose.to(world.poses[other])),
                    unrotate(pose.turn, world.poses[other].turn),
                    {unrotate(pose.turn, narrow((arm + shift) * (1 / (1 + growth)) - arm)), 0},
                    static_cast<float>(max(1 / (1 + growth) - 1, 0.0)) * body.radius};
  Manifold manifold(sweep.margin);
  if (!is_one_way(world.bodies[index].settings)) JOUNCE_KERNEL(collide)(shape, body, sweep, manifold);
  if (manifold.depth > body.margin + shape.dent + body.dent) manifold.count = 0;  // They are tangled.
  return manifold;
}

void shove(World& world, int index, int other, double growth) {
  const Body &grower = world.bodies[index], &body = world.bodies[other];
  Vec64 shift{};
  const auto clear = [&](Vec64 point, Vec64 normal, double gap) {
    shift += normal * max(dot(normal, (point - grower.origin) * growth - shift) - gap, 0.0);
  };
  const std::vector<Bearing> bearings = bearings_of(world, other);
  for (const Bearing& bearing : bearings) {
    if (bearing.other == index) clear(bearing.point, bearing.normal, 0);
  }
  const float dents = world.shapes[index]->dent + world.shapes[other]->dent;
  const Vec turn = world.poses[index].turn;
  for (int round = 0; round < kRounds && (round == 0 || length(shift) > 0); ++round) {
    const Manifold ahead = points_ahead(world, index, other, growth, shift);
    for (const Candidate& each : std::span(ahead.points, ahead.count)) {
      const Vec point = each.position - each.normal * (each.seed.vertex_on_a ? 0 : each.separation);
      clear(grower.centre + widen(rotate(turn, point)), widen(rotate(turn, each.normal)),
            each.separation + dents);
    }
  }
  const auto is_in_the_way = [&](const Bearing& bearing) {
    return !world.motions[bearing.other].dynamic() && dot(bearing.normal, shift) < -kSlop;
  };
  if (length(shift) > 0 && std::ranges::none_of(bearings, is_in_the_way))
    place_body(world, other, body.origin + shift, body.degrees);
}

}  // namespace

void make_way_for_scale(World& world, int index, double scale) {
  const double growth = scale / world.shapes[index]->scale - 1;
  const Body& grower = world.bodies[index];
  if (world.motions[index].dynamic() || grower.settings.sensor || growth == 0 || scale == 0) return;
  const double reach =
      (world.shapes[index]->radius + length(grower.centre - grower.origin)) * max(1 + growth, 1.0);
  std::vector<int> others;
  world.grid.query(Box::around(narrow(grower.origin), narrow(Vec64{reach, reach})), [&](int other) {
    if (world.motions[other].dynamic() && !world.bodies[other].settings.sensor &&
        may_pair(world, index, other))
      others.push_back(other);
  });
  for (const int other : others) shove(world, index, other, growth);
}

}  // namespace jounce::physics
