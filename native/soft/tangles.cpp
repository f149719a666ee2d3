#include "soft/tangles.hpp"

namespace jounce::soft {
namespace {

// Whether the second edge has one end in front of the first, and the other more than `depth` behind it.
bool pierces(Vec start, Vec end, Vec first, Vec second, float depth) {
  const float one = cross(end - start, first - start), other = cross(end - start, second - start);
  const float behind = max(one, other);
  return min(one, other) < 0 && behind > 0 && behind * behind > depth * depth * dot(end - start, end - start);
}

}  // namespace

bool crosses(const Surface& a, const Surface& b, float depth) {
  std::vector<std::pair<Vec, Vec>> edges;
  b.for_each_edge(a.box, [&](int /*edge*/, Vec start, Vec end) { edges.emplace_back(start, end); });
  bool found = false;
  a.for_each_edge(b.box, [&](int /*edge*/, Vec start, Vec end) {
    for (const auto& [first, second] : edges)
      found =
          found || (pierces(start, end, first, second, depth) && pierces(first, second, start, end, depth));
  });
  return found;
}

bool contains(const Surface& surface, Vec point) {
  if (!surface.box.contains({point, point})) return false;
  bool is_inside = false;
  surface.for_each_edge({point, {surface.box.high.x, point.y}}, [&](int /*edge*/, Vec start, Vec end) {
    if ((start.y > point.y) != (end.y > point.y))
      is_inside ^= (cross(end - start, point - start) > 0) == (end.y > start.y);
  });
  return is_inside;
}

bool is_sunk(const Surface& points, const Surface& solid, float depth) {
  bool found = false;
  points.for_each_edge(solid.box, [&](int /*edge*/, Vec point, Vec /*end*/) {
    found = found || (contains(solid, point) && way_out(solid, point).distance > depth);
  });
  return found;
}

WayOut way_out(const Surface& surface, Vec point) {
  WayOut way{{0, -1}, kFar};
  surface.for_each_edge(surface.box, [&](int /*edge*/, Vec start, Vec end) {
    const Vec along = end - start;
    const float share = std::clamp(dot(point - start, along) / (dot(along, along) + kTinyLength), 0.0f, 1.0f);
    const float distance = length(point - start - along * share);
    if (distance < way.distance) way = {-perp(direction(along)), distance};
  });
  return way;
}

}  // namespace jounce::soft
