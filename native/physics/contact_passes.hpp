// Runs the contact solver's passes over a world's contacts, district by district and colour by colour.
#pragma once

#include <atomic>
#include <vector>

#include "physics/contact_solver.hpp"
#include "physics/districts.hpp"

namespace jounce::physics {

// A pass that measures also flags impacts, and then sets World::any_closing.
class ContactPasses {
 public:
  explicit ContactPasses(World& world);

  // After the number of substeps has been chosen.
  void set_tempo();

  void measure_all();
  // Measures the batches that have been written since the last call, which the next three are about. If the
  // bodies have moved in this substep, the relaxing pass measures them again.
  void measure_changed(bool has_moved = false);
  bool any_changed() const { return any_changed_; }
  bool any_coupled_changed() const;
  void push_changed();

  // These two also call visit(district), before or after, on the core that has the district. Handing work to
  // other cores takes as long as moving a few hundred bodies.
  template <class Visit>
  void warm_start(const Visit& before) {
    before(kCommons);
    for_each_district(world_, world_.threads, [this, before](int district) {
      before(district);
      run(Pass::kWarmStart, district);
    });
    run(Pass::kWarmStart, kCommons);
  }
  template <class Visit>
  void push_all(const Visit& after) {
    for (int left = repeats(); left > 0; --left) {
      run(Pass::kPush, kCommons);
      for_each_district(world_, world_.threads, [this, after, left](int district) {
        run(Pass::kPush, district);
        if (left == 1) after(district);
      });
    }
    after(kCommons);
  }
  void relax(bool step_ends);

 private:
  struct alignas(64) Changed {
    std::vector<Slot> batches;
  };

  // visit(district) returns whether it has flagged any impact, as do the two `run`s.
  template <class Visit>
  void flag_in_districts(const Visit& visit);
  int repeats();
  bool run(Pass pass, int district);
  bool run(Pass pass, int district, Slot slot);

  World& world_;
  SolverInput input_{};
  decltype(&portable::solve_contacts) kernel_;
  std::vector<Changed> changed_;  // For each district.
  // These are written often, so they share no cache line with what other cores read.
  alignas(64) bool any_changed_ = false;
  std::atomic<bool> closing_ = false;
};

}  // namespace jounce::physics
