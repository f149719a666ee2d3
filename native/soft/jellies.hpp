// All the soft bodies of a world. A copy is a snapshot.
#pragma once

#include "base/workspace.hpp"
#include "physics/partner.hpp"
#include "soft/encounter.hpp"
#include "soft/jelly.hpp"

namespace jounce::soft {

class Solver;

class Jellies {
 public:
  // After a body has been added, or its shape or settings have changed.
  void notice(World& world, int slot);
  // Before any body is removed from the world.
  void remove(World& world, int slot);
  // After it has been read from an archive.
  void revive(World& world);
  // After a joint has been added.
  void bend_anchors(World& world, int joint) const;
  // For the world's next step. Null if nothing can move in it.
  physics::Partner* partner(World& world);

  // Each of these takes any slot. For a rigid body, nothing is added or changed, and the energy is 0.
  // At the fraction `lag` of a step before now.
  void add_bends(int slot, double lag, std::vector<Vec>& bends) const;
  Vec64 bent(int slot, Vec64 point) const;
  Vec64 unbent(int slot, Vec64 point) const;
  double inner_energy(const World& world, int slot) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(jellies_, encounters_);
  }

 private:
  void update(World& world, Jelly& jelly);

  std::vector<Jelly> jellies_;  // In the order of their slots.
  std::vector<Encounter> encounters_;
  Workspace<Solver> solver_;
};

}  // namespace jounce::soft
