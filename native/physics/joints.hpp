// Joints, and the lines along which each type holds its bodies.
#pragma once

#include <array>
#include <cstdint>

#include "physics/line.hpp"

namespace jounce::physics {

struct World;

enum class JointType : std::uint8_t {
  kHinge,
  kSlider,
  kWeld,
  kWheel,
  kRod,
  kRope,
  kSpring,
  kGrab,
  kGear,
  kRack,
  kPulley
};

// Body `a` moves relative to body `b`, which may be body 0, the scene itself. Angles are in radians.
struct JointSettings {
  JointType type = JointType::kHinge;
  int a = 0, b = 0;
  Vec64 anchor_a{}, anchor_b{};  // From each art's origin, before the body is turned and scaled.
  Vec64 axis{1, 0};              // In b.
  double rest_angle = 0, length = 0;
  double lower = -kUnlimited, upper = kUnlimited;
  double motor_speed = 0, motor_strength = 0;
  double frequency = 0, damping = 0;
  double stiffness = 0;  // In place of the frequency: a force for each px, or a torque for each radian.
  double friction = 0;   // A hinge's, as a torque.
  double ratchet = 0;    // The angle between its teeth, with the sign of the way that it can turn.
  double ratio = 0;      // Of a gear or a pulley; or a pinion's radius, which is negative under its rack.
  std::array<Vec64, 2> pulleys{};  // In the scene.
  double breaking_force = kUnlimited;
  bool collide = false;
  bool motor_adapts = false;     // Its strength grows with the mass of its mechanism.
  bool is_soft = false;          // One of its bodies is, so a Partner solves it.
  std::array<Vec64, 2> bends{};  // How far a soft body has carried each anchor, in the anchor's axes.

  int other(int body) const { return body == a ? b : a; }
  // Springs and grabs only pull. All others make their bodies part of a mechanism. A Partner's do neither.
  bool pulls() const { return (type == JointType::kSpring || type == JointType::kGrab) && !is_soft; }
  bool is_rigid() const { return !pulls() && !is_soft; }
};

// The ways in which a joint can hold.
enum Hold : std::uint8_t {
  kFirstLock,
  kSecondLock,
  kThirdLock,
  kLowerLimit,
  kUpperLimit,
  kMotor,
  kFriction,
  kSuspension
};
constexpr std::array kAllHolds{kFirstLock,  kSecondLock, kThirdLock, kLowerLimit,
                               kUpperLimit, kMotor,      kFriction,  kSuspension};

inline bool is_limit(Hold hold) { return hold == kLowerLimit || hold == kUpperLimit; }
// It holds a speed, and only so strongly.
inline bool is_drive(Hold hold) { return hold == kMotor || hold == kFriction; }

// What a joint gave in the last substep, in each way that it holds.
struct JointLoad {
  std::array<double, kAllHolds.size()> impulses{};
  std::array<double, kAllHolds.size()> elastic{};  // The part of each that its strain gives at rest.
  bool stalled = false;                            // Its motor gave all that it could.

  void let_go(Hold hold) { impulses[hold] = elastic[hold] = 0; }
  // For a substep that is this many times as long.
  void scale(double factor) {
    for (double& impulse : impulses) impulse *= factor;
    for (double& impulse : elastic) impulse *= factor;
  }
};

struct Joint {
  std::int64_t id = 0;  // 0 for a free slot.
  JointSettings settings;
  JointLoad load{};
  Twist<double> reaction{};         // The mean force and torque on `a` over the last step.
  std::int64_t reaction_step = -1;  // The step count for which that was summed.
  double grip_strength = 0;         // Of a grab on a soft body: the most force that it gives along x, or y.

  void add_reaction(const World& world, const Twist<double>& impulse);
  // Whether it has given more than it can in this step, with this impulse.
  bool is_overloaded(const World& world, Vec64 impulse = {}) const;
};

// A line, and how far a is along it from where the joint wants it.
struct Strain {
  Line line;
  double error;
};

// Where a joint's anchors are at one moment.
class Anchors {
 public:
  Anchors(const World& world, const JointSettings& settings);
  // The same once the two bodies have moved on.
  Anchors moved(const Twist<double>& a, const Twist<double>& b) const;
  // About the largest angle by which an arm, a rail or a rod has turned by then.
  double turn_to(const Anchors& later) const;

  bool has(Hold hold) const;
  // A limit's line points away from it, so its error is the room that is left.
  Strain strain(Hold hold) const;

  // Both levers end at a's anchor, so that the joint keeps angular momentum.
  Strain sliding(Vec64 along) const;
  Strain pinned(Vec64 along) const;
  Strain stretched() const;

  // The force and the torque about a's anchor that a unit impulse along the line stands for.
  Twist<double> wrench(const Line& line) const {
    return {line.along, line.lever_a - cross(arm_a, line.along)};
  }

  Vec64 arm_a, arm_b;  // From each centre of mass.
  Vec64 gap;           // From b's anchor to a's.

 private:
  Strain travel() const;
  Strain reeled() const;
  // The same, for a hinge, as the nearest tooth of its ratchet leaves it.
  double limit(double set, double side) const;

  const JointSettings* settings_;
  Vec64 axis_;
  double angle_;
  double angle_b_;  // Of b alone.
  Vec64 from_pulley_a_, from_pulley_b_;
};

// The frequency of a spring in rad/s, held to what a substep of this length can follow. Only one that is
// given by its stiffness needs the mass or the inertia that it moves.
double pulsatance(const JointSettings& settings, double time, double mass = 0);

}  // namespace jounce::physics
