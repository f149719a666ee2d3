// The rows of each type of joint.
#include "physics/world.hpp"

namespace jounce::physics {
namespace {

Vec64 arm_of(const World& world, int body, Vec64 anchor) {
  const Shape& shape = *world.shapes[body];
  return rotate(widen(world.poses[body].turn), (anchor - shape.blueprint.centroid) * shape.scale);
}

}  // namespace

void list_rows(const World& world, Joint& joint, JointRows& rows) {
  const JointSettings& settings = joint.settings;
  const Pose &a = world.poses[rows.a], &b = world.poses[rows.b];
  const Vec64 arm_a = rows.arm_a = arm_of(world, rows.a, settings.anchor_a);
  const Vec64 arm_b = rows.arm_b = arm_of(world, rows.b, settings.anchor_b);
  const Vec64 gap = widen(a.base) - widen(b.base) + widen(a.offset) - widen(b.offset) + arm_a - arm_b;
  const Vec64 axis = rotate(widen(b.turn), settings.axis);
  // Both levers end at a's anchor, so that the joint keeps angular momentum.
  const auto linear = [&](Vec64 along, double rest = 0) {
    return JointLine{along, cross(arm_a, along), cross(arm_b + gap, along), dot(along, gap) - rest};
  };
  const auto pinned = [&](Vec64 along) {
    return JointLine{along, cross(arm_a, along), cross(arm_b, along), dot(along, gap)};
  };
  const JointLine angular{{}, 1, 1, world.radians(rows.a) - world.radians(rows.b) - settings.rest_angle};

  rows.count = 0;
  rows.springs[0] = rows.springs[1] = {};
  const auto add = [&](const JointLine& line, JointRow::Role role, int impulse) {
    rows.rows[rows.count++] = {line, role, impulse, 0, 0, false};
  };
  const auto lock = [&](std::initializer_list<JointLine> lines) {
    for (const JointLine& line : lines) add(line, JointRow::kLock, rows.count);
  };
  const auto drive = [&](const JointLine& line) {
    const double most = settings.motor_strength * world.substep_time;
    joint.impulses[kMotorImpulse] = std::clamp(joint.impulses[kMotorImpulse], -most, most);
    if (most > 0) add(line, JointRow::kMotor, kMotorImpulse);
  };
  // Only the nearer end can matter; two ends in one place are a lock.
  const auto limit = [&](const JointLine& line, double lower, double upper) {
    const bool low = line.error - lower <= upper - line.error;
    joint.impulses[low ? kUpperImpulse : kLowerImpulse] = 0;
    if (lower == -kUnlimited && upper == kUnlimited) return;
    const JointLine inward = low || lower == upper
                                 ? JointLine{line.along, line.lever_a, line.lever_b, line.error - lower}
                                 : JointLine{-line.along, -line.lever_a, -line.lever_b, upper - line.error};
    if (lower == upper) return add(inward, JointRow::kLock, 2);
    add(inward, JointRow::kLimit, low ? kLowerImpulse : kUpperImpulse);
  };

  switch (settings.type) {
    case JointType::kHinge:
      lock({pinned({1, 0}), pinned({0, 1})});
      limit(angular, settings.lower, settings.upper);
      return drive(angular);
    case JointType::kWeld:
      return lock({pinned({1, 0}), pinned({0, 1}), angular});
    case JointType::kSlider:
      lock({linear(perp(axis)), angular});
      limit(linear(axis), settings.lower, settings.upper);
      return drive(linear(axis));
    case JointType::kWheel:
      lock({linear(perp(axis))});
      rows.springs[0] = linear(axis);
      limit(linear(axis), settings.lower, settings.upper);
      return drive(angular);
    case JointType::kRod:
      return lock({linear(direction(gap), settings.length)});
    case JointType::kRope:
      return limit(linear(direction(gap)), -kUnlimited, settings.length);
    case JointType::kSpring:
      rows.springs[0] = linear(direction(gap), settings.length);
      return;
    case JointType::kGrab:
      rows.springs[0] = pinned({1, 0}), rows.springs[1] = pinned({0, 1});
      return;
  }
}

}  // namespace jounce::physics
