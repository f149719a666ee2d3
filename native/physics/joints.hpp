// Joints. Each is a few rows, made anew at every substep, which are solved together until they agree.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include "physics/math.hpp"

namespace jounce::physics {

struct World;

constexpr double kUnlimited = std::numeric_limits<double>::infinity();

enum class JointType : std::uint8_t { kHinge, kSlider, kWeld, kWheel, kRod, kRope, kSpring, kGrab };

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
  double breaking_force = kUnlimited;
  bool collide = false;
};

struct Joint {
  std::int64_t id = 0;  // 0 for a free slot.
  JointSettings settings;
  std::array<double, 6> impulses{};  // Of the last substep: three locks, the motor and the two limits.
  Twist<double> reaction{};          // The mean force and torque on `a` over the last step.
};

// A joint's rows during one substep.
struct JointRows {
  struct Line {
    Vec64 along;
    double lever_a, lever_b;
    double error;
  };
  struct Bounded {
    Line line;
    double mass, target, low, high;
    int impulse;  // Its index in Joint::impulses.
  };

  int joint, a, b;
  double mass_a, inertia_a, mass_b, inertia_b;
  Vec64 arm_a;
  int lock_count, bounded_count;
  Line locks[3];
  double inverse[3][3], softness[3];
  Bounded bounded[3];
  Line spring;
};

void link_joints(World& world);     // Lists the joints of the bodies that are awake.
void measure_joints(World& world);  // After the bodies have moved.
void warm_start_joints(World& world);
void solve_joints(World& world, bool push);
void finish_joints(World& world);  // Reports those that have broken in this step, and removes them.

}  // namespace jounce::physics
