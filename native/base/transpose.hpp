// Moves four floats from each of eight places into lanes, and back. Include this only from *_lanes.cpp files.
#pragma once

#include <array>

#include "base/lanes.hpp"

namespace jounce::JOUNCE_LANES {

#if defined(JOUNCE_AVX2_PASS) || defined(JOUNCE_SSE2) || defined(JOUNCE_WASM)

namespace hardware {
#if defined(JOUNCE_AVX2_PASS)
inline void transpose(Register& a, Register& b, Register& c, Register& d) {
  const Register ab_low = _mm256_unpacklo_ps(a, b), ab_high = _mm256_unpackhi_ps(a, b);
  const Register cd_low = _mm256_unpacklo_ps(c, d), cd_high = _mm256_unpackhi_ps(c, d);
  a = _mm256_shuffle_ps(ab_low, cd_low, 0x44), b = _mm256_shuffle_ps(ab_low, cd_low, 0xee);
  c = _mm256_shuffle_ps(ab_high, cd_high, 0x44), d = _mm256_shuffle_ps(ab_high, cd_high, 0xee);
}
template <class Place>
inline Register load_rows(const Place& place, int lane) {
  return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(place(lane))),
                              _mm_loadu_ps(place(lane + 4)), 1);
}
template <class Place>
inline void store_rows(const Place& place, int lane, Register rows) {
  _mm_storeu_ps(place(lane), _mm256_castps256_ps128(rows));
  _mm_storeu_ps(place(lane + 4), _mm256_extractf128_ps(rows, 1));
}
#else
#if defined(JOUNCE_SSE2)
inline void transpose(Register& a, Register& b, Register& c, Register& d) { _MM_TRANSPOSE4_PS(a, b, c, d); }
#else
inline void transpose(Register& a, Register& b, Register& c, Register& d) {
  const Register ab_low = wasm_i32x4_shuffle(a, b, 0, 4, 1, 5);
  const Register ab_high = wasm_i32x4_shuffle(a, b, 2, 6, 3, 7);
  const Register cd_low = wasm_i32x4_shuffle(c, d, 0, 4, 1, 5);
  const Register cd_high = wasm_i32x4_shuffle(c, d, 2, 6, 3, 7);
  a = wasm_i64x2_shuffle(ab_low, cd_low, 0, 2);
  b = wasm_i64x2_shuffle(ab_low, cd_low, 1, 3);
  c = wasm_i64x2_shuffle(ab_high, cd_high, 0, 2);
  d = wasm_i64x2_shuffle(ab_high, cd_high, 1, 3);
}
#endif
template <class Place>
inline Register load_rows(const Place& place, int lane) {
  return load(place(lane));
}
template <class Place>
inline void store_rows(const Place& place, int lane, Register rows) {
  store(place(lane), rows);
}
#endif
}  // namespace hardware

// place(lane) points to that lane's four floats.
template <class F = F8, class Place>
inline std::array<F, 4> gather(const Place& place) {
  std::array<F, 4> columns;
  for (int i = 0; i < F::kParts; ++i) {
    auto a = hardware::load_rows(place, 4 * i), b = hardware::load_rows(place, 4 * i + 1);
    auto c = hardware::load_rows(place, 4 * i + 2), d = hardware::load_rows(place, 4 * i + 3);
    hardware::transpose(a, b, c, d);
    columns[0].part[i] = a, columns[1].part[i] = b, columns[2].part[i] = c, columns[3].part[i] = d;
  }
  return columns;
}

template <class F = F8, class Place>
inline void scatter(const Place& place, const std::array<F, 4>& columns) {
  for (int i = 0; i < F::kParts; ++i) {
    auto a = columns[0].part[i], b = columns[1].part[i], c = columns[2].part[i], d = columns[3].part[i];
    hardware::transpose(a, b, c, d);
    hardware::store_rows(place, 4 * i, a), hardware::store_rows(place, 4 * i + 1, b);
    hardware::store_rows(place, 4 * i + 2, c), hardware::store_rows(place, 4 * i + 3, d);
  }
}

#else

template <class F = F8, class Place>
inline std::array<F, 4> gather(const Place& place) {
  float table[4][F::kCount];
  for (int lane = 0; lane < F::kCount; ++lane) {
    for (int column = 0; column < 4; ++column) table[column][lane] = place(lane)[column];
  }
  return {F::load(table[0]), F::load(table[1]), F::load(table[2]), F::load(table[3])};
}

template <class F = F8, class Place>
inline void scatter(const Place& place, const std::array<F, 4>& columns) {
  float table[4][F::kCount];
  for (int column = 0; column < 4; ++column) columns[column].store(table[column]);
  for (int lane = 0; lane < F::kCount; ++lane) {
    for (int column = 0; column < 4; ++column) place(lane)[column] = table[column][lane];
  }
}

#endif

// Subtracts each lane's x and y from the two floats that place(lane) points to, in the order of the lanes.
template <class Place>
inline void subtract_pairs(const Place& place, F8 x, F8 y) {
#if defined(JOUNCE_WASM)  // Compilers pair the two subtractions for other targets, but not for this.
  const auto subtract = [&](int lane, v128_t two_pairs) {
    float* first = place(lane);
    wasm_v128_store64_lane(first, wasm_f32x4_sub(wasm_v128_load64_splat(first), two_pairs), 0);
    float* second = place(lane + 1);
    wasm_v128_store64_lane(second, wasm_f32x4_sub(wasm_v128_load64_splat(second), two_pairs), 1);
  };
  for (int i = 0; i < kRegisters; ++i) {
    subtract(4 * i, wasm_i32x4_shuffle(x.part[i], y.part[i], 0, 4, 1, 5));
    subtract(4 * i + 2, wasm_i32x4_shuffle(x.part[i], y.part[i], 2, 6, 3, 7));
  }
#else
  float rows[kLanes][4];
  scatter([&](int lane) { return rows[lane]; }, {x, y, x, y});
  for (int lane = 0; lane < kLanes; ++lane) {
    float* pair = place(lane);
    pair[0] -= rows[lane][0];
    pair[1] -= rows[lane][1];
  }
#endif
}

}  // namespace jounce::JOUNCE_LANES
