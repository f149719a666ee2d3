// Divides a large scene into districts, each of which one core solves from its own cache.
//
// A contact belongs to the district of the bodies that it moves. One that spans two is in the commons, which
// is solved by itself. So are bodies that were added or woken since the districts were drawn, and those that
// are not dynamic, since any district may read them. The division does not depend on the number of threads,
// so neither does the motion.
#pragma once

#include "base/threads.hpp"
#include "physics/world.hpp"

namespace jounce::physics {

// Now and then: gives the districts equal shares of the bodies that are awake, and lists those by district.
void draw_districts(World& world);

// Besides the commons. A small scene has none.
inline int district_count(const World& world) { return static_cast<int>(world.district_ends.size()); }

// The bodies of a district that are awake.
inline std::span<const int> residents(const World& world, int district) {
  const std::vector<int>& ends = world.district_ends;
  const std::span<const int> awake = world.awake;
  if (district == kCommons) return awake.subspan(ends.empty() ? 0 : ends.back());
  return awake.first(ends[district - 1]).subspan(district > 1 ? ends[district - 2] : 0);
}

// Takes a body off World::awake. Only those that follow it there change places.
void evict(World& world, int body);

// Calls visit(district) for each of those, on up to so many threads.
template <class Visit>
void for_each_district(const World& world, int threads, const Visit& visit) {
  parallel_for(threads, district_count(world), 1, [visit](int begin, int) { visit(kCommons + 1 + begin); });
}

// The same, after the commons.
template <class Visit>
void for_commons_and_districts(const World& world, const Visit& visit) {
  visit(kCommons);
  for_each_district(world, world.threads, visit);
}

}  // namespace jounce::physics
