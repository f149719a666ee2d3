// The passes over the contacts that make up a substep: Catto's soft step, on exactly measured points.
#pragma once

#include "physics/batches.hpp"

namespace jounce::physics {

enum class Pass {
  kMeasure,    // Linearise the points at the current poses.
  kWarmStart,  // Apply the last substep's impulses.
  kPush,       // Stop what would overlap after the substep, and push out what overlaps, softly.
  kRelax,      // Measure after the bodies have moved, and take the pushing speed away again.
  kRelaxCalm,  // The same, but pairs that have hardly moved are not measured.
};

struct SolverInput {
  const Pose* poses;
  Velocity* velocities;
  const LastMove* moves;
  // The length of a substep, and the soft contact's coefficients for it.
  float time, push_rate, impulse_leakage;
  float top_overshoot;         // In px/s: the most that over-relaxation may add.
  float slack, least_rebound;  // See impacts.cpp.
  bool reports;                // Whether impacts that do not bounce are wanted too.
  float calm;                  // In px. A pair that moved less in the substep has hardly moved.
};

}  // namespace jounce::physics

// Runs one pass over the batches [begin, end) of a group, no two of which may move the same body. Returns
// whether it has flagged any impact.
namespace jounce::portable {
bool solve_contacts(physics::Pass, const physics::SolverInput&, physics::Group&, int width, int begin,
                    int end);
}
namespace jounce::avx2 {
bool solve_contacts(physics::Pass, const physics::SolverInput&, physics::Group&, int width, int begin,
                    int end);
}
