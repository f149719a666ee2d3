// One step of liquid, and its working memory. Drops carry the velocities and a mesh finds their changes: the
// FLIP method.
#pragma once

#include "liquid/balance.hpp"
#include "liquid/pressure.hpp"
#include "liquid/settling.hpp"
#include "liquid/spacing.hpp"
#include "liquid/sweep.hpp"
#include "liquid/viscosity.hpp"

namespace jounce::liquid {

class Flow {
 public:
  // All but the last move of the drops, which waits until the bodies have made theirs.
  // The drops from the serial `first_new` on have been added since the last step.
  void begin(physics::World& world, std::vector<Drop>& drops, std::span<const Substance> substances,
             std::uint32_t first_new);
  void end(physics::World& world, std::span<Drop> drops, std::span<const Substance> substances);

  float cell_size() const { return cell_size_; }
  const Solids& solids() const { return solids_; }

 private:
  double substep_rate(const physics::World& world) const;
  void accelerate(const physics::World& world);
  void list_columns(std::span<const Drop> drops, std::span<const Substance> substances);
  void set_goals(const physics::World& world, std::span<Drop> drops);
  void push_bodies(physics::World& world);

  float cell_size_ = 1, time_ = 1;
  int substeps_ = 1;
  int splits_ = 1;  // How many times as short as the longest a substep must be.
  Balance before_;
  Solids solids_;
  Mesh mesh_;
  Parcels parcels_;
  Viscosity viscosity_;
  Settling settling_;
  Pressure pressure_;
  Sweep sweep_;
  Columns columns_;
  std::vector<Spacing> spacings_;
  std::vector<Vec> goals_;
};

}  // namespace jounce::liquid
