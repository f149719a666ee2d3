// Surfaces that lie through each other, as when bodies are put in one place.
#pragma once

#include "soft/rim.hpp"

namespace jounce::soft {

// Whether two edges cross, and each ends more than `depth` behind the other. The two may be one and the same.
bool crosses(const Surface& a, const Surface& b, float depth);
bool contains(const Surface& surface, Vec point);
// Whether any point of the first lies inside the second by more than `depth`.
bool is_sunk(const Surface& points, const Surface& solid, float depth);

struct WayOut {
  Vec normal;  // Outward, of the edge that is nearest to a point.
  float distance;
};
WayOut way_out(const Surface& surface, Vec point);

}  // namespace jounce::soft
