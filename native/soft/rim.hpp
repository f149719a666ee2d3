// The surface of a body, soft or rigid, as rings of points. An edge has the number of its first point.
#pragma once

#include <vector>

#include "physics/shape.hpp"

namespace jounce::soft {

using physics::Box;
using physics::kFar;
using physics::kTiny;
using physics::kTinyLength;
using physics::Move;
using physics::Vec;
using physics::Vec64;
using std::max;
using std::min;

constexpr int kNone = -1;

struct Rim {
  std::vector<int> points;          // Ring by ring, with the solid to the right on screen.
  std::vector<int> next, previous;  // By a point's number.
  std::vector<int> inner;  // The nodes within. They meet rigid bodies, since a hard blow carries them out.

  Rim() = default;
  // From each point's successor, or kNone for one that is not on the surface.
  explicit Rim(std::vector<int> following);
};

// A rigid shape's, about its centre of mass.
struct RigidRim {
  static constexpr int kRun = 16;

  Rim rim;
  std::vector<Vec> places;
  std::vector<Box> boxes;  // Round each run of so many edges.

  explicit RigidRim(const physics::Shape& shape);
};

// A rim where it now lies. A wall has none, and fills the half plane y > 0 of its own axes.
struct Surface {
  const Rim* rim = nullptr;
  const Vec* places = nullptr;
  const Box* boxes = nullptr;  // Only a rigid one has them, and only that is turned.
  Vec offset{}, turn{1, 0};
  Box box{};

  bool is_wall() const { return rim == nullptr; }
  Vec at(int point) const {
    return offset + (boxes != nullptr ? rotate(turn, places[point]) : places[point]);
  }
  Vec after(int point) const { return at(rim->next[point]); }
  Vec before(int point) const { return at(rim->previous[point]); }

  // Calls visit(edge, start, end) for each edge whose box overlaps the region.
  template <class Visit>
  void for_each_edge(const Box& region, const Visit& visit) const {
    const Box own =
        Box::around({}, region.half()).placed(unrotate(turn, region.centre() - offset), {turn.x, -turn.y});
    const int count = static_cast<int>(rim->points.size());
    for (int first = 0; first < count; first += RigidRim::kRun) {
      if (boxes != nullptr && !boxes[first / RigidRim::kRun].overlaps(own)) continue;
      for (int i = first; i < min(count, first + RigidRim::kRun); ++i) {
        const int edge = rim->points[i];
        const Vec start = at(edge), end = after(edge);
        if (Box{start, start}.joined({end, end}).overlaps(region)) visit(edge, start, end);
      }
    }
  }
};

}  // namespace jounce::soft
