// Steps all the mechanisms, in turns with the contact solver.
#pragma once

#include <span>
#include <vector>

#include "physics/grouping.hpp"
#include "physics/leads.hpp"

namespace jounce::physics {

class Mechanisms {
 public:
  // Lists them again, and moves contacts to or from the contact solver. The result depends only on the state
  // of the world, so a copy of it goes on alike.
  void link(World& world);

  // The joints that have a body awake: all, and those that only pull.
  std::span<const int> joints() const { return joints_; }
  std::span<const int> springs() const { return springs_; }
  bool empty() const { return all_.empty(); }
  bool has_split_heap() const { return grouping_.has_split_heap(); }
  // Whether the contact solver pushes any jointed body.
  bool has_border() const { return !border_.empty(); }

  // Call it once, before the contact solver's first push of a substep. Later ones are for new contacts.
  void ease_border(World& world) const;
  // Adds World::supports to the velocities, or takes them away again. Between the two, springs and the
  // contact solver see about the velocities that the mechanisms will leave.
  void lend_support(World& world) const;
  void withdraw_support(World& world) const;

  // Solves each mechanism, and lists the bodies that this takes off their paths.
  void solve(World& world, const Shifts& shifts, std::vector<int>& strays);
  void commit(World& world, Shifts& shifts) const;
  // Before and after the contact solver relaxes: see Mechanism.
  void note_velocities(const World& world);
  void spread_changes(World& world);

  void set_leads(World& world, const Leads& leads) const;

 private:
  void list_joints(const World& world);
  void list_border(const World& world);

  Grouping grouping_;
  std::span<Mechanism> all_;
  std::vector<int> bodies_, joints_, springs_, released_;
  std::vector<int> border_;  // The pairs of jointed bodies that are left to the contact solver.
};

}  // namespace jounce::physics
