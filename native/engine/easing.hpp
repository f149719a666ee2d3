// Easings: from the fraction of the time that has passed to the fraction of the way that is done.
#pragma once

#include <cstdint>
#include <variant>
#include <vector>

namespace jounce::engine {

// x'' + 2ζωx' + ω²x = 0, where ω is 2π times `frequency` and ζ is `damping`.
struct Oscillator {
  struct State {
    double offset, velocity;
  };

  double frequency, damping;

  State after(double seconds, State start) const;
};

enum class Family : std::uint8_t {
  kLinear,
  kSine,
  kQuad,
  kCubic,
  kQuart,
  kQuint,
  kExpo,
  kCirc,
  kBack,
  kElastic,
  kBounce
};

// One of Robert Penner's curves, which starts slowly, ends slowly, or both.
struct Penner {
  Family family;
  bool eases_in, eases_out;
};

// The control points of CSS's cubic-bezier().
struct Bezier {
  double x1, y1, x2, y2;
};

struct Spring {
  Oscillator oscillator;
  double seconds;  // That it takes to settle, which the fraction 1 stands for.
};

// A user's function, at each multiple of `spacing` and then at 1.
struct Sampled {
  double spacing;
  std::vector<double> values;
};

struct Easing {
  std::variant<Penner, Bezier, Spring, Sampled> curve;

  // 0 up to the fraction 0, and 1 from the fraction 1.
  double operator()(double fraction) const;
};

}  // namespace jounce::engine
