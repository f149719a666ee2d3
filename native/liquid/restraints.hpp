// The contacts and joints that hold wet bodies, as rows beside those of the pressure.
//
// Liquid must know that a light cup stands on the floor, or it would take the two to be falling. The rows
// only tell it how bodies will answer; the world's own step then finds their impulses again.
#pragma once

#include "liquid/cells.hpp"
#include "liquid/solids.hpp"

namespace jounce::liquid {

struct Restraint {
  int a, b;
  Move on_a, on_b;  // A unit of impulse, as each body takes it.
  float target;     // The speed that it keeps.
  float force;      // As last found.
  float least, most;
  float softness = 0;  // The speed that it yields for each unit of force.
  float friction = 0;  // If not 0, its bounds are this share of the force in the row before it.
  // In px/s²: the most that the world's own contact is left to hold back. The rest of its force is given to
  // both bodies directly.
  float most_borne = physics::kFar;
  // For the solver.
  float mobility = 0;
  bool is_bounded = false;
};

// Those of the wet bodies, and of all that they lean on or hang from. It wakes them too.
void find_restraints(physics::World& world, const Solids& solids, std::vector<Restraint>& restraints);

}  // namespace jounce::liquid
