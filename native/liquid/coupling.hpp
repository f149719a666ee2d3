// The bodies' part in the equations of pressure: J M⁻¹ Jᵀ, for the pressure's rows and the restraints' alike.
//
// Unknowns are impulses for each cell of area. Those of the restraints follow those of the pressure.
#pragma once

#include "liquid/laplacian.hpp"
#include "liquid/restraints.hpp"
#include "liquid/wetting.hpp"

namespace jounce::liquid {

class Coupling {
 public:
  // Marks the wet solids. In a step's first substep it reads their restraints too.
  void find(physics::World& world, const Mesh& mesh, const Parcels& parcels, Solids& solids, bool is_first);
  // Adds, for each node, the flow into the walls as they now move. It leaves out what J M⁻¹ Jᵀ will add.
  void add_flows(const Mesh& mesh, const Solids& solids, float time, std::span<float> flows) const;
  // Extends x by the restraints' last impulses. `known` holds the impulses at nodes that are not unknowns.
  void begin(const Laplacian& laplacian, std::span<const float> known, const Solids& solids, float time,
             std::vector<float>& x);

  // The right side of the equations, for the restraints that are now bounded.
  void add_right_side(std::span<float> b);
  void add_product(const float* x, float* product);
  void approximate(const float* b, float* x) const;
  // Bounds the restraints that pull too hard, and frees those that are needed. Returns whether that matters.
  bool revise(std::span<float> x, bool may_free);
  // Gives the solids their impulses.
  void finish(std::span<const float> x, Solids& solids);

 private:
  struct Push {
    int unknown, body;
    Move wrench;
  };

  // Into `changes_`: what the pressure, and the restraints that are free or those that are bounded, do to
  // bodies.
  void respond(const float* x, bool bounded);
  float speed(const Restraint& row) const {
    return dot(row.on_a, changes_[row.a]) + dot(row.on_b, changes_[row.b]);
  }
  // The speed that a row gives way by, for each unit of its unknown.
  float give(const Restraint& row) const;
  std::pair<float, float> bounds(int row, std::span<const float> x) const;
  void find_velocities(const float* x);

  std::vector<std::vector<Press>> presses_;  // For each of the mesh's movers.
  std::vector<int> movers_;
  std::vector<Restraint> restraints_;
  std::vector<Push> pushes_;
  std::vector<int> bodies_;                                      // All that any row names.
  std::vector<Move> mobilities_, velocities_, known_, changes_;  // For each body.
  std::vector<float> impulses_;  // What each restraint started from, or is bounded at.
  int first_row_ = 0;
  float area_ = 1, time_ = 1;
};

}  // namespace jounce::liquid
