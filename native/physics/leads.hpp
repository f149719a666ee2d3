// The velocity of a jointed body lags its pose by half a substep, so its energy would seem to rise and fall
// by the work of gravity and springs over that time. Body shows it with a lead that makes up for this.
#pragma once

#include <span>
#include <vector>

#include "physics/world.hpp"

namespace jounce::physics {

class Leads {
 public:
  // In a step's last substep: before gravity is added.
  void note_start(const World& world);

  // After it: sets World::leads for bodies that trade energy among themselves.
  void set(World& world, std::span<const int> bodies) const;

 private:
  struct Notes {
    Move start;
    std::int64_t step = kLongAgo;  // A body that woke later has none.
  };
  std::vector<Notes> notes_;
};

}  // namespace jounce::physics
