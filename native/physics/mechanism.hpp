// One substep of a mechanism: bodies that joints connect, and the bodies that touch those. When a blow makes
// it move violently, it alone takes the substep in several slices.
#pragma once

#include "physics/shifts.hpp"
#include "physics/slice.hpp"

namespace jounce::physics {

class Mechanism {
 public:
  // Sets the contacts' impulses, and gives each body its mean velocity over the substep, by which its path
  // can be checked. World::supports gets the change.
  void solve(World& world, const Shifts& shifts);
  // Makes the last solution final: the joints remember it, and the bodies get their last velocities and a
  // shift.
  void commit(World& world, Shifts& shifts) const;

  // Call these before and after the contact solver relaxes. What that does to one body is spread over all.
  void note_velocities(const World& world);
  void spread_changes(World& world);

  Assembly assembly;

 private:
  Move mean_velocity(const World& world, std::size_t body) const;
  double run(const World& world, const Shifts& shifts);

  Slice slice_;
  Progress progress_;
  int slices_ = 1;
  std::vector<Move> noted_;
  std::vector<Twist<double>> changes_;
};

}  // namespace jounce::physics
