// The joints that only pull: springs, and the grabs of pointers.
#pragma once

#include <span>

#include "physics/world.hpp"

namespace jounce::physics {

// Gives the bodies of these joints one substep's impulse.
void pull_springs(World& world, std::span<const int> joints);

}  // namespace jounce::physics
