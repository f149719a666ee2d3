// Particles meet walls and bodies as points, and push nothing.
#pragma once

#include "particles/swarm.hpp"
#include "physics/world.hpp"

namespace jounce::particles {

// A particle's way through one step.
struct Path {
  Point from, to;
  Point start_velocity, end_velocity;
  float seconds;
};

struct Impact {
  float fraction = 1;  // Of the path, up to the first hit.
  bool fatal = false;
};

// Bends or cuts the path, so that it crosses no surface and ends outside every body, unless that is fatal.
// One that is `newborn` has lived through only part of the step, and meets bodies where they are now.
Impact collide(const physics::World& world, const Traits& traits, Path& path, bool newborn);

}  // namespace jounce::particles
