// Reports when bodies begin and cease to touch, and when they enter and leave sensors.
#pragma once

#include "physics/shifts.hpp"
#include "physics/world.hpp"

namespace jounce::physics {

void begin_touch(World& world, Pair& pair, Vec point, Vec normal, float speed, float impulse = 0);
void end_touch(World& world, Pair& pair);
// After a step: reports what the impacts within it have not.
void update_touches(World& world);
void report_touches(World& world, bool wanted);

// Before the bodies move in a substep, so that nothing skips a sensor by being fast, bouncing or turning.
void watch_sensors(World& world, const Shifts& shifts);
// Whether or not anybody listens, so that listening changes no motion.
bool is_any_sensor_near(const World& world);

}  // namespace jounce::physics
