// Moves the contacts that were found between convex pieces on to the arcs that those pieces stand for.
//
// From each point it walks along both outlines to where they are nearest. There each is taken as its circle
// of curvature, which the solver measures exactly, so bodies slide and roll without meeting a kink.
#pragma once

#include "physics/collide.hpp"

namespace jounce::physics {

// Replaces the manifold's points. Returns the share of the sweep's travel for which they stay true.
// That is only looked into for hollows, and for a pair that `may_slide`.
float follow_curves(const Shape& a, const Shape& b, const Sweep& sweep, bool may_slide, Manifold& manifold);

}  // namespace jounce::physics
