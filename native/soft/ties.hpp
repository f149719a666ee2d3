// The joints of soft bodies. Every type holds its hooks along the same lines as it would hold rigid bodies.
#pragma once

#include "soft/hook.hpp"

namespace jounce::soft {

class Ties {
 public:
  // Once for a step.
  void list(const World& world, Company& company);
  void begin_substep(const World& world, Company& company, float time);
  // In each slice: it finds the lines anew, and gives the last impulses along them.
  void warm_start(const World& world, Company& company);
  void solve(Company& company);
  // Keeps the loads in the world's joints.
  void finish(World& world) const;

 private:
  // One way in which a joint holds. It is rigid, unless it is a spring.
  struct Row {
    physics::Hold hold;
    Twist on_a, on_b;  // A unit of impulse, as each hook takes it.
    Twist response_a, response_b;
    double error, mobility, unit;  // A unit of the error is so many px.
    double least, most;            // As impulses.
    double speed = 0, stiffness = 0, damper = 0;
    bool is_spring = false;
    double change = 0, heading = 0;  // Of its impulse: by the last correction, and by the whole last round.
  };

  struct Tie {
    int joint;
    Hook a, b;
    bool is_active = false;
    std::vector<Row> rows{};
    physics::JointLoad load{};  // For a slice.
    Twist given{};              // To a, in this substep.
  };

  void find_rows(const World& world, const Company& company, Tie& tie) const;
  static void give(Company& company, Tie& tie, const Twist& on_a, const Twist& on_b);
  void correct(Company& company, Tie& tie) const;
  // Adds this share of each row's heading.
  void press_on(Company& company, Tie& tie, double share) const;
  double wanted_impulse(const Row& row, double impulse, double speed) const;

  std::vector<Tie> ties_;
  double time_ = 1;
  double weight_ = 0;  // Of all the bodies that are awake.
};

}  // namespace jounce::soft
