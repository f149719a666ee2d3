// A path to travel along at an even pace.
#pragma once

#include <span>
#include <vector>

#include "physics/math.hpp"

namespace jounce::engine {

using physics::Vec64;

struct Route {
  struct Place {
    Vec64 position;
    double heading;  // In degrees.
  };

  // The way from `start` to the first of `points`, and then through them all.
  static Route through(Place start, std::span<const Vec64> points);
  // Past either end, where an easing overshoots, it goes straight on.
  Place at(double fraction) const;

  std::vector<double> distances, xs, ys;  // Of each point.
  // The heading is constant along the middle of each stretch, and turns in between.
  std::vector<double> turns, headings;
  double first_turn = 0;  // From the first stretch to the heading at the start.
};

}  // namespace jounce::engine
