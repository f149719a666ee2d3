// The joints of soft bodies. A patch of nodes stands in for the body, so every type holds as it does on a
// rigid one. As with contacts, their directions stay for all the slices of a substep.
#pragma once

#include <optional>

#include "soft/company.hpp"
#include "soft/patch.hpp"

namespace jounce::soft {

class Ties {
 public:
  // Once for a step.
  void list(const World& world, Company& company);
  void prepare(const World& world, Company& company, float time);
  void warm_start(Company& company);
  void solve(Company& company);
  // Keeps the loads in the world's joints.
  void finish(World& world) const;

 private:
  using Twist = physics::Twist<double>;

  struct End {
    int slot;
    Flesh* flesh;
    std::optional<Patch> patch;
    int guest = kNone;
    Vec64 offset{};  // From the patch's centre to that about which the joint's levers are taken.
    Twist moved{};   // What takes the world's body to that centre, and to the patch's angle.
    double inverse_mass = 0, inverse_inertia = 0;

    void prepare(const World& world, Company& company, Vec64 bend);
    Twist velocity(const Company& company) const;
    Twist response(const Twist& impulse) const {
      return {impulse.linear * inverse_mass, impulse.angular * inverse_inertia};
    }
    void push(Company& company, const Twist& impulse) const;
  };

  // One way in which a joint holds. It is rigid, unless it has a stiffness or a damper.
  struct Row {
    physics::Hold hold;
    physics::Line line;
    Twist wrench;  // As the joint reports a unit impulse.
    double error, mobility;
    double least, most;  // As forces.
    double impulse, total = 0;
    double speed = 0, stiffness = 0, damper = 0;
    bool is_soft = false;
  };

  struct Tie {
    int joint;
    End a, b;
    std::vector<Row> rows{};
  };

  void add_rows(const World& world, Tie& tie) const;
  double correction(const Row& row, double speed) const;

  std::vector<Tie> ties_;
  double time_ = 1;
};

}  // namespace jounce::soft
