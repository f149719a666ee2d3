#include "physics/untangle.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "base/vector_path.hpp"

namespace jounce::physics {
namespace {

constexpr int kDirections = 12;
constexpr int kStepsPerChoice = 20;
// Each px that a squeezed body slides counts as so many of those steps, since the way out turns with its
// curve.
constexpr float kStepsPerPixel = 10;
constexpr float kLeastAdvance =
    0.2f;                        // Of the distance so far. Less takes longer, and more misses near ways out.
constexpr float kClear = 0.25f;  // In margins: the overlap at which a pair is free.
// Bodies are tangled if they were put this deep into each other, in margins or in the thinner's thickness, or
// if they were pressed in by this share of both thicknesses. Contacts would then push the wrong way.
constexpr float kPlacedMargins = 1, kPlacedThickness = 0.5f, kPressedThickness = 0.45f;
// The point pretends to overlap by about as much as the pair should part in one step: this share of the
// radius, between these bounds in px.
constexpr float kOverlapShare = 0.1f, kLeastOverlap = 0.75f, kMostOverlap = 3;
constexpr float kLeastGrip = 0.02f;  // Sides that are this near to parallel clamp a disc with no friction.

// In a's coordinates. Each direction advances by the depth there, which cannot pass the way out.
// One that `keeps_side` tries only `first` and its two neighbours, so it is not let out through a thin wall.
Vec shortest_way_out(const Shape& a, const Shape& b, const Sweep& sweep, Vec first, float depth, float clear,
                     bool keeps_side) {
  std::array<float, kDirections> distances;
  distances.fill(depth);
  if (keeps_side) std::fill(distances.begin() + 2, distances.end() - 1, kFar);
  while (true) {
    float& distance = *std::min_element(distances.begin(), distances.end());
    const Vec way = rotate(
        narrow(turn_of_degrees(360.0 / kDirections * static_cast<double>(&distance - distances.data()))),
        first);
    Manifold there(0);
    JOUNCE_KERNEL(collide)(a, b, {sweep.offset + way * distance, sweep.turn, {}, 0}, there);
    if (there.depth <= clear) return way;
    distance += max(there.depth, kLeastAdvance * distance);
  }
}

// Whether the points that are deeper than this push from all sides, or make a wedge in which friction holds.
bool is_clamped(const Shape& a, const Shape& b, const Sweep& sweep, float depth, float friction) {
  Manifold manifold(0);  // With no travel, so that it has no points that lie ahead.
  JOUNCE_KERNEL(collide)(a, b, {sweep.offset, sweep.turn, {}, 0}, manifold);
  const float grip = std::clamp(friction, kLeastGrip, 1.0f);
  const float locking = (grip * grip - 1) / (grip * grip + 1);  // The cosine between that wedge's normals.
  const std::span points(manifold.points, manifold.count);
  const auto is_deep = [&](const Candidate& each) { return each.separation < -depth; };
  // If there is a way, the normals lie in a fan that begins with one of them.
  const auto begins_fan = [&](const Candidate& first) {
    return is_deep(first) && std::ranges::none_of(points, [&](const Candidate& each) {
             return is_deep(each) &&
                    (cross(first.normal, each.normal) < 0 || dot(first.normal, each.normal) < locking);
           });
  };
  return std::ranges::any_of(points, is_deep) && std::ranges::none_of(points, begins_fan);
}

}  // namespace

void untangle(const Shape& a, const Shape& b, const Sweep& sweep, Vec turn_a, bool is_track, Pair& pair,
              Manifold& manifold) {
  const float margin = min(a.margin, b.margin);
  const float dents = dents_of(a, b);
  const float clear = kClear * margin + dents;
  const float placed = min(kPlacedMargins * margin, kPlacedThickness * min(a.thickness, b.thickness)) + dents;
  const float too_deep =
      pair.tangled != 0 ? clear : (pair.placed ? placed : kPressedThickness * (a.thickness + b.thickness));
  // A disc's own contacts free it, unless its centre is buried or it is in a gap that is too narrow. One that
  // was driven into a wedge is left there, or its load would take it on through the sides.
  const float friction = pair.placed ? pair.material.friction : 0;
  const bool is_caught = b.reach == 0 && pair.tangled == 0
                             ? manifold.depth > max(too_deep, b.radius) ||
                                   (manifold.depth > placed && is_clamped(a, b, sweep, placed, friction))
                             : manifold.depth > max(too_deep, clear);
  if (!is_caught || a.is_wall() || a.pieces.size() + b.pieces.size() == 2) {
    pair.tangled = 0;
    return;
  }
  if (pair.tangled == 0) pair.squeezed = is_track && !pair.placed;
  if (pair.tangled <= 1) {
    const Vec first = pair.tangled != 0 ? unrotate(turn_a, pair.escape) : direction(sweep.offset);
    pair.escape = rotate(turn_a, shortest_way_out(a, b, sweep, first, manifold.depth, clear,
                                                  pair.squeezed && pair.tangled != 0));
    pair.tangled = kStepsPerChoice + 1;
  }
  const float overlap = std::clamp(kOverlapShare * b.radius, kLeastOverlap, kMostOverlap);
  const Vec normal = unrotate(turn_a, pair.escape);
  const float sliding = pair.squeezed ? kStepsPerPixel * std::abs(cross(normal, sweep.travel.linear)) : 0;
  pair.tangled = static_cast<std::uint8_t>(max(pair.tangled - 1 - sliding, 1.0f));
  manifold.count = 1;
  manifold.points[0] = {{{}, {}, pair.escape, 0, 0, 0, dot(normal, sweep.offset) + overlap},
                        sweep.offset,
                        normal,
                        -overlap,
                        0,
                        {}};
}

}  // namespace jounce::physics
