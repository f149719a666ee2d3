// Bodies that right themselves.
#pragma once

#include "physics/world.hpp"

namespace jounce::physics {

// The angular acceleration, in rad/s², that turns a body towards the nearest whole turn during this step.
double righting(const World& world, int index);

}  // namespace jounce::physics
