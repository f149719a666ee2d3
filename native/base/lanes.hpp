// Eight floats at a time. Include this only from *_lanes.cpp files, which are compiled twice: into
// jounce::avx2, and into jounce::portable (two SSE2, NEON or WebAssembly registers, or plain floats). Every
// operation is exact IEEE arithmetic, so all builds give the same bits.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

#if defined(JOUNCE_AVX2_PASS)
#include <immintrin.h>
#define JOUNCE_LANES avx2
#else
#define JOUNCE_LANES portable
#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define JOUNCE_SSE2
#elif defined(__aarch64__) || defined(_M_ARM64)
#include <arm_neon.h>
#define JOUNCE_NEON
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define JOUNCE_WASM
#endif
#endif

// Inlines all that a kernel calls, so that its lanes stay in registers. With a sanitizer, that takes minutes.
#if defined(__GNUC__) && !defined(JOUNCE_SANITIZED)
#define JOUNCE_FLATTEN [[gnu::flatten]]
#define JOUNCE_INLINE [[gnu::always_inline]]  // For Clang, which flattens only direct calls.
#else
#define JOUNCE_FLATTEN
#define JOUNCE_INLINE
#endif

namespace jounce::JOUNCE_LANES {

// One hardware register, and the few operations from which the rest are made.
namespace hardware {
#if defined(JOUNCE_AVX2_PASS)
using Register = __m256;
constexpr int kWidth = 8;
inline Register splat(float a) { return _mm256_set1_ps(a); }
inline Register load(const float* from) { return _mm256_loadu_ps(from); }
inline void store(float* to, Register a) { _mm256_storeu_ps(to, a); }
inline Register add(Register a, Register b) { return _mm256_add_ps(a, b); }
inline Register subtract(Register a, Register b) { return _mm256_sub_ps(a, b); }
inline Register multiply(Register a, Register b) { return _mm256_mul_ps(a, b); }
inline Register divide(Register a, Register b) { return _mm256_div_ps(a, b); }
inline Register root(Register a) { return _mm256_sqrt_ps(a); }
inline Register smaller(Register a, Register b) { return _mm256_min_ps(a, b); }
inline Register larger(Register a, Register b) { return _mm256_max_ps(a, b); }
inline Register less(Register a, Register b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
inline Register both(Register a, Register b) { return _mm256_and_ps(a, b); }
inline Register either(Register a, Register b) { return _mm256_or_ps(a, b); }
inline Register choose(Register mask, Register a, Register b) { return _mm256_blendv_ps(b, a, mask); }
inline unsigned bits(Register mask) { return static_cast<unsigned>(_mm256_movemask_ps(mask)); }
#elif defined(JOUNCE_SSE2)
using Register = __m128;
constexpr int kWidth = 4;
inline Register splat(float a) { return _mm_set1_ps(a); }
inline Register load(const float* from) { return _mm_loadu_ps(from); }
inline void store(float* to, Register a) { _mm_storeu_ps(to, a); }
inline Register add(Register a, Register b) { return _mm_add_ps(a, b); }
inline Register subtract(Register a, Register b) { return _mm_sub_ps(a, b); }
inline Register multiply(Register a, Register b) { return _mm_mul_ps(a, b); }
inline Register divide(Register a, Register b) { return _mm_div_ps(a, b); }
inline Register root(Register a) { return _mm_sqrt_ps(a); }
inline Register smaller(Register a, Register b) { return _mm_min_ps(a, b); }
inline Register larger(Register a, Register b) { return _mm_max_ps(a, b); }
inline Register less(Register a, Register b) { return _mm_cmplt_ps(a, b); }
inline Register both(Register a, Register b) { return _mm_and_ps(a, b); }
inline Register either(Register a, Register b) { return _mm_or_ps(a, b); }
inline Register choose(Register mask, Register a, Register b) {
  return _mm_or_ps(_mm_and_ps(mask, a), _mm_andnot_ps(mask, b));
}
inline unsigned bits(Register mask) { return static_cast<unsigned>(_mm_movemask_ps(mask)); }
#elif defined(JOUNCE_NEON)
using Register = float32x4_t;
constexpr int kWidth = 4;
inline uint32x4_t raw(Register a) { return vreinterpretq_u32_f32(a); }
inline Register splat(float a) { return vdupq_n_f32(a); }
inline Register load(const float* from) { return vld1q_f32(from); }
inline void store(float* to, Register a) { vst1q_f32(to, a); }
inline Register add(Register a, Register b) { return vaddq_f32(a, b); }
inline Register subtract(Register a, Register b) { return vsubq_f32(a, b); }
inline Register multiply(Register a, Register b) { return vmulq_f32(a, b); }
inline Register divide(Register a, Register b) { return vdivq_f32(a, b); }
inline Register root(Register a) { return vsqrtq_f32(a); }
// Not vminq and vmaxq, which treat signed zeros differently from x86.
inline Register smaller(Register a, Register b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
inline Register larger(Register a, Register b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }
inline Register less(Register a, Register b) { return vreinterpretq_f32_u32(vcltq_f32(a, b)); }
inline Register both(Register a, Register b) { return vreinterpretq_f32_u32(vandq_u32(raw(a), raw(b))); }
inline Register either(Register a, Register b) { return vreinterpretq_f32_u32(vorrq_u32(raw(a), raw(b))); }
inline Register choose(Register mask, Register a, Register b) { return vbslq_f32(raw(mask), a, b); }
inline unsigned bits(Register mask) {
  const std::uint32_t weights[4] = {1, 2, 4, 8};
  return vaddvq_u32(vandq_u32(raw(mask), vld1q_u32(weights)));
}
#elif defined(JOUNCE_WASM)
using Register = v128_t;
constexpr int kWidth = 4;
inline Register splat(float a) { return wasm_f32x4_splat(a); }
inline Register load(const float* from) { return wasm_v128_load(from); }
inline void store(float* to, Register a) { wasm_v128_store(to, a); }
inline Register add(Register a, Register b) { return wasm_f32x4_add(a, b); }
inline Register subtract(Register a, Register b) { return wasm_f32x4_sub(a, b); }
inline Register multiply(Register a, Register b) { return wasm_f32x4_mul(a, b); }
inline Register divide(Register a, Register b) { return wasm_f32x4_div(a, b); }
inline Register root(Register a) { return wasm_f32x4_sqrt(a); }
// Of two that are equal, pmin and pmax give the first, and x86 the second.
inline Register smaller(Register a, Register b) { return wasm_f32x4_pmin(b, a); }
inline Register larger(Register a, Register b) { return wasm_f32x4_pmax(b, a); }
inline Register less(Register a, Register b) { return wasm_f32x4_lt(a, b); }
inline Register both(Register a, Register b) { return wasm_v128_and(a, b); }
inline Register either(Register a, Register b) { return wasm_v128_or(a, b); }
// Not bitselect, which the compiler cannot simplify when a or b is 0.
inline Register choose(Register mask, Register a, Register b) { return (a & mask) | (b & ~mask); }
inline unsigned bits(Register mask) { return wasm_i32x4_bitmask(mask); }
#else
using Register = float;
constexpr int kWidth = 1;
inline Register splat(float a) { return a; }
inline Register load(const float* from) { return *from; }
inline void store(float* to, Register a) { *to = a; }
inline Register add(Register a, Register b) { return a + b; }
inline Register subtract(Register a, Register b) { return a - b; }
inline Register multiply(Register a, Register b) { return a * b; }
inline Register divide(Register a, Register b) { return a / b; }
inline Register root(Register a) { return std::sqrt(a); }
inline Register smaller(Register a, Register b) { return a < b ? a : b; }
inline Register larger(Register a, Register b) { return a > b ? a : b; }
inline Register less(Register a, Register b) { return a < b ? 1.0f : 0.0f; }
inline Register both(Register a, Register b) { return a * b; }
inline Register either(Register a, Register b) { return larger(a, b); }
inline Register choose(Register mask, Register a, Register b) { return mask != 0 ? a : b; }
inline unsigned bits(Register mask) { return mask != 0 ? 1 : 0; }
#endif
}  // namespace hardware

constexpr int kLanes = 8;
constexpr int kRegisters = kLanes / hardware::kWidth;

// Room for eight floats, of which only the first register is its own. A copy must leave the rest alone, since
// those are lanes of something else.
template <int kUsed>
struct Registers {
  static_assert(kUsed == 1);
  hardware::Register part[kRegisters];

  Registers() = default;
  Registers(const Registers& other) { *this = other; }
  void operator=(const Registers& other) { part[0] = other.part[0]; }
};

template <>
struct Registers<kRegisters> {
  hardware::Register part[kRegisters];
};

// The floats of so many registers, or the results of comparing them.
template <int kUsed>
struct Lanes : Registers<kUsed> {
  static constexpr int kParts = kUsed, kCount = kUsed * hardware::kWidth;

  Lanes() = default;
  Lanes(float value) {  // Implicit, so that formulas read alike for one float and for many.
    for (int i = 0; i < kUsed; ++i) this->part[i] = hardware::splat(value);
  }
  static Lanes load(const float* from) {
    Lanes result;
    for (int i = 0; i < kUsed; ++i) result.part[i] = hardware::load(from + i * hardware::kWidth);
    return result;
  }
  void store(float* to) const {
    for (int i = 0; i < kUsed; ++i) hardware::store(to + i * hardware::kWidth, this->part[i]);
  }

  template <auto operation, class... Operands>
  static Lanes each(Operands... operands) {
    Lanes result;
    for (int i = 0; i < kUsed; ++i) result.part[i] = operation(operands.part[i]...);
    return result;
  }

  friend Lanes operator+(Lanes a, Lanes b) { return each<hardware::add>(a, b); }
  friend Lanes operator-(Lanes a, Lanes b) { return each<hardware::subtract>(a, b); }
  friend Lanes operator*(Lanes a, Lanes b) { return each<hardware::multiply>(a, b); }
  friend Lanes operator/(Lanes a, Lanes b) { return each<hardware::divide>(a, b); }
  friend Lanes operator-(Lanes a) { return Lanes(0.0f) - a; }
  friend Lanes operator<(Lanes a, Lanes b) { return each<hardware::less>(a, b); }
  friend Lanes operator>(Lanes a, Lanes b) { return b < a; }
  friend Lanes operator&(Lanes a, Lanes b) { return each<hardware::both>(a, b); }
  friend Lanes operator|(Lanes a, Lanes b) { return each<hardware::either>(a, b); }
  friend Lanes& operator+=(Lanes& a, Lanes b) { return a = a + b; }
  friend Lanes& operator-=(Lanes& a, Lanes b) { return a = a - b; }
  friend Lanes sqrt(Lanes a) { return each<hardware::root>(a); }
  friend Lanes min(Lanes a, Lanes b) { return each<hardware::smaller>(a, b); }
  friend Lanes max(Lanes a, Lanes b) { return each<hardware::larger>(a, b); }
  friend Lanes select(Lanes mask, Lanes when_true, Lanes when_false) {
    return each<hardware::choose>(mask, when_true, when_false);
  }
  // Bit i is set when lane i of a comparison is true.
  friend unsigned bits(Lanes mask) {
    unsigned result = 0;
    for (int i = 0; i < kUsed; ++i) result |= hardware::bits(mask.part[i]) << (i * hardware::kWidth);
    return result;
  }
};

using F8 = Lanes<kRegisters>;
// One register of the eight lanes, for a kernel that would otherwise run out of them. It is as large as an
// F8, so a record of these can be laid over some lanes of a record of those.
using Part = Lanes<1>;

// To the nearest whole number, for sizes below 2²².
template <int kUsed>
Lanes<kUsed> rounded(Lanes<kUsed> value) {
  constexpr float kCoarse = 3 << 22;  // Floats of this size have no fraction.
  return value + kCoarse - kCoarse;
}

// The reverse of `bits`. A lane's bit becomes its first binary place, and so decides which way it rounds.
inline Part mask_of(unsigned lanes) {
  static constexpr float kShifts[kLanes] = {0x1p-1f, 0x1p-2f, 0x1p-3f, 0x1p-4f,
                                            0x1p-5f, 0x1p-6f, 0x1p-7f, 0x1p-8f};
  const Part shifted = Part(static_cast<float>(lanes) + 0.5f) * Part::load(kShifts);
  return shifted < rounded(shifted);
}

// The greatest lane. The order of comparison is the same in every build, which matters for signed zeros.
inline float greatest(F8 lanes) {
#if defined(JOUNCE_AVX2_PASS)
  const __m128 four =
      _mm_max_ps(_mm256_castps256_ps128(lanes.part[0]), _mm256_extractf128_ps(lanes.part[0], 1));
  const __m128 two = _mm_max_ps(four, _mm_movehl_ps(four, four));
  return _mm_cvtss_f32(_mm_max_ss(two, _mm_movehdup_ps(two)));
#elif defined(JOUNCE_WASM)
  const v128_t four = hardware::larger(lanes.part[0], lanes.part[1]);
  const v128_t two = hardware::larger(four, wasm_i32x4_shuffle(four, four, 2, 3, 2, 3));
  return wasm_f32x4_extract_lane(hardware::larger(two, wasm_i32x4_shuffle(two, two, 1, 1, 3, 3)), 0);
#else
  float values[kLanes];
  lanes.store(values);
  for (int half = kLanes / 2; half > 0; half /= 2) {
    for (int i = 0; i < half; ++i) values[i] = values[i] > values[i + half] ? values[i] : values[i + half];
  }
  return values[0];
#endif
}

}  // namespace jounce::JOUNCE_LANES
