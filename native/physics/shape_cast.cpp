#include "physics/shape_cast.hpp"

#include "base/vector_path.hpp"
#include "physics/one_way.hpp"

namespace jounce::physics {
namespace {

constexpr float kResting = 0.5f;  // In px. A shape that overlaps by less at the start only rests there.
constexpr float kNear = 0.01f;    // In px. It has arrived.
constexpr int kMostAdvances = 64;

Manifold look(const Shape& fixed, const Shape& moving, const Sweep& sweep) {
  Manifold manifold(sweep.margin);
  JOUNCE_KERNEL(collide)(fixed, moving, sweep, manifold);
  return manifold;
}

// Conservative advancement: it can go as far as the first of the planes that keep the pieces apart.
std::optional<Hit> meet(const Shape& fixed, const Shape& moving, Sweep sweep) {
  if (look(fixed, moving, {sweep.offset, sweep.turn, {}, 0}).depth > kResting) return std::nullopt;
  const Vec way = sweep.travel.linear;
  float gone = 0;
  for (int advance = 0; advance < kMostAdvances; ++advance) {
    const Manifold manifold =
        look(fixed, moving, {sweep.offset + way * gone, sweep.turn, {way * (1 - gone), 0}, kNear});
    const Candidate* first = nullptr;
    float least = 1 - gone;
    for (const Candidate& point : std::span(manifold.points, manifold.count)) {
      const float closing = -dot(point.normal, way);
      if (closing <= kNear || max(point.separation, 0.0f) > least * closing) continue;
      least = max(point.separation, 0.0f) / closing;
      first = &point;
    }
    if (first == nullptr) break;
    gone += least;
    if (first->separation <= kNear) return Hit{0, gone, first->position, first->normal, {}};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Hit> cast_shape(const World& world, const Shape& shape, Vec64 from, Vec64 to, double degrees,
                              Layers hits) {
  const Vec64 turn = turn_of_degrees(degrees);
  const Vec64 centre = from + rotate(turn, shape.blueprint.centroid * shape.scale);
  const Vec way = narrow(to - from);
  std::optional<Hit> first;
  world.grid.query(Box::around(narrow(centre), {shape.radius, shape.radius}).swept(way), [&](int body) {
    if (!stops(world, body, hits)) return;
    const Pose& pose = world.poses[body];
    const Sweep sweep{unrotate(pose.turn, narrow(centre - pose.exact_centre())),
                      unrotate(pose.turn, narrow(turn)),
                      {unrotate(pose.turn, way), 0},
                      0};
    const std::optional<Hit> hit = meet(*world.shapes[body], shape, sweep);
    if (!hit || (first && first->fraction <= hit->fraction)) return;
    const Vec normal = rotate(pose.turn, hit->normal);
    if (is_one_way(world.bodies[body].settings) && dot(normal, solid_side(world, body)) <= 0) return;
    first = Hit{body, hit->fraction, pose.centre() + rotate(pose.turn, hit->point), normal, {}};
  });
  return first;
}

}  // namespace jounce::physics
