// Runs the contact solver's passes over a world's contacts, district by district and colour by colour.
#pragma once

#include <vector>

#include "physics/contact_solver.hpp"
#include "physics/world.hpp"

namespace jounce::physics {

// A pass that measures also flags impacts, and then sets World::any_closing.
class ContactPasses {
 public:
  explicit ContactPasses(World& world);

  // After the number of substeps has been chosen.
  void set_tempo();

  void measure_all() { run(Pass::kMeasure); }
  // Measures the batches that have been written since the last call, which the next three are about. If the
  // bodies have moved in this substep, the relaxing pass measures them again.
  void measure_changed(bool has_moved = false);
  bool any_changed() const { return any_changed_; }
  bool any_coupled_changed() const;
  void push_changed();

  void warm_start() { run(Pass::kWarmStart); }
  void push_all();
  void relax(bool step_ends);

 private:
  struct alignas(64) Changed {
    std::vector<Slot> batches;
  };

  // visit(batches, those that have changed) returns whether it has flagged any impact.
  template <class Visit>
  void visit_districts(const Visit& visit);
  int repeats();
  void run(Pass pass);
  bool run(Pass pass, Batches& batches, Slot slot);

  World& world_;
  SolverInput input_{};
  std::vector<Changed> changed_;  // For each district.
  bool any_changed_ = false;
  decltype(&portable::solve_contacts) kernel_;
};

}  // namespace jounce::physics
