// Steps every swarm of a scene.
#pragma once

#include <span>

#include "particles/births.hpp"

namespace jounce::particles {

// `swarms` includes all their offspring's. Each returns false if a birth was refused for the `limit`.
bool step(std::span<Swarm* const> swarms, const Surroundings& surroundings, int limit, int threads);
bool emit(std::span<Swarm* const> swarms, const Surroundings& surroundings, int limit, Swarm& swarm,
          const Emission& emission);

}  // namespace jounce::particles
