// One end of a joint of a soft body: a patch of a soft body, or else a guest.
#pragma once

#include <optional>

#include "soft/company.hpp"
#include "soft/patch.hpp"

namespace jounce::soft {

using Twist = physics::Twist<double>;

// Its velocities are those of the anchor, and its impulses act there.
class Hook {
 public:
  // The anchor and its bend are as the joint's settings have them.
  Hook(Company& company, int slot, Vec64 anchor, Vec64 bend);

  int slot;
  Flesh* flesh;

  void begin_substep(const World& world, Company& company);
  // Returns the move that takes the world's body to where its anchor and its angle are this hook's.
  Twist locate(const World& world, const Company& company);
  // The arm from that body's centre to the anchor.
  Vec64 arm{};

  Twist velocity(const Company& company) const;
  Twist response(const Company& company, const Twist& impulse) const;
  void push(Company& company, const Twist& impulse) const;

 private:
  Twist twist_of(Patch::Fit rate) const;
  Patch::Fit impulse_of(const Twist& impulse) const;

  std::optional<Patch> patch_;
  Vec64 bent_anchor_;
  int guest_ = kNone;
  Vec turning_{};  // The patch's rate of turning is the dot product of this and the rate of its fit's turn.
};

}  // namespace jounce::soft
