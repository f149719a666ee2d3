// What liquid is made of.
#pragma once

#include <array>
#include <cstdint>

#include "physics/math.hpp"

namespace jounce::liquid {

using physics::Box;
using physics::Eight;
using physics::Move;
using physics::Vec;
using std::max;
using std::min;

// One liquid. Each of its drops stands for a square of the side `drop_size`.
struct Substance {
  std::int64_t id;
  float density;
  float viscosity;  // From 0, for water, to 1, for honey.
  float drop_size;
};

struct Drop {
  Vec position, velocity;
  std::array<float, 4> color;  // Premultiplied red, green, blue and alpha, from 0 to 1.
  Vec previous{};              // Its position before the last step, for frames between steps.
  float pressure = 0;          // As last found: the next solution starts from it.
  std::uint32_t serial = 0;    // Names it. Every step puts the drops in a new order.
  int substance = 0;           // An index.
  Vec anchor{};                // Its position when the liquid grew calm.
};

// Slowed, if need be, to the speed with this square.
inline Vec limited(Vec velocity, float most_squared) {
  const float squared = dot(velocity, velocity);
  if (squared <= most_squared) return velocity;
  return std::isfinite(squared) ? velocity * std::sqrt(most_squared / squared) : Vec{};
}

constexpr float kTopSpeed = 2e4f;  // In px/s.
constexpr float kFarthest = 1e6f;  // In px, along either axis. Drops beyond it are let go.
// In cells. The centre of a drop keeps this far from solids, and the mesh covers only where it can be.
constexpr float kStandoff = 0.25f;

}  // namespace jounce::liquid
