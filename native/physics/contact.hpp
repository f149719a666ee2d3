// A contact point, kept in the two bodies' own coordinates so that it can be measured again at any pose.
#pragma once

#include <array>
#include <cstdint>

#include "physics/math.hpp"

namespace jounce::physics {

// An overlap below this, in px, is no reason to deflect a body that is sliding past.
constexpr float kSlop = 0.03f;

// Substeps are shortened so that neighbours close and turn no more than this in one, in px and radians.
// Longer, and a contact's plane no longer stands for its surface.
constexpr float kLongestApproach = 8, kWidestTurn = 0.2f;

constexpr float kLookAhead = 3;  // In substeps, for telling a miss from a hit.

// How far a point that is about to bounce, and closes by this many px in a substep, may sink first. Its path
// is not quite straight, and a solver that slowed it a moment too soon would take its energy.
template <class T>
T bounce_room(T closing) {
  constexpr float kLeastRoom = 0.15f, kRoomShare = 0.1f;
  return T(kLeastRoom) + closing * T(kRoomShare);
}

// The fastest that a point may close over `time`. If it overlaps, that is negative: it is pushed out at this
// rate, in 1/s, but gently.
template <class T>
T allowed_approach(T separation, float time, float push_rate) {
  // Overlap is undone at no more than this many px/s, plus this many for each pixel of depth.
  constexpr float kPushSpeed = 70, kPushSpeedByDepth = 4;
  const T push = max(separation * push_rate, separation * kPushSpeedByDepth - kPushSpeed);
  return select(separation > 0.0f, separation * (1 / time), push);
}

constexpr int kMaxPoints = 12;  // For each pair of bodies.

// A vertex or circle against a face, or against another vertex or circle. The hollow side of a curve is a
// circle with a negative radius.
template <class T>
struct Feature {
  Vector<T> anchor_a, anchor_b;  // From each centre of mass: the vertex, or any point of the face.
  Vector<T> normal;              // From a to b, in the face's body. Zero: along the line between the anchors.
  T face_on_a, face_on_b;        // 1 or 0. With neither, `normal` is in scene coordinates.
  T radius_a, radius_b;

  auto is_round() const { return dot(normal, normal) < T(0.5f); }
  auto is_hollow() const { return is_round() & (radius_a + radius_b < T(0.0f)); }
};

// Two bodies at one moment, and how far they will move before they are measured again.
template <class T>
struct Placement {
  Vector<T> offset, turn_a, turn_b;
  Twist<T> travel_a, travel_b;
};

template <class T>
struct Touch {
  Vector<T> normal, arm_a, arm_b;  // The arms end at one point, so impulses keep angular momentum.
  T separation;
};

// A point that `is_loaded` is known to be no miss.
template <class T, class Mask = bool>
inline Touch<T> measure(const Feature<T>& feature, const Placement<T>& at, Mask is_loaded = false) {
  const Vector<T> a = rotate(at.turn_a, feature.anchor_a), b = rotate(at.turn_b, feature.anchor_b);
  const Vector<T> between = at.offset + b - a;
  const T radius = feature.radius_a + feature.radius_b;
  const Vector<T> unturned{T(1.0f) - feature.face_on_a - feature.face_on_b, T(0.0f)};
  Vector<T> normal =
      rotate(at.turn_a * feature.face_on_a + at.turn_b * feature.face_on_b + unturned, feature.normal);
  const auto round = feature.is_round();
  if (bits(round) != 0) {
    // Two that will miss each other are measured across the gap at their closest, which they never cross.
    const auto hollow = radius < T(0.0f);
    const Vector<T> travel = at.travel_b.at(b) - at.travel_a.at(a);
    const T when =
        min(max(-dot(between, travel) / (dot(travel, travel) + T(kTinyLength)), T(0.0f)), T(kLookAhead));
    const Vector<T> closest = between + travel * when;
    const auto hit = is_loaded | hollow | (dot(closest, closest) < (radius - T(kSlop)) * (radius - T(kSlop)));
    const Vector<T> line{select(hit, between.x, closest.x),
                         select(hit, between.y, closest.y) + T(kTinyLength)};
    const T inverse = select(hollow, T(-1.0f), T(1.0f)) / sqrt(dot(line, line) + T(kTiny));
    normal = {select(round, line.x * inverse, normal.x), select(round, line.y * inverse, normal.y)};
  }
  const T distance = dot(normal, between), half_gap = (distance - radius) * T(0.5f);
  const Vector<T> aside = between - normal * distance;
  return {normal, a + normal * (feature.radius_a + half_gap) + aside * feature.face_on_a,
          b - normal * (feature.radius_b + half_gap) - aside * feature.face_on_b, distance - radius};
}

// What the curving of the surfaces, and of their paths, adds to the separation over the travel.
template <class T>
inline T bending(const Feature<T>& feature, const Placement<T>& at, Vector<T> normal) {
  constexpr float kSharpestSwing = 0.5f;  // In radians. Beyond it a parabola is no guide to a circle.
  const Vector<T> a = rotate(at.turn_a, feature.anchor_a);
  const Vector<T> b = rotate(at.turn_b, feature.anchor_b);
  const T distance = dot(normal, at.offset + b - a);
  const T aside = cross(normal, at.travel_b.at(b) - at.travel_a.at(a));
  const T spin_a = at.travel_a.angular;
  const T spin_b = at.travel_b.angular;
  const T centripetal = dot(normal, a * (spin_a * spin_a) - b * (spin_b * spin_b));
  const T orbit = aside * distance / (distance * distance + T(kSlop * kSlop));
  const T swing = select(feature.is_round(), max(min(orbit, T(kSharpestSwing)), T(-kSharpestSwing)),
                         spin_a * feature.face_on_a + spin_b * feature.face_on_b);
  return swing * (aside - T(0.5f) * swing * distance) + T(0.5f) * centripetal;
}

// A contact point as the solver sees it during one substep.
template <class T>
struct Row {
  Vector<T> normal;
  Vector<T> lever_a, lever_b;  // The torque of a unit impulse: x along the normal, y along the tangent.
  Vector<T> mass;              // The effective mass along each.
  Vector<T> impulse;           // Along each, over the substep.
  T separation;
  T bias;  // The fastest approach that is allowed. Negative when overlapping.

  T normal_speed(const Twist<T>& a, const Twist<T>& b) const {
    return dot(normal, b.linear - a.linear) + (lever_b.x * b.angular - lever_a.x * a.angular);
  }
  T tangent_speed(const Twist<T>& a, const Twist<T>& b) const {
    return cross(normal, b.linear - a.linear) + (lever_b.y * b.angular - lever_a.y * a.angular);
  }
  // Whether a point that closes at this speed is a blow. Under a steady load it is only the solver's lag,
  // and bouncing it would feed energy in.
  auto is_blow(T approach) const {
    constexpr float kCarriedShare = 0.5f;  // Of the impulse that would stop it.
    return impulse.x < mass.x * approach * T(kCarriedShare);
  }
  Vector<T> arm_a() const { return normal * lever_a.y - perp(normal) * lever_a.x; }
};

// The inverse masses and inertias of two bodies, and their velocities.
template <class T>
struct Duo {
  T inverse_mass_a, inverse_inertia_a, inverse_mass_b, inverse_inertia_b;
  Twist<T> a, b;

  void push(Vector<T> along, T lever_a, T lever_b, T impulse) {
    a -= Twist<T>{along * inverse_mass_a, lever_a * inverse_inertia_a} * impulse;
    b += Twist<T>{along * inverse_mass_b, lever_b * inverse_inertia_b} * impulse;
  }

  // Moves the row's normal impulse to `wanted`.
  void press(Row<T>& row, T wanted) {
    push(row.normal, row.lever_a.x, row.lever_b.x, wanted - row.impulse.x);
    row.impulse.x = wanted;
  }

  // Coulomb friction, towards the speed of a belt.
  void rub(Row<T>& row, T friction, T belt) {
    const T limit = friction * row.impulse.x;
    const T wanted = max(min(row.impulse.y - row.mass.y * (row.tangent_speed(a, b) - belt), limit), -limit);
    push(perp(row.normal), row.lever_a.y, row.lever_b.y, wanted - row.impulse.y);
    row.impulse.y = wanted;
  }

  void linearize(Row<T>& row, const Touch<T>& touch) const {
    row.normal = touch.normal;
    row.separation = touch.separation;
    row.lever_a = {cross(touch.arm_a, touch.normal), dot(touch.arm_a, touch.normal)};
    row.lever_b = {cross(touch.arm_b, touch.normal), dot(touch.arm_b, touch.normal)};
    const auto mass = [&](T lever_a, T lever_b) {
      return T(1.0f) / (inverse_mass_a + inverse_mass_b + inverse_inertia_a * lever_a * lever_a +
                        inverse_inertia_b * lever_b * lever_b + T(kTiny));
    };
    row.mass = {mass(row.lever_a.x, row.lever_b.x), mass(row.lever_a.y, row.lever_b.y)};
  }
};

template <class T>
struct Material {
  T friction;
  T liveliness;  // The restitution, or more. It decides only which impacts are taken one at a time.
  T rolling;     // Rolling resistance: the torque for each unit of normal force, in px.
  T top_spin;    // In rad/s. Faster rolling is not resisted.
  T belt;        // In px/s: the sum of the two surface speeds.
};

// Where one or two points of a pair are kept: see batches.hpp.
struct Slot {
  std::uint32_t group : 8, index : 24;
};

// Two bodies whose boxes overlap. `a` is the larger, and their motion is reckoned in its coordinates.
struct alignas(64) Pair {
  int a = -1, b = -1;  // -1 in a free slot.
  int index_in_a = 0, index_in_b = 0;
  // The contacts hold while b stays within `margin` of the path from `start` along `travel`.
  Vec start{}, start_turn{};
  Move travel{};
  float margin = 0;
  float until = 0;  // The time within the step at which that path ends, or kNever.
  std::uint8_t points = 0;
  std::uint8_t district = 0;  // Of the slots.
  std::uint8_t tangled = 0;   // If not 0, the number of steps until `escape` is chosen again, plus one.
  bool stale = true;          // The contacts must be found again.
  bool placed = true;         // One was put there, so they may overlap by any amount.
  bool cored = false;         // They are in a crowd, so only their cores meet. They count as tangled too.
  bool squeezed = false;      // While tangled: b was pressed into a track, and keeps its side.
  bool one_way = false;       // One of the two is.
  bool tumbling = false;      // Both tumbled when their contacts were found.
  bool sensing = false, touching = false;
  bool has_passed = false;  // Through the sensor, at some time in this step.

  // Telling whether the contacts hold needs none of these, which lie in a second cache line.
  alignas(16) Material<float> material{};
  Vec escape{};  // While tangled: the direction in which b is pushed out.
  std::array<Slot, kMaxPoints / 2> slots{};

  bool is_short_lived() const { return until != kNever; }
  // Tangled bodies slide through each other.
  Material<float> acting_material() const { return tangled != 0 ? Material<float>{} : material; }
  int slot_count() const { return (points + 1) / 2; }
};

}  // namespace jounce::physics
