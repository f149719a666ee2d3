// From an encounter's candidates to its touches, where the surfaces now lie.
//
// A point is held off each edge or vertex that is nearer to it than their neighbours are. Behind one, it
// counts as inside only if it was held off there before, or if nothing else is nearer. So it keeps its side
// of a thin wall.
#pragma once

#include "soft/encounter.hpp"

namespace jounce::soft {

struct Measuring {
  const Surface &a, &b;  // One and the same, for a body that meets itself.
  float reach;           // Farther points are left out.
  float deepest;         // A point that is further in is let go.
  float skin;            // What is kept between them.
  Vec solid_side;        // Zero, unless b is solid from one side only.
};

// Each new touch takes the force of the old one that it stands for. `old` is left as scratch.
void measure(const Measuring& measuring, Encounter& encounter, std::vector<Touch>& old);

}  // namespace jounce::soft
