#include "physics/one_way.hpp"

#include "base/vector_path.hpp"

namespace jounce::physics {
namespace {

constexpr float kLeastFacing = 0.3f;  // A cosine. A steeper face is a side, which stops nothing.

float foothold(const Shape& a, const Shape& b) { return kFoothold + dents_of(a, b); }

// Whether b would meet a on its way along `way`.
bool is_caught(const Shape& a, const Shape& b, const Sweep& sweep, Vec way, float distance) {
  Manifold manifold(0);
  JOUNCE_KERNEL(collide)(a, b, {sweep.offset + way * foothold(a, b), sweep.turn, {way * distance, 0}, 0},
                         manifold);
  return manifold.met;
}

// A one-way body that it stands on.
std::optional<int> footing(const World& world, int body) {
  for (const auto [pair, other] : world.neighbours[body]) {
    if (is_one_way(world.bodies[other].settings) && world.contacts.is_pressed(world.pairs[pair]))
      return other;
  }
  for (const Bearing& bearing : world.soft_bearings_of(body)) {
    if (is_one_way(world.bodies[bearing.other].settings)) return bearing.other;
  }
  return std::nullopt;
}

}  // namespace

Vec solid_side(const World& world, int body) {
  return rotate(world.poses[body].turn, narrow(turn_of_degrees(*world.bodies[body].settings.solid_side)));
}

std::optional<Vec64> below_foothold(const World& world, int body) {
  const std::optional<int> platform = footing(world, body);
  if (!platform) return std::nullopt;
  const Shape &upper = *world.shapes[body], &lower = *world.shapes[*platform];
  const float depth = 1.25f * foothold(upper, lower) + upper.bulge + lower.bulge;
  return world.bodies[body].origin - widen(solid_side(world, *platform) * depth);
}

Vec64 lift_for(const World& world, int body, const Shape& next) {
  const std::optional<int> platform = footing(world, body);
  if (!platform) return {};
  const Vec up = solid_side(world, *platform), down = -unrotate(world.poses[body].turn, up);
  const auto depth = [&](const Shape& shape) {  // Below its origin, at scale 1.
    float most = -kFar;
    for (const Piece& piece : shape.pieces) {
      for (int i = 0; i < piece.count; ++i) most = max(most, dot(piece.vertex(i), down) + piece.radius);
    }
    return most / shape.scale + dot(shape.blueprint.centroid, widen(down));
  };
  const Shape& old = *world.shapes[body];
  return widen(up) * (max(0.0, depth(next) - depth(old)) * old.scale);
}

void keep_solid_side(const World& world, const Pair& pair, const Sweep& sweep, Vec turn_a,
                     Manifold& manifold) {
  for (const auto& [platform, other] : {std::pair{pair.a, pair.b}, std::pair{pair.b, pair.a}}) {
    if (!is_one_way(world.bodies[platform].settings) || world.shapes[other]->is_wall()) continue;
    const Vec way = unrotate(turn_a, solid_side(world, platform)) * (platform == pair.a ? 1.0f : -1.0f);
    const bool stands = !pair.placed && world.contacts.is_pressed(pair);
    const float reach = 2 * world.shapes[other]->radius;
    if (!stands && is_caught(*world.shapes[pair.a], *world.shapes[pair.b], sweep, way, reach))
      manifold.count = 0;
    const auto is_open = [&](const Candidate& point) { return dot(point.normal, way) < kLeastFacing; };
    manifold.count = static_cast<int>(
        std::remove_if(manifold.points, manifold.points + manifold.count, is_open) - manifold.points);
    manifold.depth = 0;
  }
}

}  // namespace jounce::physics
