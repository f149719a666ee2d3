// A direction in which two bodies can be held or pushed.
#pragma once

#include "physics/math.hpp"

namespace jounce::physics {

constexpr double kPixelsPerRadian = 100;  // So that one tolerance or limit serves both lengths and angles.

// An impulse along it pushes body a forwards and body b back. `along` is zero if it is an angle.
struct Line {
  Vec64 along;
  double lever_a, lever_b;
  Vec64 skew{};  // What the direction for b differs by, as over a pulley.

  Vec64 along_b() const { return along + skew; }
  bool is_angular() const { return along.x == 0 && along.y == 0; }
  double pixels_per_unit() const { return is_angular() ? kPixelsPerRadian : 1; }
  double speed(const Twist<double>& a, const Twist<double>& b) const {
    return dot(along, a.linear - b.linear) + lever_a * a.angular - lever_b * b.angular - dot(skew, b.linear);
  }
  Line operator-() const { return {-along, -lever_a, -lever_b, -skew}; }
};

constexpr Line kTurning{{0, 0}, 1, 1};

// The inverse masses and inertias of the two bodies. They are zero for one that cannot be moved.
struct Mobility {
  double inverse_mass_a, inverse_inertia_a, inverse_mass_b, inverse_inertia_b;

  // The change of speed along `first` that a unit impulse along `second` makes.
  double coupling(const Line& first, const Line& second) const {
    return (inverse_mass_a + inverse_mass_b) * dot(first.along, second.along) +
           inverse_inertia_a * first.lever_a * second.lever_a +
           inverse_inertia_b * first.lever_b * second.lever_b +
           inverse_mass_b * (dot(first.along_b(), second.skew) + dot(first.skew, second.along));
  }
};

}  // namespace jounce::physics
