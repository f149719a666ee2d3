#include <bit>
#include <span>

#include "base/lanes.hpp"
#include "soft/search.hpp"

namespace jounce::JOUNCE_LANES {
namespace {

using namespace soft;
using physics::Eight;
using Vec8 = physics::Vector<F8>;

struct Edges {
  Eight x, y, along_x, along_y, inverse_square;
  std::array<int, kLanes> numbers;
  int count;
  Box box;
};

constexpr int kGroups = 16;  // So many are held at once.

Vec8 lanes_of(const Eight& x, const Eight& y) { return {F8::load(x.lane), F8::load(y.lane)}; }

void compare(const Surface& points, const Surface& edges, std::span<const Edges> groups, float margin,
             int mask, std::vector<Candidate>& found) {
  Box region = groups[0].box;
  for (const Edges& group : groups) region = region.joined(group.box);
  const auto look_from = [&](int point, Vec place, Vec /*end*/) {
    for (const Edges& group : groups) {
      if (!group.box.contains({place, place})) continue;
      const Vec8 along = lanes_of(group.along_x, group.along_y);
      const Vec8 arm = Vec8{place.x, place.y} - lanes_of(group.x, group.y);
      const F8 share = min(max(dot(arm, along) * F8::load(group.inverse_square.lane), 0.0f), 1.0f);
      const Vec8 away = arm - along * share;
      for (unsigned near = bits(dot(away, away) < F8(margin * margin)) & ((1u << group.count) - 1); near != 0;
           near &= near - 1) {
        const int edge = group.numbers[std::countr_zero(near)];
        if (&points != &edges || (edge != point && edge != points.rim->previous[point]))
          found.push_back({point ^ mask, edge});
      }
    }
  };
  points.for_each_edge(region, look_from);
  if (edges.boxes == nullptr) return;
  for (const int point : points.rim->inner) look_from(point, points.at(point), {});
}

}  // namespace

void search(const Surface& points, const Surface& edges, float margin, int mask,
            std::vector<Candidate>& found) {
  std::array<Edges, kGroups> groups;
  int count = 0;
  const auto flush = [&] {
    if (count > 0) compare(points, edges, std::span(groups).first((count + 7) / 8), margin, mask, found);
    count = 0;
  };
  edges.for_each_edge(points.box.grown(margin), [&](int edge, Vec start, Vec end) {
    Edges& group = groups[count / kLanes];
    const int lane = count % kLanes;
    const Box box = Box{start, start}.joined({end, end}).grown(margin);
    if (lane == 0) group = {{}, {}, {}, {}, {}, {}, 0, box};
    group.x[lane] = start.x;
    group.y[lane] = start.y;
    group.along_x[lane] = end.x - start.x;
    group.along_y[lane] = end.y - start.y;
    group.inverse_square[lane] = 1 / (dot(end - start, end - start) + kTinyLength);
    group.numbers[group.count++] = edge;
    group.box = group.box.joined(box);
    if (++count == kGroups * kLanes) flush();
  });
  flush();
}

}  // namespace jounce::JOUNCE_LANES
