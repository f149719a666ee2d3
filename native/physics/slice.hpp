// Takes a mechanism through a stretch of time that is short enough for its paths to be nearly straight.
//
// 1. Joints and contacts take away the speeds that they forbid. That can only lose energy.
// 2. The bodies are steered along the chords of their curved paths. That gives back what stage 1 took from a
//    smooth motion, as in SHAKE, and is held to about that much.
// 3. What has drifted apart or overlaps is moved back, with no change of velocity.
#pragma once

#include <vector>

#include "physics/assembly.hpp"

namespace jounce::physics {

// How far a mechanism has come within a substep. The rows follow the lists of its Assembly.
struct Progress {
  struct Mover {
    Twist<double> velocity;
    Twist<double> arriving;  // Its velocity before gravity was added.
    Twist<double> gliding;   // How much faster it moves all through the substep, to make up a bounce's shift.
    Twist<double> travelled;  // Since the substep began.
  };
  struct Point {
    Vec impulse;  // In the last slice.
    Vec total;
  };

  double elapsed = 0;
  std::vector<Mover> bodies;
  std::vector<JointLoad> loads;               // Each joint's, in the last slice.
  std::vector<Twist<double>> joint_impulses;  // On each joint's body a, in all.
  std::vector<Point> points;                  // Of all the pairs, in order.
};

class Slice {
 public:
  // Returns into how many slices this time should have been cut. Up to 1, it was short enough.
  double take(const World& world, Assembly& assembly, Progress& progress, double time);

 private:
  // A constraint of a joint.
  struct Holding {
    int constraint, joint;
    Hold hold;
    double error;
    double arrival = 0;          // See `arrivals_`.
    double drift = 0;            // The part of the error that is to be corrected.
    double overshoot_speed = 0;  // How fast the shift of a bounce would take it past a limit.
  };
  // The normal constraint of a contact point.
  struct Touching {
    int constraint, pair;
    Feature<float> feature;
    Placement<float> placement;
    double arrival;
    double overlap_speed;  // In px/s: how fast it should be moved out.
  };
  // A constraint that damps the sideways swing of a rod or rope.
  struct Stay {
    int constraint;
    int holding;  // The constraint that holds the length.
    double length, mass;
  };

  Progress::Mover mover(int body, int end) const;
  Twist<double> travel(int body, int end) const;
  const JointSettings& settings_of(int joint) const {
    return world_->joints[assembly_->joints[joint]].settings;
  }
  std::vector<Constraint>& constraints() const { return assembly_->system.constraints; }

  void add_joint(int index);
  void add_suspension(int index, const Strain& strain, const Progress::Mover& a, const Progress::Mover& b);
  void add_grip(Assembly::Grip grip);
  void add_contacts(int index);
  void add_rolling_resistance(int index, double pressure, const Progress::Mover& a, const Progress::Mover& b);
  void add_spin_dampers();
  bool steady(double margin);
  void solve_steadily(bool update_friction);
  void keep_solution();

  double steer();
  double list_bends();
  bool needs_correction() const;
  void correct();
  void finish();

  const World* world_ = nullptr;
  Assembly* assembly_ = nullptr;
  Progress* progress_ = nullptr;
  double time_ = 0;

  std::vector<Anchors> anchors_;
  std::vector<Holding> holdings_;
  std::vector<Touching> touchings_;
  std::vector<Stay> stays_;
  std::vector<std::pair<int, Vec64>> grips_;  // Each constraint of a grab, and its arm.
  int first_spin_damper_ = 0;
  // For each body:
  std::vector<double> twisting_;  // See `steady`.
  std::vector<double> pivots_;    // Its squared distance from a fixed hinge, about which it must turn.
  std::vector<Twist<double>> velocities_;   // What it goes on with.
  std::vector<Twist<double>> corrections_;  // How much faster it moves in this slice alone.
  // For each constraint:
  std::vector<double> impulses_;
  std::vector<double> arrivals_;  // The speed with which its bodies ran into it at the end of the last slice.
  std::vector<double> bends_;     // The speed that makes up for the bending of its path in this one.
  ConstraintSystem::Response steering_, taken_;
};

}  // namespace jounce::physics
