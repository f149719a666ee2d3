// What is drawn to show how a body moves and why: trails and arrows.
#pragma once

#include "engine/lines.hpp"

namespace jounce::engine {

enum class Quantity : std::uint8_t { kPath, kVelocity, kAcceleration, kForces };

struct Mark {
  Id id, body;
  Quantity quantity;
  double scale;  // The px of an arrow for each unit of its quantity, or the steps that a trail lasts.
  double width;
  bool is_in_front;
  std::vector<particles::Color> colors;  // One, or one for each physics::LoadKind.
  std::vector<Vec64> path;               // Of a trail: the centre of mass after each step, the latest last.
};

struct Marks {
  Roster<Mark> marks;

  // In place of any with its id, whose path it takes over.
  void put(const Cast& cast, Mark mark);
  // A mark, or all those of a body.
  void remove(Id id);
  void after_step(const Cast& cast);
  bool is_at_rest() const;
  // Adds their strokes at the fraction `lag` of a step before now. Each keeps its id and number of points.
  void draw(const Cast& cast, double lag, std::vector<Stroke>& strokes) const;
};

}  // namespace jounce::engine
