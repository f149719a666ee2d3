// Runs the contact solver's passes over a world's contacts, colour by colour and on its threads.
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
  // Measures the batches that have been written since the last call, which the next three are about.
  void measure_changed();
  bool any_changed() const { return !changed_.empty(); }
  bool any_coupled_changed() const;
  void push_changed();

  void warm_start() { run(Pass::kWarmStart); }
  void push_all();
  void relax(bool step_ends);

 private:
  int repeats();
  void run(Pass pass);
  bool run(Pass pass, Slot batch);

  World& world_;
  SolverInput input_{};
  std::vector<Slot> changed_;
  decltype(&portable::solve_contacts) kernel_;
};

}  // namespace jounce::physics
