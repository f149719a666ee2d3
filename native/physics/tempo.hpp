// How short the substeps must be, so that each contact stands for its surface all through one.
#pragma once

#include "physics/world.hpp"

namespace jounce::physics {

// Whether b may run far along a, which is fixed or much the larger.
inline bool is_track(const World& world, const Pair& pair) {
  return !world.motions[pair.a].dynamic() || world.shapes[pair.a]->radius > 2 * world.shapes[pair.b]->radius;
}

// How many substeps a second the pair needs.
float substep_rate(const World& world, const Pair& pair);

}  // namespace jounce::physics
