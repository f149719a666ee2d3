// Blows that throw bodies about.
#pragma once

#include <optional>
#include <span>

#include "physics/world.hpp"

namespace jounce::engine {

using physics::Vec64;

// At a point of the scene, or else at the centre of mass.
void apply_impulse(physics::World& world, int slot, Vec64 impulse, std::optional<Vec64> point);

// Throws bodies away from a point: at `speed` if they touch it, falling to nothing at `radius`.
void explode(physics::World& world, Vec64 centre, double speed, double radius);

// Gives the fragments of a body its motion, and sends them away from `impact` at about `speed` without adding
// momentum of either kind. `key` seeds the random numbers.
void scatter(physics::World& world, int whole, std::span<const int> fragments, std::optional<Vec64> impact,
             double speed, std::uint64_t key);

}  // namespace jounce::engine
