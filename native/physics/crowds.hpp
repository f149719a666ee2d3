// Parts the bodies of a crowd: many that were put in one spot, so that each overlaps all the others.
//
// To each other they are only discs, their cores, which start tiny and grow (as in Lubachevsky and
// Stillinger's packing). So each has a few neighbours at any time. To all else they are their true shapes.
#pragma once

#include "physics/world.hpp"

namespace jounce::physics {

constexpr double kGoldenAngle = 137.50776405;  // In degrees. It spreads points evenly, as in a sunflower.

// Before a step: finds new crowds among the edited bodies, grows the cores, pairs those that are near each
// other, and lets go of the bodies that have room.
void tend_crowds(World& world);

}  // namespace jounce::physics
