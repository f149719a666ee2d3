// The few contact points that stand for all the places where two bodies may meet.
#pragma once

#include "physics/contact.hpp"

namespace jounce::physics {

// In the coordinates of the pair's body a.
struct Candidate {
  Feature<float> feature;
  Vec position, normal;
  float separation;
  float closing;  // How much of the separation the expected motion takes away.

  bool is_round() const { return feature.face_on_a + feature.face_on_b == 0; }
};

class Manifold {
 public:
  explicit Manifold(float margin) : margin_(margin) {}

  // Keeps a point unless it cannot come within the margin, or others would stop the bodies first.
  void add(const Candidate& candidate);
  // Puts the points in the order in which they can close, and drops the latest.
  void finish();

  int count = 0;
  Candidate points[2 * kMaxPoints];
  float depth = 0;   // The deepest overlap of two pieces, now.
  bool met = false;  // Two pieces overlap at some time on the path.

 private:
  bool is_redundant(const Candidate& candidate) const;
  float urgency(const Candidate& candidate) const;

  float margin_;
};

}  // namespace jounce::physics
