// The few contact points that stand for all the places where two bodies may meet.
#pragma once

#include "physics/contact.hpp"
#include "physics/shape.hpp"

namespace jounce::physics {

// Where on the two true outlines a point was found. One body has a vertex or a circle there.
struct Seed {
  bool vertex_on_a;
  int vertex_arc;  // The arc that starts at the vertex.
  int other_arc;   // An arc of the other body that is near it.
  int far_arc;     // For a circle beside an edge, the arc that starts where that edge ends; or else kNoArc.
};

// In the coordinates of the pair's body a.
struct Candidate {
  Feature<float> feature;
  Vec position, normal;
  float separation;
  float closing;  // How much of the separation the expected motion takes away.
  Seed seed;

  bool is_round() const { return feature.face_on_a + feature.face_on_b == 0; }
};

class Manifold {
 public:
  explicit Manifold(float margin) : margin_(margin) {}

  void restart(float margin) {
    margin_ = margin;
    count = 0;
  }
  // Keeps a point unless it cannot come within the margin, or others would stop the bodies first.
  void add(const Candidate& candidate);
  // The same for a point that is known not to be covered by others.
  void keep(const Candidate& candidate) {
    if (can_meet(candidate) && count < 2 * kMaxPoints) points[count++] = candidate;
  }
  // Puts the points in the order in which they can close, and drops the latest.
  void finish();

  int count = 0;
  Candidate points[2 * kMaxPoints];
  float depth = 0;   // The deepest overlap of two pieces, now.
  bool met = false;  // Two pieces overlap at some time on the path.

 private:
  bool can_meet(const Candidate& candidate) const {
    return candidate.separation - max(candidate.closing, 0.0f) <= margin_;
  }
  bool is_redundant(const Candidate& candidate) const;
  float urgency(const Candidate& candidate) const;

  float margin_;
};

}  // namespace jounce::physics
