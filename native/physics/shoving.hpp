// A tween of scale is a jump in each step, which has no velocity for the solver to meet.
#pragma once

#include "physics/world.hpp"

namespace jounce::physics {

// Shifts what is in the way of a body that is not dynamic, as far as this scale would move its surface. What
// is pinched is left to the solver.
void make_way_for_scale(World& world, int index, double scale);

}  // namespace jounce::physics
