// Random numbers without state: each is a hash of a particle's key and of what it is for. So no particle's
// numbers depend on how many others were drawn before.
#pragma once

#include <cstdint>

namespace jounce::particles {

// The finaliser of SplitMix64.
inline std::uint32_t derive_key(std::uint64_t parent, std::uint64_t index) {
  std::uint64_t bits = parent + (index + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return static_cast<std::uint32_t>(bits >> 32);
}

enum class Draw {
  kSpeed,
  kDirection,
  kLifetime,
  kSize,
  kColor,
  kSpin,
  kAngle,
  kAlongLine,
  kTwinkleRate,
  kTwinklePhase,
  kSwayRate,
  kSwayPhase,
  kTrailPhase,
};

// From 0 up to, but not including, 1.
inline float unit(std::uint32_t key, Draw purpose) {
  return static_cast<float>(derive_key(key, static_cast<std::uint64_t>(purpose)) >> 8) * 0x1p-24f;
}

struct Range {
  float low, high;

  float draw(std::uint32_t key, Draw purpose) const { return low + (high - low) * unit(key, purpose); }
};

// A smooth wave from -1 to 1 with period 1, made of parabolas. `turns` must be from 0 to 2³¹.
inline float wave(float turns) {
  const float x = 2 * (turns - static_cast<float>(static_cast<int>(turns))) - 1;
  return 4 * x * (1 - (x < 0 ? -x : x));
}

}  // namespace jounce::particles
