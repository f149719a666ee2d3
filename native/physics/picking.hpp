// Which body a hand takes hold of. People aim at a picture that is some frames old, and not exactly.
#pragma once

#include <optional>
#include <span>

#include "physics/world.hpp"

namespace jounce::physics {

// A body as it was shown.
struct Drawn {
  int body;
  Vec64 origin;
  double degrees;
  double scale;
};

struct Pick {
  int body;
  Vec64 local;      // The spot to hold, in the art's own axes and size, about its origin.
  double distance;  // From the point to that spot, as drawn. It is 0 for a body under the point.
};

// The front dynamic solid body under the point, or else the nearest within reach. It changes nothing.
std::optional<Pick> pick(const World& world, std::span<const Drawn> back_to_front, Vec64 point, double reach);

}  // namespace jounce::physics
