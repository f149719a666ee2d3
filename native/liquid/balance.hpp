// The energy of the drops. After a hard blow, liquid that was squeezed between two steps springs back with
// more than it had, so each step's books are balanced.
#pragma once

#include "liquid/solids.hpp"

namespace jounce::liquid {

struct Balance {
  Balance(std::span<const Drop> drops, std::span<const Substance> substances, physics::Vec64 gravity);
  Balance() = default;

  // The kinetic energy of their motion among each other.
  double inner() const { return kinetic - 0.5 * dot(momentum, momentum) / mass; }
  // Slows that motion, by as much as they have gained since `before` and given to bodies.
  void repay(const Balance& before, const physics::World& world, const Solids& solids,
             std::span<Drop> drops) const;

  double mass = 0, kinetic = 0, potential = 0;
  physics::Vec64 momentum{};
};

}  // namespace jounce::liquid
