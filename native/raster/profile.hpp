// How a dot, streak or line fades with distance from its middle. Only for *_lanes.cpp files.
#pragma once

#include "base/lanes.hpp"
#include "raster/marks.hpp"

namespace jounce::JOUNCE_LANES {

class Profile {
 public:
  // What is thinner than a pixel is drawn a pixel wide and fainter, which keeps its total light.
  Profile(float radius, bool glows, bool round) : glows_(glows) {
    const float thinness = radius < 0.5f ? 2 * radius : 1.0f;
    const float drawn = radius < 0.5f ? 0.5f : radius;
    gain_ = round ? thinness * thinness : thinness;
    edge_ = drawn + 0.5f;
    if (glows) {
      const float core = kCoreRadius * drawn + 0.5f, halo = raster::reach(radius, true);
      per_core_squared_ = 1 / (core * core);
      per_halo_squared_ = 1 / (halo * halo);
    } else if (round) {
      // A disc whose edge is a ramp one pixel wide covers π (r² + 1/12).
      const float squared = radius * radius - 1.0f / 12;
      edge_ = squared < 0.25f ? 1.0f : std::sqrt(squared) + 0.5f;
      gain_ = squared < 0.25f ? 3 * radius * radius : 1.0f;
    }
  }

  // From 0 to 1.
  F8 coverage(F8 distance_squared) const {
    if (!glows_) return min(max(edge_ - sqrt(distance_squared), 0.0f), 1.0f) * gain_;
    const F8 core = max(1.0f - distance_squared * per_core_squared_, 0.0f);
    const F8 halo = max(1.0f - distance_squared * per_halo_squared_, 0.0f);
    return min(core * core + halo * halo * (halo * kHaloStrength), 1.0f) * gain_;
  }

 private:
  static constexpr float kCoreRadius = 1.25f;  // In radii: where the bright middle of a glow has faded.
  static constexpr float kHaloStrength = 0.3f;

  bool glows_;
  float gain_, edge_, per_core_squared_ = 0, per_halo_squared_ = 0;
};

}  // namespace jounce::JOUNCE_LANES
