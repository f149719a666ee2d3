// The narrow phase: where two shapes touch, or will along an expected path.
//
// Any plane between two convex pieces keeps them from passing through each other. Of those planes, the one
// that the expected motion crosses last, or never, is chosen, so a near miss is not deflected.
#pragma once

#include "physics/manifold.hpp"
#include "physics/shape.hpp"

namespace jounce::physics {

// Shape b, in shape a's coordinates.
struct Sweep {
  Vec offset, turn;
  Move travel;
  float margin;
};

}  // namespace jounce::physics

namespace jounce::portable {
void collide(const physics::Shape& a, const physics::Shape& b, const physics::Sweep&, physics::Manifold&);
}
namespace jounce::avx2 {
void collide(const physics::Shape& a, const physics::Shape& b, const physics::Sweep&, physics::Manifold&);
}
