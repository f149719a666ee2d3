// A tween gives its body the mean velocity of each step. If that changes steadily, what rides on it would
// take the whole change as a jolt in the first substep, and show no force for it in the last. So the velocity
// is ramped through the substeps, about that mean. One that a user sets is not, since it would be exceeded.
#pragma once

#include <vector>

#include "physics/world.hpp"

namespace jounce::physics {

class Ramps {
 public:
  void begin(World& world);
  // Gives them their velocities at this share of the step. At a half, each has its own.
  void set(World& world, float share) const;

 private:
  struct Ramp {
    int body;
    Move mean, gain;
  };
  std::vector<Ramp> ramps_;
};

}  // namespace jounce::physics
