#include "engine/cast.hpp"

namespace jounce::engine {
namespace {

// No frame shows the way back of a repeat.
bool is_look_gliding(const physics::World& world, const Body& body) {
  return body.look_changed_at == world.steps - 1 && body.look_restarted_at != body.look_changed_at;
}

}  // namespace

Appearance appearance_of(const physics::World& world, int slot, double lag) {
  const Body& body = world.bodies[slot];
  const physics::Shape& shape = *world.shapes[slot];
  const double look_lag = is_look_gliding(world, body) ? lag : 0;
  const double degrees = std::lerp(body.degrees, body.previous_degrees, lag);
  const Vec64 moved = (body.previous_centre - body.centre) * lag;
  const Vec64 centre = body.centre + moved;
  const Vec64 origin = degrees == body.degrees
                           ? body.origin + moved
                           : centre - turned(shape.blueprint.centroid * shape.scale, degrees);
  return {origin, centre, degrees, std::lerp(body.settings.scale, body.previous_scale, look_lag),
          std::lerp(body.settings.opacity, body.previous_opacity, look_lag)};
}

physics::Tint tint_of(const physics::World& world, int slot, double lag) {
  const Body& body = world.bodies[slot];
  physics::Tint tint = body.settings.tint;
  if (!is_look_gliding(world, body)) return tint;
  for (std::size_t i = 0; i < tint.size(); ++i)
    tint[i] += (body.previous_tint[i] - tint[i]) * static_cast<float>(lag);
  return tint;
}

}  // namespace jounce::engine
