// Some of the world's bodies, with the joints and contacts between them, as one system of constraints.
#pragma once

#include <vector>

#include "physics/constraints.hpp"
#include "physics/world.hpp"

namespace jounce::physics {

class Assembly {
 public:
  struct Grip {
    int joint, body;  // The latter is a place in `bodies`.
    double mass;      // Of all that is joined to it.
  };

  static constexpr std::size_t kFewPairs = 48;  // With more, it takes dozens of tries to find which hold.

  bool is_heap() const { return pairs.size() > kFewPairs; }
  void clear() {
    bodies.clear();
    joints.clear();
    pairs.clear();
  }
  // Lists the body's rigid joints, and calls take(body) for their other ends. Once that has been done for all
  // the bodies, each joint is listed once.
  template <class Take>
  void follow_joints(const World& world, int body, const Take& take) {
    world.for_each_rigid_joint(body, [&](int joint, int other) {
      take(other);
      if (body < other || !world.motions[other].dynamic()) joints.push_back(joint);
    });
  }
  // Call it when the lists have been filled. It sorts them, so how they were found does not matter.
  void connect(const World& world);

  // The links of the system: one for each joint, one for each pair, and one from each body to the scene.
  static int joint_link(std::size_t joint) { return static_cast<int>(joint); }
  int pair_link(std::size_t pair) const { return static_cast<int>(joints.size() + pair); }
  int body_link(std::size_t body) const { return static_cast<int>(joints.size() + pairs.size() + body); }
  // Where a body stands in `bodies`, or ConstraintSystem::kFixed.
  int end_a(int link) const { return links_[link][0]; }
  int end_b(int link) const { return links_[link][1]; }

  // Each takes the velocities of the link's ends, and adds constraints that start from them.
  Constraint& add(int link, const Line& line, const Twist<double>& a, const Twist<double>& b);
  // A lock, a limit or a motor, as stiff and as strong as it should be over this time, with no memory yet.
  // One that can break gives just enough to do so, and lets the rest of a blow through.
  Constraint& add_hold(const World& world, std::size_t joint, Hold hold, const Line& line,
                       const Twist<double>& a, const Twist<double>& b, double time);
  // A contact point and then, if there is any, its friction. Returns the index of the first.
  int add_contact(const World& world, std::size_t pair, const Row<float>& row, const Twist<double>& a,
                  const Twist<double>& b);

  std::vector<int> bodies;  // All are dynamic. Any other body that a joint or pair has counts as fixed.
  std::vector<int> joints, pairs;
  std::vector<Grip> grips;  // From `connect`: the grabs on bodies that have rigid joints.
  ConstraintSystem system;

 private:
  double motor_strength(const World& world, const JointSettings& settings) const;

  std::vector<ConstraintSystem::Link> links_;
  double total_mass_ = 0, contact_mass_ = 0, sprung_mass_ = 0;
};

// The impulse, along the normal and the tangent, of the point that `add_contact` put at `first`.
Vec contact_impulse(const ConstraintSystem& system, int first);

}  // namespace jounce::physics
