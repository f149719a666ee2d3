// Lines that are drawn but are not solid: guides, and the shapes of rods, ropes, springs and grabs.
#pragma once

#include "engine/cast.hpp"
#include "particles/swarm.hpp"

namespace jounce::engine {

struct Stroke {
  Id id;                      // A guide's or a joint's.
  std::vector<Vec64> points;  // A joint's are found as it is drawn.
  particles::Color color;
  double width;
  bool is_dotted, is_in_front;
};

// Those that show, with their points at the fraction `lag` of a step before now.
std::vector<Stroke> draw_lines(const Cast& cast, const Roster<Stroke>& strokes, double lag);

}  // namespace jounce::engine
