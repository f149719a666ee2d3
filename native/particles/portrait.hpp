// How a swarm looks at one moment.
#pragma once

#include "particles/swarm.hpp"

namespace jounce::particles {

// Arrays with a row for each particle. `tails` and `angles` may be null.
struct Portrait {
  std::uint32_t* serials;
  Point* positions;
  float* sizes;
  Color* colors;
  Point* tails;
  float* angles;
};

// Shows the swarm as it was `lag` seconds ago, which is less than one `step`.
void portray(const Swarm& swarm, float step, float lag, const Portrait& portrait, int threads);

}  // namespace jounce::particles
