// Fields, which act on bodies and on particles; and laws, which act on bodies alone.
#pragma once

#include "physics/math.hpp"

namespace jounce::physics {

struct Field {
  enum class Type { kWind, kAttractor, kVortex, kAttraction, kForce } type = Type::kWind;
  Vec vector{};  // The wind's velocity, or the middle of an attractor or a vortex.
  // Wind and vortex: the rate, in 1/s, at which things take its velocity. Attractor: px/s² at `radius`.
  // Attraction: the gravitational constant.
  float strength = 0;
  float radius = 1;  // An attractor pulls like a uniform planet of this radius.
  Box region{};      // Where the wind blows.

  Vec swirl{};  // A vortex's speeds at `radius`: inwards, and clockwise.

  bool is_law() const { return type >= Type::kAttraction; }

  // The change in velocity over `time`. Wind moves denser things less.
  Vec kick(Vec position, Vec velocity, float time, float density = 1) const {
    if (type == Type::kWind) {
      const float rate = region.contains({position, position}) ? strength * time / density : 0;
      return (vector - velocity) * (rate / (1 + rate));
    }
    if (is_law()) return {};
    const Vec toward = vector - position;
    const float share = radius / std::max(length(toward), radius);
    if (type == Type::kVortex) {  // Rankine's: its core turns as a whole, and beyond that it fades.
      const Vec air = (toward * swirl.x - perp(toward) * swirl.y) * (share * share / radius);
      const float rate = strength * time / density * share * share;
      return (air - velocity) * (rate / (1 + rate));
    }
    return toward * (strength * time / radius * share * share * share);
  }
};

}  // namespace jounce::physics
