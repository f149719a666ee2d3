#include "engine/route.hpp"

namespace jounce::engine {
namespace {

constexpr double kCorner = 12;  // In px: a body starts to turn this far before a corner.
// In px: points this close are one, so that rounding adds no stretch with a heading of its own.
constexpr double kSame = 1e-3;

double interpolate(double at, const std::vector<double>& places, const std::vector<double>& values) {
  const auto next = static_cast<std::size_t>(std::ranges::upper_bound(places, at) - places.begin());
  if (next == 0 || next == places.size()) return next == 0 ? values.front() : values.back();
  const double slope = (values[next] - values[next - 1]) / (places[next] - places[next - 1]);
  return slope * (at - places[next - 1]) + values[next - 1];
}

}  // namespace

Route Route::through(Place start, std::span<const Vec64> points) {
  std::vector<Vec64> corners{start.position};
  for (const Vec64 point : points) {
    if (length(point - corners.back()) <= kSame) corners.pop_back();
    corners.push_back(point);
  }
  Route route{{0}, {corners[0].x}, {corners[0].y}, {}, {}};
  double heading = start.heading;
  for (std::size_t i = 1; i < corners.size(); ++i) {
    const Vec64 stretch = corners[i] - corners[i - 1];
    const double direction = elementary::atan2(stretch.y, stretch.x) / physics::kRadian;
    heading = direction + 360 * std::nearbyint((heading - direction) / 360);
    const double begins = route.distances.back();
    const double margin = std::min(length(stretch) / 2, kCorner);
    route.distances.push_back(begins + length(stretch));
    route.xs.push_back(corners[i].x);
    route.ys.push_back(corners[i].y);
    for (const double turn : {begins + margin, std::max(begins + margin, route.distances.back() - margin)}) {
      route.turns.push_back(turn);
      route.headings.push_back(heading);
    }
  }
  if (route.turns.empty()) {
    route.turns.push_back(0);
    route.headings.push_back(heading);
  }
  route.first_turn = start.heading - route.headings[0];
  return route;
}

Route::Place Route::at(double fraction) const {
  const double distance = std::clamp(fraction, 0.0, 1.0) * distances.back();
  const Vec64 position{interpolate(distance, distances, xs), interpolate(distance, distances, ys)};
  const double heading = interpolate(distance, turns, headings);
  const double beyond = fraction * distances.back() - distance;
  const double unturned = fraction < 1 ? std::max(0.0, 1 - distance / (2 * kCorner)) : 0;
  return {position + physics::turn_of_degrees(heading) * beyond, heading + first_turn * unturned};
}

}  // namespace jounce::engine
