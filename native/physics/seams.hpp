// Static bodies that lie flush, as tiles do, act as one. Otherwise what slides along them would catch on the
// faces and corners between them.
#pragma once

#include "physics/collide.hpp"
#include "physics/world.hpp"

namespace jounce::physics {

// Lays each point that is on a seam of the pair's static body on to the face that runs across that, or leaves
// it to the next tile. Returns for what share of the sweep that holds.
float smooth_seams(const World& world, const Pair& pair, const Sweep& sweep, Manifold& manifold);

}  // namespace jounce::physics
