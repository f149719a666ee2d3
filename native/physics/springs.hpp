// The joints that only pull: springs, and the grabs of pointers.
#pragma once

#include <span>

#include "physics/world.hpp"

namespace jounce::physics {

constexpr double kGrabAcceleration = 4e4;  // In px/s². Stronger would press bodies into each other.

// Gives the bodies of these joints one substep's impulse.
void pull_springs(World& world, std::span<const int> joints);

// In px/s²: how hard a grab pulls on a body that cannot follow.
float grab_strain(const World& world, const JointSettings& settings);

// By gravity, applied forces and the stretch of its springs, where it will be after this time.
Move smooth_acceleration(const World& world, int body, float ahead = 0);

}  // namespace jounce::physics
