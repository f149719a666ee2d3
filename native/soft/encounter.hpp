// A soft body and another body, or itself, whose boxes overlap.
#pragma once

#include "soft/rim.hpp"

namespace jounce::soft {

// A point of one surface, and an edge of the other that it may meet. A point is its number if it is a's, and
// the complement of that if it is b's.
struct Candidate {
  int point, edge;
  bool starts_at_seam = false, ends_at_seam = false;  // Another tile carries the edge on: see tiles.hpp.
};

// A point that may be stopped in this substep.
struct Touch {
  int point, edge;
  float share;  // Of the way along the edge.
  float gap;
  Vec place;                // From a's base.
  Vec normal;               // Out of the edge.
  Vec force;                // On the point: along the normal, and along the edge.
  float approach = 0;       // When the substep began.
  bool is_pressed = false;  // At any time in it.
};

struct Encounter {
  int a = 0, b = 0;                     // a is soft, and the lower if both are.
  std::vector<Candidate> candidates{};  // Those of a point stand together, and points are in order.
  std::vector<Touch> touches{};         // Likewise.
  float slack = 0;                      // How far they may yet close before the candidates are found again.
  float speed = 0;                      // The fastest that any parts of them can be closing.
  Vec escape{};                         // While they are tangled: the way that a is pushed out.
  bool is_stale = true;                 // One has been changed.
  bool is_placed = true;                // They may overlap by any amount.
  bool is_suspect = false;              // They lay through each other when they were last checked.
  bool is_tangled = false;              // They slide through each other until they are clear.
  bool is_near = false;                 // They are too near to count as parted.
  bool is_touching = false;
  bool has_seams = false;  // Other tiles hide some of b.

  float force() const {
    float sum = 0;
    for (const Touch& touch : touches) sum += touch.force.x;
    return sum;
  }
};

}  // namespace jounce::soft
