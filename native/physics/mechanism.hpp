// One substep of a mechanism: bodies that joints connect, and the bodies that touch those.
//
// 1. Joints and contacts take away the speeds that they forbid. That can only lose energy.
// 2. The bodies are steered along the chords of their curved paths, which gives back what stage 1 took from
//    a smooth motion (as in SHAKE), and never more than that.
// 3. What has drifted apart or overlaps is moved back, with no change of velocity.
#pragma once

#include <vector>

#include "physics/assembly.hpp"
#include "physics/shifts.hpp"

namespace jounce::physics {

class Mechanism {
 public:
  // Changes the bodies' velocities, and notes each change in World::supports.
  void solve(World& world);
  // Makes the last solution final: the joints remember it, and the bodies get their corrections.
  void commit(World& world, Shifts& shifts) const;

  Assembly assembly;

 private:
  // A constraint of a joint.
  struct Holding {
    int constraint, joint;
    Hold hold;
    double error;
    double drift;  // The part of the error that is not elastic.
  };
  struct Touching {
    int constraint, pair, point;
    double overlap_speed;  // In px/s: how fast it should be moved out.
  };
  // A constraint that damps the sideways swing of a rod or rope, which is a Holding.
  struct Stay {
    int constraint, holding;
    double length, mass;
  };

  void add_joint(const World& world, int joint);
  void add_suspension(const World& world, int joint, const Strain& strain);
  void add_contacts(const World& world, int pair);
  void add_spin_dampers(const World& world);
  bool steady(const World& world, double margin);
  void solve_steadily(const World& world, bool update_friction);
  void follow_curves(const World& world);
  void list_bends(const World& world);
  bool aim_corrections(const World& world);
  Twist<double> velocity(const World& world, int body, int end) const;

  std::vector<Anchors> anchors_;
  std::vector<Holding> holdings_;
  std::vector<Touching> touchings_;
  std::vector<Stay> stays_;
  int first_spin_damper_ = 0;
  std::vector<double> twisting_;               // For each body: see `steady`.
  std::vector<double> bends_, arrivals_;       // For each constraint: see `follow_curves`.
  ConstraintSystem::Response steering_, taken_;
  std::vector<double> impulses_;               // For each constraint.
  std::vector<Twist<double>> velocities_;      // For each body: what it goes on with.
  std::vector<Twist<double>> corrections_;     // And how much faster it moves in this substep alone.
};

}  // namespace jounce::physics
