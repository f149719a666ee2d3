// Wind and attractors, which act on bodies and on particles.
#pragma once

#include "physics/math.hpp"

namespace jounce::physics {

struct Field {
  enum class Type { kWind, kAttractor } type = Type::kWind;
  Vec vector{};  // The wind's velocity, or the attractor's position.
  // Wind: the rate, in 1/s, at which things take its velocity. Attractor: px/s² at `radius`.
  float strength = 0;
  float radius = 1;  // An attractor pulls like a uniform planet of this radius.
  Box region{};      // Where the wind blows.

  // The change in velocity over `time`. Wind moves denser things less.
  Vec kick(Vec position, Vec velocity, float time, float density = 1) const {
    if (type == Type::kWind) {
      const float rate = region.contains({position, position}) ? strength * time / density : 0;
      return (vector - velocity) * (rate / (1 + rate));
    }
    const Vec toward = vector - position;
    const float share = radius / std::max(length(toward), radius);
    return toward * (strength * time / radius * share * share * share);
  }
};

}  // namespace jounce::physics
