// Moving a whole shape along a line, until it meets something.
#pragma once

#include "physics/queries.hpp"

namespace jounce::physics {

// `from` and `to` are places of the shape's origin. It passes what it lies well inside at the start, as a ray
// does, so a body's own shape can be cast from where that is.
std::optional<Hit> cast_shape(const World& world, const Shape& shape, Vec64 from, Vec64 to, double degrees,
                              Layers hits);

}  // namespace jounce::physics
