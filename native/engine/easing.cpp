#include "engine/easing.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/elementary.hpp"

namespace jounce::engine {
namespace {

constexpr double kTau = 2 * std::numbers::pi;

double exponential(double t) { return elementary::exp(elementary::log(2) * 10 * (t - 1)); }

// A ball that keeps half its speed at each bounce, played backwards. Its first fall takes time 1.
double bounce(double t) {
  const double time = 2.75 * (1 - t);
  double apex = 0;
  double half_flight = 1;
  while (time > apex + half_flight) {
    apex += 1.5 * half_flight;
    half_flight /= 2;
  }
  return half_flight * half_flight - (time - apex) * (time - apex);
}

// The curve that starts slowly.
double ease_in(Family family, double t, bool is_half) {
  constexpr double kPull = 1.70158;  // Overshoots by a tenth. Half a curve needs 1.525 times as much.
  switch (family) {
    case Family::kLinear:
      return t;
    case Family::kSine:
      return 1 - elementary::cos(t * std::numbers::pi / 2);
    case Family::kQuad:
      return t * t;
    case Family::kCubic:
      return t * t * t;
    case Family::kQuart:
      return t * t * t * t;
    case Family::kQuint:
      return t * t * t * t * t;
    case Family::kExpo:
      return exponential(t);
    case Family::kCirc:
      return 1 - std::sqrt(1 - t * t);
    case Family::kBack:
      return t * t * (t + (is_half ? 1.525 * kPull : kPull) * (t - 1));
    case Family::kElastic:
      return exponential(t) * elementary::cos(kTau * (t - 1) / (is_half ? 0.45 : 0.3));
    case Family::kBounce:
      break;
  }
  return bounce(t);
}

double ease(const Penner& curve, double t) {
  if (!curve.eases_out) return ease_in(curve.family, t, false);
  if (!curve.eases_in) return 1 - ease_in(curve.family, 1 - t, false);
  return t < 0.5 ? ease_in(curve.family, 2 * t, true) / 2 : 1 - ease_in(curve.family, 2 - 2 * t, true) / 2;
}

double bezier(double first, double second, double s) {
  return 3 * s * (1 - s) * ((1 - s) * first + s * second) + s * s * s;
}

// Newton's method inside a shrinking bracket, which takes over where the curve is vertical.
double ease(const Bezier& curve, double x) {
  constexpr int kMostTries = 60;  // Enough for halving alone to reach a double's precision.
  const auto [x1, y1, x2, y2] = curve;
  double low = 0;
  double high = 1;
  double s = x;
  for (int tries = 0; tries < kMostTries; ++tries) {
    const double error = bezier(x1, x2, s) - x;
    if (std::abs(error) < 1e-15) break;
    (error > 0 ? high : low) = s;
    const double slope = 3 * ((1 - s) * (1 - s) * x1 + 2 * s * (1 - s) * (x2 - x1) + s * s * (1 - x2));
    const double guess = slope > 0 ? s - error / slope : low;
    s = low < guess && guess < high ? guess : (low + high) / 2;
  }
  return bezier(y1, y2, s);
}

double ease(const Spring& spring, double t) {
  return 1 - spring.oscillator.after(t * spring.seconds, {1, 0}).offset;
}

double ease(const Sampled& curve, double t) {
  const double before = std::min(std::floor(t / curve.spacing), static_cast<double>(curve.values.size()) - 2);
  const auto index = static_cast<std::size_t>(before);
  const double begins = before * curve.spacing;
  const double share = (t - begins) / std::min(curve.spacing, 1 - begins);
  return curve.values[index] + (curve.values[index + 1] - curve.values[index]) * share;
}

}  // namespace

Oscillator::State Oscillator::after(double seconds, State start) const {
  const double omega = kTau * frequency;
  const double decay = damping * omega;
  const double split = omega * std::sqrt(std::abs(1 - damping * damping));
  double even = 0;
  double odd = 0;
  if (damping > 1) {
    // The hyperbolic functions are written with the slower decay, since they would overflow alone.
    const double slow = elementary::exp(-omega * omega / (decay + split) * seconds);
    const double gap = -elementary::expm1(-2 * split * seconds);
    even = slow * (1 - gap / 2);
    odd = slow * gap / (2 * split);
  } else {
    const double envelope = elementary::exp(-decay * seconds);
    const auto [cos, sin] = elementary::cos_sin(split * seconds);
    even = envelope * cos;
    odd = envelope * (split != 0 ? sin / split : seconds);
  }
  return {even * start.offset + odd * (start.velocity + decay * start.offset),
          even * start.velocity - odd * (decay * start.velocity + omega * omega * start.offset)};
}

double Easing::operator()(double fraction) const {
  if (std::isnan(fraction)) return fraction;
  if (fraction <= 0 || fraction >= 1) return fraction <= 0 ? 0 : 1;
  return std::visit([&](const auto& each) { return ease(each, fraction); }, curve);
}

}  // namespace jounce::engine
