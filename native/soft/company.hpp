// All the bodies of a step, as the solver of soft bodies sees them.
#pragma once

#include <map>

#include "soft/flesh.hpp"

namespace jounce::soft {

// A rigid body that a soft one may push in this substep. It stands in for the world's own between slices.
struct Guest {
  int slot;
  Move velocity;
  float inverse_mass, inverse_inertia;
  Move unpushed;  // The velocity that it would have without them.
  Move gain{};    // What the world's own forces and constraints add to both in each slice.
  Move moved{};   // Since the substep began.
};

// The speed at which an error is mended, less a share of the speed that its row's impulse is holding back. So
// mending has only so much force, and rows that contradict each other cannot build any up.
template <class T>
T eased(T mending, T held_back) {
  constexpr T kShare = T(0.2);
  return mending - std::clamp(mending, -kShare * std::abs(held_back), kShare * std::abs(held_back));
}

class Company {
 public:
  std::vector<Flesh> fleshes;  // In the order of their slots.
  std::vector<Guest> guests;

  void load(const World& world, std::vector<Jelly>& jellies);
  // Null for a rigid body.
  Flesh* flesh(int slot) { return flesh_of_[slot]; }
  const Flesh* flesh(int slot) const { return flesh_of_[slot]; }

  // Makes a rigid body's rim, if it is not yet known, so that `surface` can be called on any thread.
  void meet(const World& world, int slot);
  // From `origin`, in the scene's axes.
  Surface surface(const World& world, int slot, Vec64 origin) const;

  // Returns its place among the guests.
  int invite(const World& world, int slot);
  void begin_substep(const World& world, int slices);
  // Gives the world's bodies what their guests were given.
  void dismiss(World& world);

 private:
  std::vector<Flesh*> flesh_of_;
  std::vector<const RigidRim*> rim_of_;
  std::vector<int> guest_of_;
  std::map<std::shared_ptr<const physics::Shape>, RigidRim> rims_;
};

}  // namespace jounce::soft
