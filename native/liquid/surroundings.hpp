// What the rest of the world means for liquid that sleeps or leaves.
#pragma once

#include <vector>

#include "liquid/drop.hpp"
#include "physics/world.hpp"

namespace jounce::liquid {

// Numbers that change with anything that could stir still liquid in the box. None, while a body there is
// awake.
std::vector<double> facts_about(const physics::World& world, const Box& box);

// The sides of the scene beyond which nothing sends a drop back.
class Exits {
 public:
  Exits(const physics::World& world, const Box& stage);

  bool is_gone(const Drop& drop) const {
    const Vec at = drop.position;
    if (!(max(std::abs(at.x), std::abs(at.y)) < kFarthest)) return true;
    return !kept_.contains({at, at}) && is_leaving({at, at}, drop.velocity);
  }

 private:
  bool is_leaving(const Box& box, Vec velocity) const;

  std::vector<Vec> ways_;  // Along the axes.
  Box kept_;
};

}  // namespace jounce::liquid
