// Bodies that are solid from one side only. Nothing is remembered: what could not rise straight clear of one
// is passing through it, so a body that turns back half way falls out again.
#pragma once

#include "physics/collide.hpp"
#include "physics/world.hpp"

namespace jounce::physics {

// In px. What has sunk less is on top. More, and a jump that just fails would be lifted; less, and a hard
// landing could go through.
constexpr float kFoothold = 0.6f;

inline bool is_one_way(const BodySettings& settings) { return settings.solid_side.has_value(); }

// In the scene: the unit vector out of its solid side.
Vec solid_side(const World& world, int body);

// Where a body that stands on one would have its origin, if it had just sunk too far to stand.
std::optional<Vec64> below_foothold(const World& world, int body);

// How far such a body must rise to go on standing, if it takes another shape.
Vec64 lift_for(const World& world, int body, const Shape& next);

// Drops the points at which a one-way body of the pair lets the other through.
void keep_solid_side(const World& world, const Pair& pair, const Sweep& sweep, Vec turn_a,
                     Manifold& manifold);

}  // namespace jounce::physics
