// Divides a large scene into districts, each of which one core solves from its own cache.
//
// A contact belongs to the district of the bodies that it moves. One that spans two is in the commons, which
// is solved first, and by itself. The division does not depend on the number of threads, so neither does the
// motion.
#pragma once

#include <bit>

#include "physics/world.hpp"

namespace jounce::physics {

// How many the bodies that are awake should make.
inline int district_count(const World& world) {
  // Each leaves batches half empty, and so costs a single core a little.
  constexpr std::size_t kFewestForTwo = 320, kBodiesEach = 500, kMostDistricts = 16;
  const std::size_t bodies = world.awake.size();
  if (bodies < kFewestForTwo) return 1;
  return static_cast<int>(std::bit_floor(std::clamp<std::size_t>(bodies / kBodiesEach, 2, kMostDistricts)));
}

// Now and then: gives the districts equal shares of the bodies that are awake, and lists those by district.
void draw_districts(World& world);

}  // namespace jounce::physics
