// Gives the world a soft body's present shape, which queries, sensors, particles and liquid meet.
#pragma once

#include "soft/jelly.hpp"

namespace jounce::soft {

// It changes only that body's entry of World::shapes, and never a shape that a snapshot shares.
void bend_shape(World& world, const Jelly& jelly);

}  // namespace jounce::soft
