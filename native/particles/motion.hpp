// Moves particles through the air, and off what they hit.
#pragma once

#include "particles/glide.hpp"
#include "particles/swarm.hpp"

namespace jounce::particles {

struct Surroundings {
  Point gravity;
  double step, time;  // In seconds: the step's length, and its end.
};

// The motion of one swarm over the last `steps`, which are at most 1.
class Motion {
 public:
  Motion(Swarm& swarm, const Surroundings& surroundings, float steps);

  // Whether all its particles feel the same force, and hit nothing.
  bool only_glides() const;

  void move(int i) const;
  // `begin` is a multiple of 8, and `steps` was 1. Returns whether any may have died.
  bool move_run(int begin, int end) const;

 private:
  Swarm& swarm_;
  const Surroundings& surroundings_;
  float steps_;
  Glide glide_;
  Point weight_;
};

}  // namespace jounce::particles
