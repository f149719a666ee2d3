#include "soft/tiles.hpp"

#include "physics/pairs.hpp"
#include "physics/seams.hpp"

namespace jounce::soft {

using physics::kShortestRun;
using physics::kWidestSeam;

constexpr float kNarrowestSlot = 1;  // In px, between two tiles that stand on an edge.

void hide_seams(const physics::World& world, Vec64 base, const Surface& a, const Surface& b, float margin,
                Encounter& encounter) {
  encounter.has_seams = false;
  if (encounter.candidates.empty() || !is_tile(world, encounter.b)) return;
  const Vec origin = narrow(base);
  std::vector<int> others;
  world.grid.query(Box{a.box.low + origin, a.box.high + origin}.grown(2 * margin), [&](int body) {
    if (body != encounter.b && is_tile(world, body) && may_meet(world, encounter.a, body))
      others.push_back(body);
  });
  if (others.empty()) return;

  // Whether another tile lies so far in front of an edge, at this many px along it.
  const auto is_covered = [&](int edge, float run, float out = kWidestSeam) {
    const Vec along = b.after(edge) - b.at(edge);
    const float inset = min(kWidestSeam, length(along) / 2);
    const Vec place = {std::clamp(run, inset, length(along) - inset), -out};
    const Vec point = origin + b.at(edge) + rotate(direction(along), place);
    return std::ranges::any_of(others, [&](int body) { return is_inside(world, body, point); });
  };
  const auto is_hidden = [&](Candidate each) {
    if (each.point < 0) {  // At a brow, the corner of a tile is still a corner.
      const auto runs_on = [&](int edge, float run) {
        return is_covered(edge, run) && is_covered(edge, run, kShortestRun);
      };
      return runs_on(~each.point, 0) || runs_on(b.rim->previous[~each.point], kFar);
    }
    const float run =
        dot(a.at(each.point) - b.at(each.edge), direction(b.after(each.edge) - b.at(each.edge)));
    const float width = length(b.after(each.edge) - b.at(each.edge));
    const float last = std::clamp(run + margin, 0.0f, width);
    for (float at = std::clamp(run - margin, 0.0f, width); at < last; at += kNarrowestSlot) {
      if (!is_covered(each.edge, at)) return false;
    }
    return is_covered(each.edge, last);
  };
  encounter.has_seams = std::erase_if(encounter.candidates, is_hidden) > 0;
  for (Candidate& each : encounter.candidates) {
    if (each.point < 0) continue;
    each.starts_at_seam = is_covered(b.rim->previous[each.edge], kFar);
    each.ends_at_seam = is_covered(b.rim->next[each.edge], 0);
  }
}

}  // namespace jounce::soft
