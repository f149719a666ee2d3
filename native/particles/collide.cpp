#include "particles/collide.hpp"

#include <utility>

#include "physics/queries.hpp"

namespace jounce::particles {
namespace {

using physics::Hit;
using physics::World;

constexpr int kMaxBounces = 4;       // In one step. After that a particle waits where it is.
constexpr int kMaxWaysOut = 3;       // Through bodies that touch or overlap.
constexpr float kClearance = 0.02f;  // In px.

// Far enough from the surface that rounding never puts it behind.
Point beside(const Hit& hit) {
  return hit.point + hit.normal * (kClearance + 1e-6f * (std::abs(hit.point.x) + std::abs(hit.point.y)));
}

// Returns false if the point is buried.
bool dig_out(const World& world, Point& point, physics::Layers hits) {
  for (int tries = 0; tries <= kMaxWaysOut; ++tries) {
    const auto exit = way_out(world, point, hits);
    if (!exit) return true;
    point = beside(*exit);
  }
  return false;
}

// Keeps a point where it was, or with a body that has come over it. Returns false if it is crushed.
bool stay_back(const World& world, Point& point, physics::Layers hits) {
  if (const auto pusher = sweep_point(world, point, point, hits)) {
    const Point from = std::exchange(point, carried_by(world, pusher->body, point));
    const auto obstacle = sweep_point(world, from, point, hits);
    if (obstacle && obstacle->body != pusher->body) return false;
  }
  const auto exit = way_out(world, point, hits);
  if (!exit) return true;
  const bool is_rounding = length(exit->point - point) < kClearance;
  if (is_rounding) point = beside(*exit);
  return is_rounding && !way_out(world, point, hits);
}

// Newton's restitution and Coulomb's friction, on a velocity relative to the surface.
Point rebound(Point velocity, Point normal, float restitution, float friction) {
  const float approach = -dot(velocity, normal);
  if (approach <= 0) return velocity;
  const Point slide = velocity + normal * approach;
  const float speed = length(slide), grip = friction * (1 + restitution) * approach;
  return (speed > grip ? slide * (1 - grip / speed) : Point{0, 0}) + normal * (restitution * approach);
}

// Makes `path` the rest of the way, from the hit on.
void deflect(Path& path, const Hit& hit, const Traits& traits, float surface_speed) {
  const Point belt = perp(hit.normal) * surface_speed;
  const Point to_come = (path.end_velocity - path.start_velocity) * (1 - hit.fraction);
  const Point start = rebound(path.end_velocity - to_come - hit.velocity - belt, hit.normal,
                              traits.restitution, traits.friction);
  // If gravity presses it back within the step, it rests or slides.
  const Point end = rebound(start + to_come, hit.normal, 0, traits.friction);
  path.seconds *= 1 - hit.fraction;
  // The hit's point has already moved on with the surface.
  path.from = beside(hit);
  path.to = path.from + (start + end + belt * 2) * (path.seconds / 2);
  path.start_velocity = start + hit.velocity + belt;
  path.end_velocity = end + hit.velocity + belt;
}

}  // namespace

Impact collide(const World& world, const Traits& traits, Path& path, bool newborn) {
  const bool dies = traits.collision == Collision::kDie;
  const physics::Layers hits = traits.hits;
  if (newborn) {
    const Point way = path.to - path.from;
    if (!dig_out(world, path.from, hits)) return {0, true};
    path.to = path.from + way;
  }
  auto hit =
      newborn ? cast_ray(world, path.from, path.to, hits) : sweep_point(world, path.from, path.to, hits);
  if (!hit) {  // A body may yet have been put on top of it.
    const Point end = path.to;
    if (!dig_out(world, path.to, hits)) return {1, true};
    if (dot(path.to - end, path.to - end) == 0) return {};
    path.from = path.to;
    return {0, dies};
  }

  const float fraction = hit->fraction;
  const bool is_carried = dot(hit->velocity, hit->velocity) > 0;
  if (is_carried && !newborn) {
    const auto obstacle = cast_ray(world, path.from + (path.to - path.from) * fraction, beside(*hit), hits);
    if (obstacle && obstacle->body != hit->body) hit = obstacle, hit->fraction = fraction;
  }
  if (dies) {
    path.to = beside(*hit);
    return {fraction, true};
  }
  Path rest = path;
  for (int bounces = 1; hit; ++bounces) {
    deflect(rest, *hit, traits, static_cast<float>(world.bodies[hit->body].settings.surface_speed));
    if (bounces == kMaxBounces) rest.to = rest.from;
    hit = bounces == kMaxBounces ? std::nullopt : cast_ray(world, rest.from, rest.to, hits);
  }
  path.end_velocity = rest.end_velocity;
  // In a wedge, the place beside one surface can be behind the other.
  const bool is_wedged = way_out(world, rest.from, hits) || way_out(world, rest.to, hits);
  path.to = is_wedged ? path.from : rest.to;
  return {fraction, is_wedged && !newborn && !stay_back(world, path.to, hits)};
}

}  // namespace jounce::particles
