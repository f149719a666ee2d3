// Moves the contacts that were found between convex pieces on to the arcs that those pieces stand for.
//
// From each point it walks along both outlines to where they are nearest. There each is taken as its circle
// of curvature, which the solver measures exactly, so bodies slide and roll without meeting a kink.
#pragma once

#include "physics/collide.hpp"

namespace jounce::physics {

// Whether a point is within its pieces or its arcs, or on either.
bool encloses(const Shape& shape, Vec point);

// Which points are watched as they slide on to other arcs. Piles would be slow if all were.
enum class Care : std::uint8_t {
  kLeast,    // Those that touch a hollow.
  kPressed,  // All that touch.
  kTrack,    // All that are near too, since a bend may steer a body into them.
};

// Replaces the manifold's points. Returns the share of the sweep's travel for which they stay true.
float follow_curves(const Shape& a, const Shape& b, const Sweep& sweep, Care care, Manifold& manifold);

}  // namespace jounce::physics
