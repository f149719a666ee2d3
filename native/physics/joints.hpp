// Joints. Each is a few rows, made anew at every substep. The rows of joined bodies are solved as one system,
// so a long chain with a heavy weight does not stretch.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include "physics/math.hpp"
#include "physics/skyline.hpp"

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

constexpr int kMotorImpulse = 3, kLowerImpulse = 4, kUpperImpulse = 5;

struct Joint {
  std::int64_t id = 0;  // 0 for a free slot.
  JointSettings settings;
  std::array<double, 6> impulses{};  // Of the last substep: three locks, the motor and the two limits.
  Twist<double> reaction{};          // The mean force and torque on `a` over the last step.
};

// A direction in which a joint holds its bodies. `along` is zero if it is an angle.
struct JointLine {
  Vec64 along;
  double lever_a, lever_b;
  double error;

  bool is_angular() const { return along.x == 0 && along.y == 0; }
};

struct JointRow {
  enum Role : std::uint8_t { kLock, kLimit, kMotor };

  JointLine line;
  Role role;
  int impulse;  // Its index in Joint::impulses.
  double inverse_mass, softness;
  bool exact;  // It is part of the system that is solved at once.
};

// A joint during one substep.
struct JointRows {
  int joint, a, b;
  int component;                                // The same for all the joints that bodies connect.
  double mass_a, inertia_a, mass_b, inertia_b;  // Inverses.
  Vec64 arm_a, arm_b;
  int count;
  JointRow rows[4];
  JointLine springs[2];  // Zero when unused.
  // Its place in the system, or -1, and the earlier joints with which it shares a body.
  int first_row, first_neighbour, neighbours;

  std::span<JointRow> all() { return {rows, static_cast<std::size_t>(count)}; }
  // The change of speed along `i` that a unit impulse along `j` makes.
  double coupling(const JointLine& i, const JointLine& j) const {
    return (mass_a + mass_b) * dot(i.along, j.along) + inertia_a * i.lever_a * j.lever_a +
           inertia_b * i.lever_b * j.lever_b;
  }
};

struct JointSystem {
  std::vector<JointRows> joints;
  std::vector<int> neighbours;
  std::vector<double> unknowns, twisting;
  Skyline matrix;
};

// joint_rows.cpp
void list_rows(const World& world, Joint& joint, JointRows& rows);

// joint_system.cpp
void link_joints(World& world);     // Lists and orders the joints of the bodies that are awake.
void measure_joints(World& world);  // After the bodies have moved.

// joint_solver.cpp
void warm_start_joints(World& world);
void solve_joints(World& world, bool push);
void finish_joints(World& world);  // Reports those that have broken in this step, and removes them.

}  // namespace jounce::physics
