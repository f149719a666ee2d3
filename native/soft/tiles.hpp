// Static bodies that lie flush act as one for soft bodies too. See physics/seams.hpp.
#pragma once

#include "physics/world.hpp"
#include "soft/encounter.hpp"

namespace jounce::soft {

// If b is a tile: drops the candidates that other tiles hide, and marks the edges that end at a seam. The
// candidates must hold until a has moved by `margin`. Both surfaces are measured from `base`.
void hide_seams(const physics::World& world, Vec64 base, const Surface& a, const Surface& b, float margin,
                Encounter& encounter);

}  // namespace jounce::soft
