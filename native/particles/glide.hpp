// The exact motion under a constant acceleration and linear drag.
#pragma once

namespace jounce::particles {

struct Glide {
  float kept;         // Of the velocity.
  float carried;      // Distance for each unit of velocity, and velocity for each unit of acceleration.
  float accelerated;  // Distance for each unit of acceleration.

  Glide(double drag, double seconds);

  template <class Real>
  void apply(Real& position, Real& velocity, Real acceleration) const {
    position += velocity * carried + acceleration * accelerated;
    velocity = velocity * kept + acceleration * carried;
  }
};

// One axis of a swarm.
struct Track {
  float *position, *velocity;
  float acceleration;
};

}  // namespace jounce::particles

// Takes the particles [begin, end) through one step, 8 at a time. Returns whether any may have died.
namespace jounce::portable {
bool glide_all(particles::Glide glide, particles::Track x, particles::Track y, float* left, int begin,
               int end);
}
namespace jounce::avx2 {
bool glide_all(particles::Glide glide, particles::Track x, particles::Track y, float* left, int begin,
               int end);
}
