// One soft body. The world keeps its bulk, as a rigid body; this keeps how its nodes differ from that.
#pragma once

#include <algorithm>

#include "physics/world.hpp"
#include "soft/elasticity.hpp"

namespace jounce::soft {

using physics::World;

struct Jelly {
  int slot = 0;
  // In the art's own axes. Bends are at a scale of 1, and flutters are velocities less the bulk's.
  std::vector<Vec> bends, previous_bends, flutters;
  std::vector<Memory> memories;
  Move bulk_velocity{};  // When the flutters were taken.
  float stir = 0;        // How fast it has lately been changing shape, as a strain each second.
  float burden = 0;      // The sum of the forces that pressed on it in the last step, for each unit of mass.
  float caught_time = 0, undoing_time = 0;  // See knots.hpp.
  double caught_energy = 0;
  bool is_overstretched = false;  // In the last slice.

  // What follows from the world's body, and so is not saved.
  std::shared_ptr<const Tissue> tissue;
  Stuff stuff;
  double softness = 0, scale = 0;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(slot, bends, previous_bends, flutters, memories, bulk_velocity, stir, burden, caught_time,
            undoing_time, caught_energy, is_overstretched);
  }

  // From its centre of mass, at a scale of 1.
  Vec node(int index) const { return tissue->rest[index] + bends[index]; }
  bool is_being_undone() const { return undoing_time > 0; }
  double rate() const { return stuff.rate * (is_overstretched ? kOverstretchedRate : 1); }
  float largest_bend() const {
    float square = 0;
    for (const Vec bend : bends) square = max(square, dot(bend, bend));
    return std::sqrt(square) * static_cast<float>(scale);
  }
};

// In a list that is in the order of slots: where that of this slot is, or would be.
template <class Jellies>
auto place_in(Jellies& jellies, int slot) {
  return std::ranges::lower_bound(jellies, slot, {}, &Jelly::slot);
}

// Null for a rigid body.
inline const Jelly* find_in(std::span<const Jelly> jellies, int slot) {
  const auto found = place_in(jellies, slot);
  return found != jellies.end() && found->slot == slot ? &*found : nullptr;
}

}  // namespace jounce::soft
