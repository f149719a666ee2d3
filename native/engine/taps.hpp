// Sources of liquid.
#pragma once

#include <span>

#include "engine/cast.hpp"
#include "liquid/pool.hpp"
#include "particles/swarm.hpp"

namespace jounce::engine {

using particles::Color;

// With a body, `offset` and `velocity` are in the body's axes, and `offset` is for a scale of 1.
struct Spout {
  Id liquid, body;
  Vec64 offset, velocity;
  double width;
  double delay, duration;
  Color color;
};

// The middle of a tap's opening, and the velocity with which liquid leaves it, in the scene's axes.
struct Mouth {
  Vec64 position, velocity;
};

// It gives rows of drops across its flow. They are a drop apart within a row, and at least that between rows.
struct Tap {
  Id id;  // 0 for an action's.
  Spout spout;
  double start;
  Vec64 last_position;  // Of its mouth, at the end of the last step.
  double owed = 0.5;    // The rows that have been due since the places last all had their turn.

  Mouth mouth(const Cast& cast) const;
  bool is_over(const Cast& cast) const;
  // The drops that were due in the last step, less those whose place a body or another drop has, and at most
  // `room` of them. Only their positions and velocities are set.
  std::vector<liquid::Drop> run(const Cast& cast, std::span<const liquid::Drop> others, double drop_size,
                                std::size_t room);
};

}  // namespace jounce::engine
