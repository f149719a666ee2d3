// The passes over the contacts that make up a substep: Catto's soft step, on exactly measured points.
#pragma once

#include "physics/contact_store.hpp"

namespace jounce::physics {

enum class Pass {
  kMeasure,    // Linearise the points at the current poses.
  kWarmStart,  // Apply the last substep's impulses.
  kPush,       // Stop what would overlap after the substep, and push out what overlaps, softly.
  kRelax,      // Measure after the bodies have moved, and take the pushing speed away again.
};

struct SolverInput {
  const Pose* poses;
  Velocity* velocities;
  float time;                                    // Of a substep.
  float push_rate, mass_share, impulse_leakage;  // The soft contact's coefficients.
  float slack;          // A point that comes this close in the next substep is closing,
  float least_rebound;  // if it would rebound faster than this. Negative when every impact is wanted.
};

}  // namespace jounce::physics

// Runs one pass over the batches [begin, end) of a group. Returns whether any point is closing.
namespace jounce::portable {
bool solve_contacts(physics::Pass, const physics::SolverInput&, physics::Group&, int width, int begin,
                    int end);
}
namespace jounce::avx2 {
bool solve_contacts(physics::Pass, const physics::SolverInput&, physics::Group&, int width, int begin,
                    int end);
}
