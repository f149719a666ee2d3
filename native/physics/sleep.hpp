// Sleep. An island is the bodies that contacts and joints connect; it sleeps and wakes as one, and while it
// sleeps it is on no list that a step visits.
#pragma once

#include "physics/world.hpp"

namespace jounce::physics {

constexpr float kTimeToSleep = 0.5f;  // In seconds. Shorter, and a slow pendulum stops at its turn.

// Wakes the body's whole island.
void wake(World& world, int first);
void wake_neighbours(World& world, int body);
void wake_all(World& world);
// Takes one body off the list of those that are awake.
void leave_awake(World& world, int body);
void put_islands_to_sleep(World& world);
bool at_rest(const World& world);

}  // namespace jounce::physics
