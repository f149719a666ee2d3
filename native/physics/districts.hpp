// Divides a large scene into districts, each of which one core solves from its own cache.
//
// A contact belongs to the district of the bodies that it moves. One that spans two is in the commons, which
// is solved first, and by itself. So are those of bodies that were added or woken since the districts were
// drawn. The division does not depend on the number of threads, so neither does the motion.
#pragma once

#include "base/threads.hpp"
#include "physics/world.hpp"

namespace jounce::physics {

// Now and then: gives the districts equal shares of the bodies that are awake, and lists those by district.
void draw_districts(World& world);

// Besides the commons. A small scene has none.
inline int district_count(const World& world) {
  return static_cast<int>(world.contacts.districts.size()) - 1;
}

// Calls visit(district) for each of those, on up to so many threads.
template <class Visit>
void for_each_district(const World& world, int threads, const Visit& visit) {
  parallel_for(threads, district_count(world), 1, [&](int begin, int) { visit(kCommons + 1 + begin); });
}

}  // namespace jounce::physics
