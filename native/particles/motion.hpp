// Moves particles through the air, and off what they hit.
#pragma once

#include "particles/glide.hpp"
#include "particles/swarm.hpp"
#include "physics/world.hpp"

namespace jounce::particles {

// The motion of one swarm over the last `steps`, which are at most 1.
class Motion {
 public:
  Motion(Swarm& swarm, const physics::World& world, float steps);

  // Whether all its particles can be moved in vector lanes.
  bool only_glides() const;

  void move(int i) const;
  // `begin` is a multiple of 8, and `steps` was 1. Bit i % 8 of dead[i / 8] tells who died.
  void move_run(int begin, int end, std::uint8_t* dead) const;

 private:
  Point blown(Point position, Point velocity, float seconds) const;

  Swarm& swarm_;
  const physics::World& world_;
  float steps_;
  Glide glide_;
  Point weight_;
};

}  // namespace jounce::particles
