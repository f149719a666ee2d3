// The exact motion under a constant acceleration and linear drag.
#pragma once

#include <cstdint>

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

// Takes the particles [begin, end) through one step, 8 at a time. Bit i % 8 of dead[i / 8] tells who died.
using GlideAll = void(Glide glide, Track x, Track y, float* left, std::uint8_t* dead, int begin, int end);

}  // namespace jounce::particles

namespace jounce::portable {
particles::GlideAll glide_all;
}
namespace jounce::avx2 {
particles::GlideAll glide_all;
}
