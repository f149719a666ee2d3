// Static bodies that lie flush, as tiles do, act as one. Otherwise what slides along them would catch on the
// faces and corners between them.
#pragma once

#include "physics/collide.hpp"
#include "physics/world.hpp"

namespace jounce::physics {

// In px: the widest gap between two tiles, and the highest step, that is no obstacle.
constexpr float kWidestSeam = 0.15f;
constexpr float kShortestRun = 2;  // In px. Where a face runs on for less, as at a brow, there is a corner.

bool is_tile(const World& world, int body);
// Its outline counts as inside.
bool is_inside(const World& world, int tile, Vec point);

// Lays each point that is on a seam of the pair's static body on to the face that runs across that, or leaves
// it to the next tile. Drops those that other tiles hide, unless they are deep. Returns for what share of the
// sweep that holds.
float smooth_seams(const World& world, const Pair& pair, const Sweep& sweep, Manifold& manifold);

}  // namespace jounce::physics
