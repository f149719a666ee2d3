// Questions about the world between steps. They change nothing, so any number of threads may ask at once.
#pragma once

#include <optional>

#include "physics/world.hpp"

namespace jounce::physics {

struct Hit {
  int body;
  float fraction;  // Of the way from the start to the end.
  Vec point;       // On the surface, where that is now.
  Vec normal;      // Out of the body.
  Vec velocity;    // Of the surface there.
};

// Whether it is a wall, or solid and in one of these layers. Sensors are not solid.
bool stops(const World& world, int body, Layers hits);

// The first solid surface that a segment enters.
std::optional<Hit> cast_ray(const World& world, Vec from, Vec to, Layers hits);

// The same for a point that went from `from` to `to` during the last step, while the bodies moved too.
std::optional<Hit> sweep_point(const World& world, Vec from, Vec to, Layers hits);

// Where a point is now that moved and grew with a body during the last step.
Vec carried_by(const World& world, int body, Vec point);

// For a point inside a solid body or a wall: the nearest place on that body's outline.
std::optional<Hit> way_out(const World& world, Vec point, Layers hits);

// The place on a body's outline that is nearest to a point, and its distance, which is negative inside.
std::pair<Hit, float> nearest_on(const World& world, int body, Vec point, float within);

// The same for each body and wall within that distance, in the order of their slots.
std::vector<std::pair<Hit, float>> bodies_near(const World& world, Vec point, float within);

}  // namespace jounce::physics
