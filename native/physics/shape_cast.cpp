#include "physics/shape_cast.hpp"

#include "base/vector_path.hpp"
#include "physics/one_way.hpp"

namespace jounce::physics {
namespace {

constexpr float kResting = 0.5f;    // In px. A shape that overlaps by less at the start only rests there.
constexpr float kNear = 0.01f;      // In px. It has arrived,
constexpr float kNearAlong = 0.1f;  // if no more than this is left of its way.
constexpr float kLevel = 0.02f;     // A sine. A way that is so near to a surface runs along it.
constexpr int kMostAdvances = 64;

Manifold look(const Shape& fixed, const Shape& moving, const Sweep& sweep) {
  Manifold manifold(sweep.margin);
  JOUNCE_KERNEL(collide)(fixed, moving, sweep, manifold);
  return manifold;
}

bool rests(const Shape& fixed, const Shape& moving, const Manifold& manifold) {
  return manifold.depth <= kResting + dents_of(fixed, moving);
}

// Conservative advancement: it can go as far as the first of the planes that keep the pieces apart.
std::optional<Hit> meet(const Shape& fixed, const Shape& moving, Sweep sweep) {
  if (!rests(fixed, moving, look(fixed, moving, {sweep.offset, sweep.turn, {}, 0}))) return std::nullopt;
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
    if (first->separation <= kNear && least * length(way) <= kNearAlong)
      return Hit{0, gone, first->position, first->normal, {}};
  }
  return std::nullopt;
}

// What takes the shape out of the ground that it rests on and slides along, or it would meet the next tile.
Vec lift_from(const Shape& fixed, const Shape& moving, const Sweep& sweep) {
  const Manifold manifold = look(fixed, moving, {sweep.offset, sweep.turn, {}, kNear});
  const Vec way = direction(sweep.travel.linear);
  for (const Candidate& point : std::span(manifold.points, manifold.count)) {
    if (rests(fixed, moving, manifold) && std::abs(dot(point.normal, way)) < kLevel)
      return point.normal * (manifold.depth + kNear);
  }
  return {};
}

}  // namespace

std::optional<Hit> cast_shape(const World& world, const Shape& shape, Vec64 from, Vec64 to, double degrees,
                              Layers hits) {
  const Vec64 turn = turn_of_degrees(degrees);
  Vec64 centre = from + rotate(turn, shape.blueprint.centroid * shape.scale);
  const Vec way = narrow(to - from);
  const auto sweep_in = [&](const Pose& pose) {
    return Sweep{unrotate(pose.turn, narrow(centre - pose.exact_centre())),
                 unrotate(pose.turn, narrow(turn)),
                 {unrotate(pose.turn, way), 0},
                 0};
  };
  const Box start = Box::around(narrow(centre), {shape.radius, shape.radius}).grown(kResting);
  Vec lift{};
  world.grid.query(start, [&](int body) {
    if (!stops(world, body, hits) || world.motions[body].dynamic()) return;
    const Pose& pose = world.poses[body];
    const Vec own = lift_from(*world.shapes[body], shape, sweep_in(pose));
    if (length(own) > length(lift)) lift = rotate(pose.turn, own);
  });
  centre += widen(lift);
  std::optional<Hit> first;
  world.grid.query(start.swept(way), [&](int body) {
    if (!stops(world, body, hits)) return;
    const Pose& pose = world.poses[body];
    const std::optional<Hit> hit = meet(*world.shapes[body], shape, sweep_in(pose));
    if (!hit || (first && first->fraction <= hit->fraction)) return;
    const Vec normal = rotate(pose.turn, hit->normal);
    if (is_one_way(world.bodies[body].settings) && dot(normal, solid_side(world, body)) <= 0) return;
    first = Hit{body, hit->fraction, pose.centre() + rotate(pose.turn, hit->point), normal, {}};
  });
  return first;
}

}  // namespace jounce::physics
