// Sorts the jointed bodies that are awake, and those that touch them, into mechanisms, and steps these.
#pragma once

#include <span>
#include <vector>

#include "physics/leads.hpp"
#include "physics/mechanism.hpp"

namespace jounce::physics {

// The contact solver cannot stop a heavy body in time through a light one. This has a mechanism do so for one
// step, wherever one of these pairs is about to pinch a body against something fixed, if few bodies are
// awake.
void mark_pinched(World& world, std::span<const int> pairs);

class Mechanisms {
 public:
  // Lists them again, and moves contacts to or from the contact solver. The result depends only on the state
  // of the world, so a copy of it goes on alike.
  void link(World& world);

  // The joints that have a body awake: all, and those that only pull.
  std::span<const int> joints() const { return joints_; }
  std::span<const int> springs() const { return springs_; }
  bool empty() const { return count_ == 0; }

  // Adds World::supports to the velocities, or takes them away again. Between the two, springs and the
  // contact solver see about the velocities that the mechanisms will leave.
  void lend_support(World& world) const;
  void withdraw_support(World& world) const;

  // Solves each mechanism, and lists the bodies that this takes off their paths.
  void solve(World& world, const Shifts& shifts, std::vector<int>& strays);
  void commit(World& world, Shifts& shifts) const;
  void set_leads(World& world, const Leads& leads) const;

 private:
  void list_joints(const World& world);
  void choose_bodies(World& world);
  void gather(World& world, int first, Assembly& assembly);

  std::vector<Mechanism> all_;  // The first `count_` are in use. The rest keep their memory.
  int count_ = 0;
  std::vector<int> chosen_, bodies_, joints_, springs_, released_;
  std::vector<bool> belongs_;  // For each body: it has been chosen.
};

}  // namespace jounce::physics
