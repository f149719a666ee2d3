// Steps every swarm of a scene.
#pragma once

#include <span>

#include "particles/births.hpp"

namespace jounce::particles {

// `swarms` includes all their offspring's. Each returns false if a birth was refused for the `limit`.
bool step(const physics::World& world, std::span<Swarm* const> swarms, int limit);
bool emit(const physics::World& world, std::span<Swarm* const> swarms, int limit, Swarm& swarm,
          const Emission& emission);

}  // namespace jounce::particles
