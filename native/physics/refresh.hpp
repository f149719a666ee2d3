// Keeps each pair's contacts true. They are found for an expected path, with a margin round it, and are
// reused, from substep to substep and from step to step, for as long as the pair stays within that margin.
#pragma once

#include <span>
#include <vector>

#include "physics/courses.hpp"
#include "physics/world.hpp"

namespace jounce::physics {

class Refresher {
 public:
  // Finds the contacts of those pairs whose old ones no longer hold, and wakes whatever they reach.
  void refresh(World& world, std::span<const int> pairs, const Shifts& shifts, bool step_begins);

  // Whether some contacts hold for less than the rest of the step.
  bool has_short_lived() const { return !short_lived_.empty(); }
  // Lists those of them that are about to run out.
  void list_expiring(World& world, std::vector<int>& pairs);

 private:
  // What a range of pairs needs done once the threads that examined it have finished.
  struct alignas(64) Findings {
    struct Item {
      int pair;
      bool parted;  // The pair is to be dropped.
      int first_point, points;
      // Unless it is the commons, that district's thread stores the points, and `apply` is skipped.
      int district = kCommons;
      bool is_short_lived = false;
    };
    std::vector<Item> items;
    std::vector<Point> points;
    std::uint32_t districts = 0;  // A bit for each that has items.

    std::span<const Point> points_of(const Item& item) const {
      return std::span(points).subspan(item.first_point, item.points);
    }
  };

  static void examine(World& world, int index, const Course<float>& course, Findings& findings);
  void apply(World& world, const Findings::Item& item, std::span<const Point> points);

  std::vector<Findings> findings_;
  std::vector<int> short_lived_, sleepers_;
};

}  // namespace jounce::physics
