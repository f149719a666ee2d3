// Bodies that right themselves.
#pragma once

#include "physics/world.hpp"

namespace jounce::physics {

// A body's spin, in rad/s, after a substep of being turned towards the nearest whole turn.
float righted(const World& world, int index, float spin);

}  // namespace jounce::physics
