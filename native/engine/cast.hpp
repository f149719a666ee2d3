// A scene's world and clock, with its bodies and joints under their ids.
#pragma once

#include "engine/roster.hpp"
#include "physics/world.hpp"

namespace jounce::engine {

using physics::Body;
using physics::Vec64;

constexpr Id kWall = std::numeric_limits<std::int32_t>::min();  // The id of every wall.

struct Actor {
  Id id;
  int slot;  // In the world.
  double z_order;
  int look = -1;   // What it wears, in the scene's catalogue. Only pages and actions need to know.
  int maker = -1;  // The action that added it, or the body of which it is a fragment.
  bool is_fragment = false;
  float lift = 0;  // How far a page has raised it, while it waits, to keep it over the floor.
};

struct Tie {
  Id id;
  int slot;  // Among the world's joints.
};

// A body as it is drawn.
struct Appearance {
  Vec64 origin, centre;
  double degrees, scale, opacity;

  Vec64 to_scene(Vec64 local) const {
    return origin + rotate(physics::turn_of_degrees(degrees), local) * scale;
  }
};

struct Cast {
  physics::World world;
  double step_rate;
  Vec64 size{};
  Roster<Actor> actors{};
  Roster<Tie> ties{};
  Id last_id = 0;
  std::vector<Id> gone{};  // What has ended or been removed since the list was last emptied.

  double time() const { return static_cast<double>(world.steps) / step_rate; }
  // Null once it has been removed.
  const Body* body(Id id) const {
    const Actor* actor = actors.find(id);
    return actor != nullptr ? &world.bodies[actor->slot] : nullptr;
  }
};

inline Vec64 divided(Vec64 vector, double by) { return {vector.x / by, vector.y / by}; }
inline Vec64 turned(Vec64 vector, double degrees) {
  return rotate(physics::turn_of_degrees(degrees), vector);
}
// A point of the scene, in the axes and at the size of a body's art; and back. A scale of 0 counts as 1 on
// the way in.
inline Vec64 local_point(const Body& body, Vec64 point) {
  constexpr double kLeastScale = 1e-3;
  const double scale = body.settings.scale > 0 ? std::max(body.settings.scale, kLeastScale) : 1;
  return divided(turned(point - body.origin, -body.degrees), scale);
}
inline Vec64 scene_point(const Body& body, Vec64 local) {
  return body.origin + turned(local * body.settings.scale, body.degrees);
}
inline Vec64 velocity_at(const Body& body, Vec64 point) {
  return body.velocity + perp(point - body.centre) * (body.spin * physics::kRadian);
}

// At the fraction `lag` of a step before now.
Appearance appearance_of(const physics::World& world, int slot, double lag);
physics::Tint tint_of(const physics::World& world, int slot, double lag);

}  // namespace jounce::engine
