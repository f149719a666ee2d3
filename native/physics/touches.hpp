// Reports when bodies begin and cease to touch, and when they enter and leave sensors.
#pragma once

#include "physics/world.hpp"

namespace jounce::physics {

void begin_touch(World& world, Pair& pair, Vec point, Vec normal, float speed, float impulse = 0);
void end_touch(World& world, Pair& pair);
// After a step: reports what the impacts within it have not.
void update_touches(World& world);
void report_touches(World& world, bool wanted);

}  // namespace jounce::physics
