// A tween's plan, and the pose that it gives at any time. Nothing here knows of a body.
#pragma once

#include <array>
#include <optional>

#include "engine/easing.hpp"
#include "engine/route.hpp"

namespace jounce::engine {

// In s: more than the rounding in a sum of times, so that a tween ends on the step it should.
constexpr double kEarly = 1e-9;

// The last four are those of the tint.
enum Channel : std::uint8_t { kX, kY, kAngle, kScale, kOpacity, kRed, kGreen, kBlue, kAlpha };
constexpr std::array kAllChannels{kX, kY, kAngle, kScale, kOpacity, kRed, kGreen, kBlue, kAlpha};

using Channels = unsigned;  // A bit for each.
constexpr Channels only(Channel channel) { return 1U << channel; }

struct Pose {
  std::array<double, kAllChannels.size()> values{};

  double& operator[](Channel channel) { return values[channel]; }
  double operator[](Channel channel) const { return values[channel]; }
  friend Pose operator+(Pose a, const Pose& b) {
    for (const Channel channel : kAllChannels) a[channel] += b[channel];
    return a;
  }
  friend Pose operator*(Pose a, double factor) {
    for (double& value : a.values) value *= factor;
    return a;
  }
  friend Pose operator-(const Pose& a, const Pose& b) { return a + b * -1; }
};

// One eased change, after a wait.
struct Leg {
  std::array<std::optional<double>, kAllChannels.size()> goal;
  std::vector<Vec64> path;
  bool orients = false;  // It turns the body along the path.
  double delay = 0, seconds = 0;
  Easing easing;
};

// A leg; or else, if it has parts, those one after another, all played `times` times.
struct Plan {
  Leg leg;
  std::vector<Plan> parts;
  double times = 1;
  bool alternates = false;

  double duration() const;
  Channels channels() const;
};

struct Sample {
  Pose pose;
  Pose rewound;  // The sum of the jumps back to the start that repeats have made so far.
};

// A plan that begins at a known pose, changing at known rates.
struct Track {
  static Track of(const Plan& plan, const Pose& start, const Pose& rates);
  Sample at(const Plan& plan, double time) const;

  Pose start, rates;
  Sample end;
  double duration = 0;
  std::optional<Route> route;
  std::vector<Track> parts;
  double lap = 0;  // The seconds that the parts take.
  Pose rewound_each_lap;
  // As one of the parts: when it begins, and how far those before it have rewound.
  double begins = 0;
  Pose rewound_before;
};

}  // namespace jounce::engine
