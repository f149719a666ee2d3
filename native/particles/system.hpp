// Steps every swarm of a scene.
#pragma once

#include <span>

#include "particles/births.hpp"

namespace jounce::particles {

std::int64_t population(std::span<const Swarm> swarms);

// `swarms` includes all their offspring's. Each returns false if a birth was refused for the `limit`.
bool step(const physics::World& world, std::span<Swarm> swarms, int limit);
bool emit(const physics::World& world, std::span<Swarm> swarms, int limit, int swarm,
          const Emission& emission);

}  // namespace jounce::particles
