// Keeps the list of encounters, and their touches, true for each substep.
#pragma once

#include "soft/company.hpp"
#include "soft/encounter.hpp"

namespace jounce::soft {

// Whether either of the two moves, or has been changed.
inline bool is_active(const World& world, const Encounter& encounter) {
  return world.motions[encounter.a].awake() || world.motions[encounter.b].awake() || encounter.is_stale;
}

class Lookout {
 public:
  // The encounters are in the order of their bodies. It wakes whatever may be touched.
  void look(World& world, Company& company, std::vector<Encounter>& encounters);

 private:
  struct Extent {
    Box box;
    int slot;
  };

  void list_pairs(const World& world, const Company& company);
  void renew(World& world, std::vector<Encounter>& encounters);
  void examine(const World& world, const Company& company, Encounter& encounter,
               std::vector<Touch>& scratch) const;

  std::vector<Extent> extents_;
  std::vector<std::pair<int, int>> pairs_;
  std::vector<Encounter> renewed_;
  std::vector<float> threats_;  // For each body: the greatest speed of its encounters.
  float outer_force_ = 0;       // When the step began: see glue.hpp.
  std::vector<int> due_;        // The encounters to examine.
  std::vector<std::vector<Touch>> scratches_;
};

}  // namespace jounce::soft
