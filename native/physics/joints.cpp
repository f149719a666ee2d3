#include "physics/joints.hpp"

#include "physics/world.hpp"

namespace jounce::physics {
namespace {

constexpr double kFastestSpring = 0.5;  // In radians for each substep. At 2 it would blow up.
constexpr double kShortestArm = 1;      // In px. How a shorter one turns hardly matters.
constexpr double kSlackShare = 0.9;     // Of its length. Nor does it for a rope whose ends are nearer.
// In radians. A pawl has dropped when it is so near to its tooth, so that the give under load loses no tooth.
constexpr double kPawlPlay = 2e-3;

Vec64 arm_of(const World& world, int body, Vec64 anchor) {
  const Shape& shape = *world.shapes[body];
  return rotate(widen(world.poses[body].turn), (anchor - shape.blueprint.centroid) * shape.scale);
}

}  // namespace

void Joint::add_reaction(const World& world, const Twist<double>& impulse) {
  if (std::exchange(reaction_step, world.steps) != world.steps) reaction = {};
  reaction += impulse * (1 / world.step_time);
}

bool Joint::is_overloaded(const World& world, Vec64 impulse) const {
  const Vec64 force =
      impulse * (1 / world.step_time) + (reaction_step == world.steps ? reaction.linear : Vec64{});
  return dot(force, force) > settings.breaking_force * settings.breaking_force;
}

Anchors::Anchors(const World& world, const JointSettings& settings)
    : arm_a(arm_of(world, settings.a, settings.anchor_a + settings.bends[0])),
      arm_b(arm_of(world, settings.b, settings.anchor_b + settings.bends[1])),
      gap(world.poses[settings.a].exact_centre() - world.poses[settings.b].exact_centre() + arm_a - arm_b),
      settings_(&settings),
      axis_(rotate(widen(world.poses[settings.b].turn), settings.axis)),
      angle_(world.radians(settings.a) - world.radians(settings.b) - settings.rest_angle),
      angle_b_(world.radians(settings.b)),
      from_pulley_a_(world.poses[settings.a].exact_centre() + arm_a - settings.pulleys[0]),
      from_pulley_b_(world.poses[settings.b].exact_centre() + arm_b - settings.pulleys[1]) {
  // An angle that is set may differ by whole turns, which these could not have made.
  if (settings.type == JointType::kWeld || settings.type == JointType::kSlider)
    angle_ -= 360 * kRadian * std::nearbyint(angle_ / (360 * kRadian));
}

Anchors Anchors::moved(const Twist<double>& a, const Twist<double>& b) const {
  const Vec64 turn_b = turn_of(b.angular);
  Anchors later = *this;
  later.arm_a = rotate(turn_of(a.angular), arm_a);
  later.arm_b = rotate(turn_b, arm_b);
  later.gap += (a.linear - b.linear) + (later.arm_a - arm_a) - (later.arm_b - arm_b);
  later.axis_ = rotate(turn_b, axis_);
  later.angle_ += a.angular - b.angular;
  later.angle_b_ += b.angular;
  later.from_pulley_a_ += a.linear + (later.arm_a - arm_a);
  later.from_pulley_b_ += b.linear + (later.arm_b - arm_b);
  return later;
}

double Anchors::turn_to(const Anchors& later) const {
  const auto turn = [](Vec64 from, Vec64 to) {
    return std::abs(cross(from, to)) / max(dot(from, from), kShortestArm * kShortestArm);
  };
  const double arms = max(turn(arm_a, later.arm_a), turn(arm_b, later.arm_b));
  if (settings_->type == JointType::kHinge || settings_->type == JointType::kWeld) return arms;
  if (settings_->type == JointType::kGear) return 0;
  if (settings_->type == JointType::kPulley)
    return max(arms,
               max(turn(from_pulley_a_, later.from_pulley_a_), turn(from_pulley_b_, later.from_pulley_b_)));
  const bool spans = settings_->type == JointType::kRod || settings_->type == JointType::kRope;
  const bool slack =
      dot(later.gap, later.gap) < kSlackShare * kSlackShare * settings_->length * settings_->length;
  return max(arms, !spans ? turn(axis_, later.axis_) : (slack ? 0 : turn(gap, later.gap)));
}

bool Anchors::has(Hold hold) const {
  using enum JointType;
  const JointType type = settings_->type;
  switch (hold) {
    case kFirstLock:
      return type != kRope && type != kPulley;
    case kSecondLock:
      return type == kHinge || type == kSlider || type == kWeld;
    case kThirdLock:
      return type == kWeld;
    case kLowerLimit:
      return settings_->lower > -kUnlimited || settings_->ratchet > 0;
    case kUpperLimit:
      return settings_->upper < kUnlimited || type == kRope || type == kPulley || settings_->ratchet < 0;
    case kMotor:
      return settings_->motor_strength > 0;
    case kFriction:
      return settings_->friction > 0;
    default:
      return type == kWheel || (type == kHinge && settings_->stiffness + settings_->frequency > 0);
  }
}

Strain Anchors::strain(Hold hold) const {
  using enum JointType;
  const JointType type = settings_->type;
  const Strain turned{kTurning, angle_};
  switch (hold) {
    case kFirstLock:
      if (type == kRod) return stretched();
      if (const double ratio = settings_->ratio; type == kGear) {
        return {{{}, ratio, -1}, ratio * (angle_ + angle_b_) + angle_b_};
      } else if (type == kRack) {
        const auto [line, slid] = sliding(axis_);
        return {{line.along, line.lever_a - ratio, line.lever_b - ratio}, slid - ratio * angle_};
      }
      return type == kHinge || type == kWeld ? pinned({1, 0}) : sliding(perp(axis_));
    case kSecondLock:
      return type == kSlider ? turned : pinned({0, 1});
    case kThirdLock:
      return turned;
    case kLowerLimit: {
      const Strain travelled = travel();
      return {travelled.line, travelled.error - limit(settings_->lower, 1)};
    }
    case kUpperLimit: {
      const Strain travelled = travel();
      return {-travelled.line,
              (type == kRope || type == kPulley ? 0 : limit(settings_->upper, -1)) - travelled.error};
    }
    case kMotor:
    case kFriction:
      return type == kSlider ? travel() : turned;
    default:
      return travel();
  }
}

Strain Anchors::sliding(Vec64 along) const {
  return {{along, cross(arm_a, along), cross(arm_b + gap, along)}, dot(along, gap)};
}

Strain Anchors::pinned(Vec64 along) const {
  return {{along, cross(arm_a, along), cross(arm_b, along)}, dot(along, gap)};
}

Strain Anchors::stretched() const {
  const Strain apart = pinned(direction(gap));
  return {apart.line, apart.error - settings_->length};
}

Strain Anchors::reeled() const {
  const Vec64 along_a = direction(from_pulley_a_), along_b = direction(from_pulley_b_) * -settings_->ratio;
  return {{along_a, cross(arm_a, along_a), cross(arm_b, along_b), along_b - along_a},
          length(from_pulley_a_) + settings_->ratio * length(from_pulley_b_) - settings_->length};
}

double Anchors::limit(double set, double side) const {
  const double pitch = settings_->ratchet * side;
  if (pitch <= 0) return set;
  return side * max(side * set, pitch * std::floor((side * angle_ + kPawlPlay) / pitch));
}

// What the limits bound.
Strain Anchors::travel() const {
  if (settings_->type == JointType::kHinge) return {kTurning, angle_};
  if (settings_->type == JointType::kPulley) return reeled();
  return settings_->type == JointType::kRope ? stretched() : sliding(axis_);
}

double pulsatance(const JointSettings& settings, double time, double mass) {
  const double wanted = settings.stiffness > 0 ? std::sqrt(settings.stiffness / mass)
                                               : 2 * std::numbers::pi * settings.frequency;
  return min(wanted, kFastestSpring / time);
}

}  // namespace jounce::physics
