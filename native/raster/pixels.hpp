// Several pixels at a time, each four 16-bit channels with premultiplied alpha. Like base/lanes.hpp, this is
// only for *_lanes.cpp files. The arithmetic is in integers, so every build gives the same bits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "base/lanes.hpp"
#include "raster/marks.hpp"

namespace jounce::JOUNCE_LANES {

using raster::Pixel;

#if defined(JOUNCE_AVX2_PASS)
using Pixels = __m256i;
#elif defined(JOUNCE_SSE2)
using Pixels = __m128i;
#else
struct Pixels {
  std::uint16_t channel[8];
};
#endif
constexpr int kPixels = sizeof(Pixels) / sizeof(Pixel);

// The four texels round each pixel's sample point.
struct Corners {
  Pixels top_left, top_right, bottom_left, bottom_right;
};

#if defined(JOUNCE_AVX2_PASS)
inline Pixels repeat(Pixel a) { return _mm256_set1_epi64x(static_cast<long long>(a)); }
inline Pixels widened(raster::Color a) {
  const Pixels bytes = _mm256_set1_epi32(static_cast<int>(a));
  return _mm256_unpacklo_epi8(bytes, bytes);
}
inline Pixels load(const Pixel* from) { return _mm256_loadu_si256(reinterpret_cast<const Pixels*>(from)); }
inline void store(Pixel* to, Pixels a) { _mm256_storeu_si256(reinterpret_cast<Pixels*>(to), a); }
inline Pixels plus(Pixels a, Pixels b) { return _mm256_add_epi16(a, b); }
inline Pixels plus_clamped(Pixels a, Pixels b) { return _mm256_adds_epu16(a, b); }
inline Pixels minus(Pixels a, Pixels b) { return _mm256_sub_epi16(a, b); }
inline Pixels times(Pixels a, Pixels b) { return _mm256_mulhi_epu16(a, b); }
inline Pixels larger(Pixels a, Pixels b) { return _mm256_max_epu16(a, b); }
inline Pixels masked(Pixels a, Pixels b) { return _mm256_and_si256(a, b); }
inline Pixels high_bytes(Pixels a) { return _mm256_srli_epi16(a, 8); }
template <int order>
inline Pixels shuffled(Pixels a) {
  constexpr auto bytes = [](int channel) {
    return (0x100LL + 0x202 * (order >> 2 * channel & 3)) << 16 * channel;
  };
  constexpr long long kFirst = bytes(0) | bytes(1) | bytes(2) | bytes(3), kNext = kFirst + 0x0808080808080808;
  return _mm256_shuffle_epi8(a, _mm256_setr_epi64x(kFirst, kNext, kFirst, kNext));
}
inline Pixels spread(const std::uint16_t* weights) {
  constexpr long long kFirst = 0x0100010001000100, kNext = 0x0202020202020202;
  return _mm256_shuffle_epi8(
      _mm256_broadcastq_epi64(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(weights))),
      _mm256_setr_epi64x(kFirst, kFirst + kNext, kFirst + 2 * kNext, kFirst + 3 * kNext));
}
inline void truncate(F8 values, std::uint16_t* to) {
  const __m256i whole = _mm256_cvttps_epi32(values.part[0]);
  _mm_storeu_si128(reinterpret_cast<__m128i*>(to),
                   _mm_packus_epi32(_mm256_castsi256_si128(whole), _mm256_extracti128_si256(whole, 1)));
}
inline void store_bytes(std::uint8_t* to, Pixels a, Pixels b) {
  _mm256_storeu_si256(reinterpret_cast<Pixels*>(to),
                      _mm256_permute4x64_epi64(_mm256_packus_epi16(a, b), 0b11'01'10'00));
}
inline Corners gather(const std::uint8_t* const* texels, std::ptrdiff_t stride) {
  const auto row = [&](std::ptrdiff_t offset) {
    const auto pair = [&](int i) {
      return _mm_loadl_epi64(reinterpret_cast<const __m128i*>(texels[i] + offset));
    };
    return _mm256_setr_m128i(_mm_unpacklo_epi32(pair(0), pair(1)), _mm_unpacklo_epi32(pair(2), pair(3)));
  };
  const Pixels top = row(0), bottom = row(stride);
  return {_mm256_unpacklo_epi8(top, top), _mm256_unpackhi_epi8(top, top),
          _mm256_unpacklo_epi8(bottom, bottom), _mm256_unpackhi_epi8(bottom, bottom)};
}
#elif defined(JOUNCE_SSE2)
inline Pixels repeat(Pixel a) { return _mm_set1_epi64x(static_cast<long long>(a)); }
inline Pixels widened(raster::Color a) {
  const Pixels bytes = _mm_set1_epi32(static_cast<int>(a));
  return _mm_unpacklo_epi8(bytes, bytes);
}
inline Pixels load(const Pixel* from) { return _mm_loadu_si128(reinterpret_cast<const Pixels*>(from)); }
inline void store(Pixel* to, Pixels a) { _mm_storeu_si128(reinterpret_cast<Pixels*>(to), a); }
inline Pixels plus(Pixels a, Pixels b) { return _mm_add_epi16(a, b); }
inline Pixels plus_clamped(Pixels a, Pixels b) { return _mm_adds_epu16(a, b); }
inline Pixels minus(Pixels a, Pixels b) { return _mm_sub_epi16(a, b); }
inline Pixels times(Pixels a, Pixels b) { return _mm_mulhi_epu16(a, b); }
inline Pixels larger(Pixels a, Pixels b) { return _mm_add_epi16(_mm_subs_epu16(a, b), b); }
inline Pixels masked(Pixels a, Pixels b) { return _mm_and_si128(a, b); }
inline Pixels high_bytes(Pixels a) { return _mm_srli_epi16(a, 8); }
template <int order>
inline Pixels shuffled(Pixels a) {
  return _mm_shufflehi_epi16(_mm_shufflelo_epi16(a, order), order);
}
inline Pixels spread(const std::uint16_t* weights) {
  int both;
  std::memcpy(&both, weights, sizeof both);
  const Pixels single = _mm_cvtsi32_si128(both), doubled = _mm_unpacklo_epi16(single, single);
  return _mm_unpacklo_epi32(doubled, doubled);
}
inline void truncate(F8 values, std::uint16_t* to) {
  // SSE2 packs only signed numbers, so the low halves are sign-extended first.
  const auto low = [&](int i) {
    return _mm_srai_epi32(_mm_slli_epi32(_mm_cvttps_epi32(values.part[i]), 16), 16);
  };
  _mm_storeu_si128(reinterpret_cast<Pixels*>(to), _mm_packs_epi32(low(0), low(1)));
}
inline void store_bytes(std::uint8_t* to, Pixels a, Pixels b) {
  _mm_storeu_si128(reinterpret_cast<Pixels*>(to), _mm_packus_epi16(a, b));
}
inline Corners gather(const std::uint8_t* const* texels, std::ptrdiff_t stride) {
  const auto pair = [](const std::uint8_t* at) {
    return _mm_loadl_epi64(reinterpret_cast<const Pixels*>(at));
  };
  const Pixels top = _mm_unpacklo_epi32(pair(texels[0]), pair(texels[1]));
  const Pixels bottom = _mm_unpacklo_epi32(pair(texels[0] + stride), pair(texels[1] + stride));
  return {_mm_unpacklo_epi8(top, top), _mm_unpackhi_epi8(top, top), _mm_unpacklo_epi8(bottom, bottom),
          _mm_unpackhi_epi8(bottom, bottom)};
}
#else
// Plain loops over one 128-bit register's worth of channels, which compilers turn into NEON.
template <class Formula>
inline Pixels channelwise(Formula formula) {
  Pixels result;
  for (int i = 0; i < 4 * kPixels; ++i) result.channel[i] = static_cast<std::uint16_t>(formula(i));
  return result;
}
inline Pixels repeat(Pixel a) {
  return channelwise([&](int i) { return a >> (i % 4 * 16); });
}
inline Pixels widened(raster::Color a) {
  return channelwise([&](int i) { return (a >> (i % 4 * 8) & 255) * 257; });
}
inline Pixels load(const Pixel* from) {
  Pixels result;
  std::memcpy(&result, from, sizeof result);
  return result;
}
inline void store(Pixel* to, Pixels a) { std::memcpy(to, &a, sizeof a); }
inline Pixels plus(Pixels a, Pixels b) {
  return channelwise([&](int i) { return a.channel[i] + b.channel[i]; });
}
inline Pixels plus_clamped(Pixels a, Pixels b) {
  const Pixels sum = plus(a, b);
  return channelwise([&](int i) { return sum.channel[i] < a.channel[i] ? 0xffff : sum.channel[i]; });
}
inline Pixels minus(Pixels a, Pixels b) {
  return channelwise([&](int i) { return a.channel[i] - b.channel[i]; });
}
inline Pixels times(Pixels a, Pixels b) {
  return channelwise([&](int i) { return std::uint32_t{a.channel[i]} * b.channel[i] >> 16; });
}
inline Pixels larger(Pixels a, Pixels b) {
  return channelwise([&](int i) { return a.channel[i] > b.channel[i] ? a.channel[i] : b.channel[i]; });
}
inline Pixels masked(Pixels a, Pixels b) {
  return channelwise([&](int i) { return a.channel[i] & b.channel[i]; });
}
inline Pixels high_bytes(Pixels a) {
  return channelwise([&](int i) { return a.channel[i] >> 8; });
}
template <int order>
inline Pixels shuffled(Pixels a) {
  return channelwise([&](int i) { return a.channel[i / 4 * 4 + (order >> (i % 4 * 2) & 3)]; });
}
inline Pixels spread(const std::uint16_t* weights) {
  return channelwise([&](int i) { return weights[i / 4]; });
}
inline void truncate(F8 values, std::uint16_t* to) {
  float each[kLanes];
  values.store(each);
  for (int i = 0; i < kLanes; ++i) to[i] = static_cast<std::uint16_t>(each[i]);
}
inline void store_bytes(std::uint8_t* to, Pixels a, Pixels b) {
  for (int i = 0; i < 4 * kPixels; ++i) to[i] = static_cast<std::uint8_t>(a.channel[i]);
  for (int i = 0; i < 4 * kPixels; ++i) to[4 * kPixels + i] = static_cast<std::uint8_t>(b.channel[i]);
}
inline Corners gather(const std::uint8_t* const* texels, std::ptrdiff_t stride) {
  const auto at = [&](std::ptrdiff_t offset) {
    return channelwise([&](int i) { return texels[i / 4][offset + i % 4] * 257; });
  };
  return {at(0), at(4), at(stride), at(stride + 4)};
}
#endif

// Orders for `shuffled`: two bits for each channel name the channel that it is taken from.
constexpr int kAllAlpha = 0b11'11'11'11, kSwapRedAndBlue = 0b11'00'01'10;

constexpr Pixel gray(std::uint16_t level) { return level * Pixel{0x0001000100010001}; }

constexpr float kOffsets[kLanes] = {0, 1, 2, 3, 4, 5, 6, 7};
constexpr float kFull = 65535;

// Not std::min and std::max, whose AVX2 copies the linker could hand to other files.
template <class T>
T least(T a, T b) {
  return a < b ? a : b;
}
template <class T>
T most(T a, T b) {
  return a > b ? a : b;
}

// Makes a layer to be laid over a tile. It is for no stamps, so its spare rows are left as they are.
inline void begin_empty(raster::Tile& layer, int left, int top, int width, int height) {
  layer.left = left, layer.top = top, layer.width = width, layer.height = height;
  std::memset(layer.row(0), 0, sizeof(Pixel) * raster::Tile::kStride * height);
}

inline Pixels premultiplied(raster::Color color) {
  const Pixels wide = widened(color);
  return times(larger(wide, repeat(Pixel{0xffff} << 48)), shuffled<kAllAlpha>(wide));
}

// Exact where a and b are equal, so that flat areas keep their colour.
inline Pixels mix(Pixels a, Pixels b, Pixels weight) {
  return plus(minus(a, times(a, weight)), times(b, weight));
}

inline Pixels bilinear(const Corners& around, Pixels weight_u, Pixels weight_v) {
  return mix(mix(around.top_left, around.top_right, weight_u),
             mix(around.bottom_left, around.bottom_right, weight_u), weight_v);
}

// Porter and Duff's "atop".
inline Pixels atop(Pixels wash, Pixels color) {
  return plus_clamped(minus(color, times(color, shuffled<kAllAlpha>(wash))),
                      times(shuffled<kAllAlpha>(color), wash));
}

// Porter and Duff's "over", or "plus" for light.
template <bool additive>
inline void blend(Pixel* onto, Pixels source) {
  Pixels behind = load(onto);
  if constexpr (!additive) behind = minus(behind, times(behind, shuffled<kAllAlpha>(source)));
  store(onto, plus_clamped(behind, source));
}

}  // namespace jounce::JOUNCE_LANES
