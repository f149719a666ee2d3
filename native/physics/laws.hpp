// Forces that depend on where many bodies are: their attraction for each other, and a user's own law.
//
// They are found at both ends of each substep. For a free body that is the velocity Verlet method, and for a
// held one the leapfrog method, so neither gains or loses energy over time.
#pragma once

#include <vector>

#include "physics/world.hpp"

namespace jounce::physics {

bool has_laws(const World& world);

class Laws {
 public:
  // Adds their accelerations to the bodies' `fall`, in place of those that it added earlier in the step.
  void pull(World& world, bool step_begins);

 private:
  void attract(const World& world, double strength);

  std::vector<Vec64> pulls_;  // For each body.
  std::vector<int> bodies_;   // The dynamic ones.
};

}  // namespace jounce::physics
