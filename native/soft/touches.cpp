#include "soft/touches.hpp"

#include <optional>
#include <span>
#include <tuple>
#include <utility>

#include "physics/seams.hpp"

namespace jounce::soft {
namespace {

constexpr float kPartingGap = 1;  // In px.
// Cosines between normals: of one touch from substep to substep, and of the two faces of a wall.
constexpr float kSameSide = 0.5f, kOtherSide = 0;
// A sine. A point whose own surface falls away towards the edge more steeply is not what meets it.
constexpr float kSteepestFall = 0.5f;
// Likewise, for a point that would trip an edge, or a corner. With less, spikes would go into fast jelly.
constexpr float kTrippingFall = 0.9f, kTrippingCornerFall = 0.7f;
constexpr float kLeastFacing = 0.3f;   // A cosine. A steeper face of a one-way body stops nothing.
constexpr float kOnVertex = 1e-3f;     // In px. Nearer than this, the way to a vertex is only rounding.
constexpr float kGrazingDepth = 0.1f;  // In px. A corner that is no deeper may be sliding past.
constexpr int kMostPerPoint = 8;

// None if the edge's neighbour is nearer, or the point is more than `reach` in front.
std::optional<Touch> locate(const Surface& edges, Candidate candidate, Vec place, float reach) {
  const auto [point, edge, starts_at_seam, ends_at_seam] = candidate;
  if (edges.is_wall()) {
    const Vec normal = -perp(edges.turn);
    return Touch{point, edge, 0, dot(normal, place - edges.offset), place, normal, {}};
  }
  const Vec start = edges.at(edge), along = edges.after(edge) - start, arm = place - start;
  const float square = dot(along, along) + kTinyLength, run = dot(arm, along), height = cross(arm, along);
  const float seam = starts_at_seam || ends_at_seam ? physics::kWidestSeam * std::sqrt(square) : 0;
  if (starts_at_seam && run < -seam) return std::nullopt;
  if (run > square + (ends_at_seam ? seam : 0) || (height > 0 && height * height > reach * reach * square))
    return std::nullopt;
  if (run >= 0 || starts_at_seam) {
    const float inverse = 1 / std::sqrt(square);
    return Touch{point, edge, run * inverse * inverse, height * inverse, place, perp(along) * -inverse, {}};
  }
  const Vec before = start - edges.before(edge);
  if (dot(arm, before) <= 0 || (cross(before, along) > 0 && dot(arm, arm) > reach * reach))
    return std::nullopt;
  const Vec middle = -perp(direction(direction(before) + direction(along)));
  const float gap = dot(arm, middle) < 0 ? -length(arm) : length(arm);
  return Touch{point, edge, 0, gap, place, std::abs(gap) > kOnVertex ? arm * (1 / gap) : middle, {}};
}

// The point of a touch, on its own surface.
struct Tip {
  const Surface& surface;
  int point;

  Tip(const Measuring& measuring, const Touch& touch)
      : surface(touch.point >= 0 ? measuring.a : measuring.b),
        point(touch.point >= 0 ? touch.point : ~touch.point) {}

  bool is_foremost(const Touch& touch) const {
    return is_on_rim() && cross(touch.normal, surface.after(point) - surface.before(point)) < 0 &&
           !falls_away(touch, 0, kSteepestFall);
  }
  // Whether its surface has passed the edge already, as a floor has the front of a box that slides on it.
  bool would_trip(const Touch& touch) const {
    return is_on_rim() &&
           falls_away(touch, touch.gap + kPartingGap, touch.share == 0 ? kTrippingCornerFall : kTrippingFall);
  }

 private:
  bool is_on_rim() const { return surface.rim->next[point] != kNone; }
  // Whether a neighbour lies further towards the edge by over `least` px, and more steeply than this sine.
  bool falls_away(const Touch& touch, float least, float sine) const {
    const auto falls = [&](Vec neighbour) {
      const Vec way = neighbour - touch.place;
      const float fall = -dot(way, touch.normal);
      return fall > least && fall * fall > sine * sine * dot(way, way);
    };
    return falls(surface.before(point)) || falls(surface.after(point));
  }
};

// The old touch of the same point whose normal is most alike.
Touch* forerunner(std::span<Touch> old, const Touch& touch) {
  Touch* best = nullptr;
  float most = kSameSide;
  for (Touch& each : old) {
    const float likeness = dot(each.normal, touch.normal);
    if (likeness > most) best = &each, most = likeness;
  }
  return best;
}

// Whether a touch behind an edge carries on from an old one.
bool has_sunk(const Touch& touch, std::span<const Touch> found, std::span<Touch> old, float reach) {
  const Touch* before = forerunner(old, touch);
  if (before == nullptr || touch.gap < min(before->gap, 0.0f) - reach - kPartingGap) return false;
  return std::ranges::none_of(found, [&](const Touch& rival) {
    return dot(rival.normal, touch.normal) > kSameSide &&
           std::abs(rival.gap - before->gap) + kPartingGap < before->gap - touch.gap;
  });
}

// The touch by which a point that is inside should come out. Null if it is outside.
const Touch* exit_of(const Measuring& measuring, std::span<const Touch> found, std::span<Touch> old) {
  const Touch& nearest =
      *std::ranges::min_element(found, {}, [](const Touch& each) { return std::abs(each.gap); });
  if (measuring.b.is_wall()) return nearest.gap < 0 ? &nearest : nullptr;
  const Touch* best = nullptr;
  std::tuple<bool, bool, float> best_rank{false, false, -kFar};
  for (const Touch& touch : found) {
    if (touch.gap >= 0 || touch.gap < -measuring.deepest) continue;
    // Beyond the reach, a face that it lies before has been left out.
    const bool has_entered = nearest.gap < 0 && touch.gap > max(-measuring.reach, nearest.gap - kPartingGap);
    const bool is_held = has_sunk(touch, found, old, measuring.reach);
    if (!has_entered && !is_held) continue;
    // Where two corners overlap, the nearest edge may be one by which they would pass through each other.
    const bool is_fit = Tip(measuring, touch).is_foremost(touch);
    if (!is_fit && !is_held && touch.gap > -kGrazingDepth) continue;
    if (const std::tuple rank{is_held, is_fit, touch.gap}; rank > best_rank) {
      best = &touch;
      best_rank = rank;
    }
  }
  return best;
}

// `found` and `old` are those of one point.
void choose(const Measuring& measuring, std::span<const Touch> found, std::span<Touch> old,
            std::vector<Touch>& touches) {
  const bool is_before_all = std::ranges::all_of(found, [](const Touch& each) { return each.gap >= 0; });
  const Touch* exit = is_before_all ? nullptr : exit_of(measuring, found, old);
  const Vec side = found[0].point >= 0 ? measuring.solid_side : -measuring.solid_side;
  for (const Touch& touch : found) {
    if (&touch != exit && (touch.gap < 0 || touch.gap > measuring.reach + measuring.skin)) continue;
    if (&touch != exit && exit != nullptr && dot(touch.normal, exit->normal) < kOtherSide) continue;
    if (&touch != exit && Tip(measuring, touch).would_trip(touch)) continue;
    if (dot(side, side) > 0 && dot(side, touch.normal) < kLeastFacing) continue;
    touches.push_back(touch);
    touches.back().gap -= measuring.skin;
    Touch* before = forerunner(old, touch);
    if (before != nullptr && (before->edge == touch.edge || touch.gap < before->gap + kPartingGap))
      touches.back().force = std::exchange(before->force, {});
  }
}

}  // namespace

void measure(const Measuring& measuring, Encounter& encounter, std::vector<Touch>& old) {
  old.swap(encounter.touches);
  encounter.touches.clear();
  encounter.is_near = false;
  const float reach = max(measuring.reach + measuring.skin, kPartingGap);
  std::array<Touch, kMostPerPoint> found;
  auto earlier = old.begin();
  for (auto each = encounter.candidates.begin(); each != encounter.candidates.end();) {
    const int point = each->point;
    const Surface& edges = point >= 0 ? measuring.b : measuring.a;
    const Vec place = point >= 0 ? measuring.a.at(point) : measuring.b.at(~point);
    std::size_t count = 0;
    for (; each != encounter.candidates.end() && each->point == point; ++each) {
      const std::optional<Touch> touch = locate(edges, *each, place, reach);
      if (!touch || touch->gap > reach || count == found.size()) continue;
      found[count++] = *touch;
      encounter.is_near |= touch->gap < kPartingGap;
    }
    if (count == 0) continue;
    while (earlier != old.end() && earlier->point < point) ++earlier;
    auto later = earlier;
    while (later != old.end() && later->point == point) ++later;
    choose(measuring, std::span(found).first(count), {earlier, later}, encounter.touches);
  }
}

}  // namespace jounce::soft
