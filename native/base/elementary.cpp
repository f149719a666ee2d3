#include "base/elementary.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numbers>

namespace jounce::elementary {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
constexpr int kFractionBits = 52, kExponentBias = 1023;

// A number with more digits than a double has: head + tail.
struct Wide {
  double head, tail;
};

// These heads are cut off 40 bits after the point, so their sums and small multiples are exact.
constexpr Wide kLn2 = {0x1.62e42fefa2p-1, 0x1.9ef35793c7673p-41};
constexpr std::array<Wide, 9> kAtanOfEighths = {{
    {0, 0},
    {0x1.fd5ba9aacp-4, 0x1.7b6e32c89798ap-43},
    {0x1.f5b75f92c8p-3, 0x1.bac55b71e7bd8p-48},
    {0x1.6f61941e4cp-2, 0x1.ef08e71546424p-42},
    {0x1.dac6705618p-2, 0x1.da7b456fe445fp-41},
    {0x1.1e00babdeep-1, 0x1.eb3f36b906bc3p-41},
    {0x1.4978fa3268p-1, 0x1.ee12483350fe5p-41},
    {0x1.700a7c5784p-1, 0x1.8cf39e596d2a9p-43},
    {0x1.921fb54442p-1, 0x1.a308d313198a3p-42},
}};
constexpr Wide kEighthTurn = kAtanOfEighths[8];

// π/2 as a sum. The first three have at most 30 bits, so their multiples up to 2²³ are exact.
constexpr std::array<double, 4> kQuarterTurn = {0x1.921fb54p0, 0x1.10b46118p-30, 0x1.313198ap-61,
                                                0x1.701b839a25205p-92};
constexpr double kWidestAngle = 1e7;  // In radians. It must stay under 2²³ quarter turns.
constexpr double kNarrowestAngle =
    0x1p-27;  // In radians. Below it, the cosine rounds to 1 and the sine to x.

// The coefficients term(0), term(1), ... of a power series.
template <std::size_t count, class Term>
constexpr std::array<double, count> series(Term term) {
  std::array<double, count> coefficients{};
  for (std::size_t i = 0; i < count; ++i) coefficients[i] = term(static_cast<int>(i));
  return coefficients;
}

constexpr double factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }  // Exact up to 22.
constexpr double alternate(int i) { return i % 2 == 0 ? 1 : -1; }

// Taylor's series without their leading terms. Each stops where the rest is under a twentieth of an ulp.
// (x - sin x) / x³ and (cos x - 1 + x²/2) / x⁴ in x², for |x| up to π/4.
constexpr auto kSin = series<8>([](int i) { return alternate(i) / factorial(2 * i + 3); });
constexpr auto kCos = series<8>([](int i) { return alternate(i) / factorial(2 * i + 4); });
// (x - atan x) / x³ in x², for |x| up to 1/8.
constexpr auto kAtan = series<8>([](int i) { return alternate(i) / (2 * i + 3); });
// (exp x - 1 - x) / x² in x, for |x| up to ln(2)/2.
constexpr auto kExp = series<14>([](int i) { return 1 / factorial(i + 2); });
// (2 atanh x - 2x) / x³ in x², for |x| up to 0.172.
constexpr auto kAtanh = series<10>([](int i) { return 2.0 / (2 * i + 3); });

// Horner's rule on the even and the odd terms apart, so that the processor can overlap the two.
template <std::size_t count>
double polynomial(const std::array<double, count>& coefficients, double x) {
  static_assert(count % 2 == 0);
  const double square = x * x;
  double even = coefficients[count - 2], odd = coefficients[count - 1];
  for (std::size_t i = count - 2; i > 0; i -= 2) {
    even = even * square + coefficients[i - 2];
    odd = odd * square + coefficients[i - 1];
  }
  return even + odd * x;
}

// The nearest integer, for |x| under 2⁵¹: the sum has no bits left for a fraction.
double nearest(double x) { return (x + 0x1.8p52) - 0x1.8p52; }

// Dekker's sum: a - b and its rounding error. It needs |a| ≥ |b|, or a difference that is exact.
Wide difference(double a, double b) {
  const double head = a - b;
  return {head, (a - head) - b};
}

// For exponents from -1022 to 1023.
double power_of_two(int exponent) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + kExponentBias) << kFractionBits);
}

// For |angle| up to π/4. The tail enters through the first derivative.
CosSin cos_sin_near_zero(Wide angle) {
  const double x = angle.head, square = x * x;
  const Wide parabola = difference(1, square / 2);
  return {parabola.head + (square * square * polynomial(kCos, square) + (parabola.tail - x * angle.tail)),
          x + (angle.tail * parabola.head - x * square * polynomial(kSin, square))};
}

// exp(x) = 2^exponent × (1 + excess).
struct Exponential {
  int exponent;
  Wide excess;
};

// Cody and Waite's reduction by multiples of ln 2.
Exponential exponential(double x) {
  const double doublings = nearest(x * std::numbers::log2e);
  const Wide rest = difference(x - doublings * kLn2.head, doublings * kLn2.tail);
  const double curve = rest.head * rest.head * polynomial(kExp, rest.head);
  return {static_cast<int>(doublings), {rest.head, curve + rest.tail * (1 + rest.head)}};
}

// For a slope from 0 to 1, by atan(a) = atan(b) + atan((a - b) / (1 + ab)), where b is the eighth below a.
Wide atan_of_slope(double slope) {
  const int eighths = static_cast<int>(8 * slope);
  const double below = eighths / 8.0, x = (slope - below) / (1 + slope * below), square = x * x;
  const Wide known = kAtanOfEighths[eighths];
  return {known.head, x + (known.tail - x * square * polynomial(kAtan, square))};
}

}  // namespace

CosSin cos_sin(double radians) {
  if (std::abs(radians) < kNarrowestAngle) return {1, radians};
  if (!std::isfinite(radians)) return {kNaN, kNaN};
  constexpr double kTurn = 2 * std::numbers::pi;
  while (std::abs(radians) > kWidestAngle) radians -= kTurn * std::trunc(radians / kTurn);

  // Cody and Waite's reduction by quarter turns.
  const double quarters = nearest(radians * (2 / std::numbers::pi));
  const Wide coarse = difference(radians - quarters * kQuarterTurn[0], quarters * kQuarterTurn[1]);
  const Wide fine = difference(coarse.head, quarters * kQuarterTurn[2]);
  const CosSin rest = cos_sin_near_zero({fine.head, coarse.tail + fine.tail - quarters * kQuarterTurn[3]});

  // A table, since a branch on the quadrant is hard to predict.
  const std::array<double, 5> sines = {rest.sin, rest.cos, -rest.sin, -rest.cos, rest.sin};
  const int quadrant = static_cast<int>(quarters) & 3;
  return {sines[quadrant + 1], sines[quadrant]};
}

double cos(double radians) { return cos_sin(radians).cos; }

double sin(double radians) { return cos_sin(radians).sin; }

double tan(double radians) {
  const CosSin turn = cos_sin(radians);
  return turn.sin / turn.cos;
}

double atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) return kNaN;
  const double run = std::abs(x), rise = std::abs(y);
  const double shorter = std::min(run, rise), longer = std::max(run, rise);
  double slope = 0;
  if (shorter > 0) slope = shorter == longer ? 1 : shorter / longer;  // Both may be infinite.
  const Wide angle = atan_of_slope(slope);

  // The angle is measured from the nearest axis, forwards or backwards.
  const bool steep = rise > run, leftwards = std::signbit(x);
  const double axis = steep ? 2 : (leftwards ? 4 : 0);  // In eighths of a turn.
  const double way = steep == leftwards ? 1 : -1;
  const double head = axis * kEighthTurn.head + way * angle.head;
  const double tail = axis * kEighthTurn.tail + way * angle.tail;
  return std::copysign(head + tail, y);
}

double exp(double x) {
  if (std::isnan(x)) return kNaN;
  // At these bounds, the result has overflowed or vanished.
  const auto [exponent, excess] = exponential(std::clamp(x, -750.0, 710.0));
  const Wide line = difference(1, -excess.head);
  // Two factors, since one could be out of range when the result is not.
  const int half = exponent / 2;
  return (line.head + (line.tail + excess.tail)) * power_of_two(half) * power_of_two(exponent - half);
}

double expm1(double x) {
  if (x == 0) return x;
  if (!(std::abs(x) < 36)) return exp(x) - 1;  // Within this bound, `scale - 1` is exact.
  const auto [exponent, excess] = exponential(x);
  const double scale = power_of_two(exponent);
  const Wide line = difference(scale - 1, -scale * excess.head);
  return line.head + (line.tail + scale * excess.tail);
}

double log(double x) {
  if (x == 0) return -kInfinity;
  if (!(x > 0)) return kNaN;
  if (x == kInfinity) return x;

  // x = 2^exponent × (1 + excess), with the last factor between √½ and √2.
  const int lift = x < std::numeric_limits<double>::min() ? kFractionBits : 0;  // Makes a subnormal normal.
  const auto bits = std::bit_cast<std::uint64_t>(x * power_of_two(lift));
  int exponent = static_cast<int>(bits >> kFractionBits) - kExponentBias - lift;
  double factor = 1 + static_cast<double>(bits % (std::uint64_t{1} << kFractionBits)) * 0x1p-52;
  if (factor > std::numbers::sqrt2) {
    factor /= 2;
    ++exponent;
  }
  const double excess = factor - 1;

  // log(1 + e) = 2 atanh(r) for r = e / (2 + e), and 2r = e - re.
  const double ratio = excess / (2 + excess), square = ratio * ratio;
  const double curve = ratio * (excess - square * polynomial(kAtanh, square));
  const Wide line = difference(exponent * kLn2.head, -excess);
  return line.head + (line.tail + exponent * kLn2.tail - curve);
}

}  // namespace jounce::elementary
