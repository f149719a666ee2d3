// Squash and stretch: blows flatten a body's picture, which springs back. Its motion knows nothing of this.
#pragma once

#include <span>

#include "engine/cast.hpp"
#include "engine/easing.hpp"

namespace jounce::engine {

// A strain (p, q) stands for the matrix [c + p, q; q, c - p] in the scene's axes, where c = √(1 + p² + q²).
// So any strain, and any sum or blend of strains, keeps the area.
struct Warp {
  Vec64 strain{};
  Vec64 shift{};  // Of the body's origin.
};

// The state of each body whose setting `squash` is not 0.
struct Squashes {
  struct Squash {
    Id id = 0;
    int slot = 0;
    Vec64 strain{}, rate{}, previous_strain{};
    Vec64 struck{}, base{};  // The directions of the two sides that stay in their places.
  };

  Roster<Squash> of_bodies;

  // After a body has been added or configured.
  void notice(const Cast& cast, const Actor& actor);
  void before_step(const Cast& cast);
  // A blow that pushes a body along the unit vector `direction`, as a wall does that it meets at `speed`
  // px/s. It shows in full at the end of the present step.
  void strike(const Cast& cast, Id body, Vec64 direction, double speed);
  void feel(const Cast& cast, std::span<const physics::Event> events);
  bool is_at_rest() const;
  // At the fraction `lag` of a step before now.
  Warp warp_of(const Cast& cast, Id body, double lag) const;
};

}  // namespace jounce::engine
