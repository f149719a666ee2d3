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

// Before the first substep: finds their forces, and appends those whose contacts must be looked at.
Outset begin_bodies(World& world, std::vector<int>& strays);

// The stages of a substep, for all the bodies that are awake.
void accelerate(World& world);
void resist(World& world);  // By drag and fields.
// It comes after all that pushes steadily, so that it can hold a body still.
void scrape_ground(World& world);
// Lists those that will have left the path for which their contacts were found.
void list_strays(World& world, std::vector<int>& strays);
void advance_poses(World& world, Shifts& shifts);

// After the last substep: from the solver's floats back into Body.
void finish_bodies(World& world);
// After that, for a body whose motion and inertia a Partner knows better. The spin is in rad/s.
void correct_body(World& world, int index, Vec64 centre, double degrees, const Twist<double>& velocity);

}  // namespace jounce::physics
