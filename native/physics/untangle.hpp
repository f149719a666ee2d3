// Frees concave bodies that lie through each other. Their pieces would push in opposite directions and lock,
// so the pair gets one gentle contact instead, along the shortest way out.
#pragma once

#include "physics/collide.hpp"

namespace jounce::physics {

// Replaces the manifold's points if the pair is tangled. `turn_a` is a's rotation in the scene.
void untangle(const Shape& a, const Shape& b, const Sweep& sweep, Vec turn_a, bool is_track, Pair& pair,
              Manifold& manifold);

}  // namespace jounce::physics
