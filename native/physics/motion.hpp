// How bodies move when nothing holds them: forces, drag, and the passage from one pose to the next.
#pragma once

#include <vector>

#include "physics/shifts.hpp"
#include "physics/world.hpp"

namespace jounce::physics {

constexpr float kFreeStillness = 0.01f;  // In px/s. A body that nothing holds is still below it.

// From the doubles of Body into the solver's floats.
void load_pose(World& world, int index);
void load_forces(World& world, int index);

// The mean velocity until the step ends, if nothing gets in the way.
inline Move expected_velocity(const World& world, int body) {
  const Motion& motion = world.motions[body];
  const Move velocity = world.velocities[body];
  return {velocity.linear + motion.fall * (motion.free ? 0.5f * world.time_left() : 0), velocity.angular};
}

// What holds for any of the bodies that are awake as a step begins.
struct Outset {
  bool resists = false;      // Drag or a field acts on it.
  bool scrapes = false;      // So does the ground.
  bool was_pinched = false;  // In the last step.
};

// The bodies that will have left the path for which their contacts were found. Each district lists its own.
class Strays {
 public:
  void prepare(const World& world);  // After the districts have been drawn.
  void add(int district, int body) { lists_[district].bodies.push_back(body); }
  void list(World& world, int district);  // Those that stray in this substep.
  void take(std::vector<int>& bodies);    // Appends them all, and forgets them.

 private:
  struct alignas(64) List {
    std::vector<int> bodies;
  };
  std::vector<List> lists_;
};

// Before the first substep: finds their forces, and adds those whose contacts must be looked at.
Outset begin_bodies(World& world, Strays& strays);

// The stages of a substep. If it `resists`, drag and fields act too.
void accelerate(World& world, int district, bool resists);
// It comes after all that pushes steadily, so that it can hold a body still.
void scrape_ground(World& world);
void advance_poses(World& world, Shifts& shifts);

// After the last substep: from the solver's floats back into Body. A step that has coasted had no substeps.
void finish_bodies(World& world, bool has_coasted);
// After that, for a body whose motion and inertia a Partner knows better. The spin is in rad/s.
void correct_body(World& world, int index, Vec64 centre, double degrees, const Twist<double>& velocity);

}  // namespace jounce::physics
