// Bounces. Each happens at its true moment within the substep, so it turns at the surface and keeps its
// energy, and they are taken one at a time, so a blow passes along a row of balls. Only those that share a
// body and a moment are taken together, so that a symmetrical hit stays so.
#pragma once

#include <queue>
#include <tuple>
#include <vector>

#include "physics/blow.hpp"
#include "physics/shifts.hpp"

namespace jounce::physics {

// In px/s. A slower rebound is dropped, so that bodies come to rest.
float least_rebound(const World& world);
// In px. A bounce this early costs no energy; one that the solver got to first would lose it all.
float impact_slack(const World& world);

// A bounce within a substep is a change of velocity for all of it, and a shift for the part before.
class Impacts {
 public:
  Impacts(World& world, Shifts& shifts) : world_(world), shifts_(shifts) {}

  // Bounces and reports what the contact solver has flagged, and all that follows from that, in order of
  // time. Returns whether anything bounced, and if so lists the bodies that have in this substep.
  bool resolve(std::vector<int>& struck);
  // The contact solver takes velocities to last for the whole substep; this tells it where struck bodies will
  // be.
  void allow_for_bounces();
  void end_substep();

 private:
  struct Impact {
    float time;
    int pair, count_a, count_b;  // It is out of date when either body has bounced since.
    bool bounces;                // If not, it is only to be reported. Reports must not change the motion.

    // The queue gives the greatest first.
    bool operator<(const Impact& other) const {
      return std::tie(other.time, other.pair, bounces) < std::tie(time, pair, other.bounces);
    }
  };

  Vec fall(int body) const;
  Move velocity(int body, float time) const;
  Move moved(int body, float time) const;
  Placement<float> placement(const Pair& pair, float time) const;
  bool may_bounce(const Pair& pair) const;
  void predict_all(int body);
  void predict(int index, float after, bool bounces);
  bool take(const Impact& impact);
  float enlist(int index, float time, bool bounces);
  bool is_enlisted(int index) const;
  bool is_wedged(int body, const Pair& pair, Vec normal) const;
  bool enlist_alike(int body, int index, float time, float rebound);
  void enlist_company(float time, float rebound);
  void report(Pair& pair, std::span<const Blow::Point> points, float time);
  bool bounce(int index, float time, float restitution);

  World& world_;
  Shifts& shifts_;
  float slack_ = 0, least_rebound_ = 0;
  std::priority_queue<Impact> queue_;
  std::vector<int> counts_;  // Of each body's bounces in this substep.
  std::vector<int> struck_;
  // How many bodies this substep's costly bounces have moved: those with joints, and those beyond the free
  // ones.
  int effort_ = 0;
  Blow blow_;
};

}  // namespace jounce::physics
