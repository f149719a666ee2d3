#include "physics/assembly.hpp"

#include "base/sort.hpp"

namespace jounce::physics {
namespace {

// In rad/s: how a joint's own two bodies would ring on it. Softer, and a light link gives under a heavy load.
constexpr double kJointPulsatance = 3e6;
// In masses of the load: that of the heaviest body, and a share of all the others. Softer, and a blow
// rebounds; stiffer, and it takes more tries to find which contacts hold.
constexpr double kContactStiffness = 300, kFrictionStiffness = 100, kShareOfOthers = 0.1;
// In a heap, contacts grow softer, down to this share of what the heaviest body would get.
constexpr double kSoftestHeap = 0.01;
constexpr double kLimitInHeap = 300;  // The stiffness of a hinge's limit there, in inertias of its bodies.
// In px/s: the most impulse, for that mass, that a contact remembers. It would give a blow back as a spring.
constexpr double kTopMemory = 250;
// A motor that adapts can give its mechanism this acceleration, in px/s², or this many times gravity.
constexpr double kMotorAcceleration = 1e5, kMotorWeights = 100;
// Friction that came this near to its bound is supposed to go on sliding.
constexpr double kSlidingShare = 0.9;
constexpr double kBreakingMargin = 1.01;  // At 1, rounding would decide whether it breaks.

double joined_mass(const World& world, int first) {
  std::vector<char> reached(world.bodies.size());
  double mass = 0;
  for (std::vector<int> pending{first}; !pending.empty();) {
    const int body = pending.back();
    pending.pop_back();
    if (!world.motions[body].dynamic() || std::exchange(reached[body], 1) != 0) continue;
    mass += world.bodies[body].mass;
    world.for_each_rigid_joint(body, [&](int, int other) { pending.push_back(other); });
  }
  return mass;
}

}  // namespace

void Assembly::connect(const World& world) {
  sort_numbers(bodies);
  sort_numbers(joints);
  sort_numbers(pairs);
  const auto number = [&](int body) {
    const auto found = std::ranges::lower_bound(bodies, body);
    return found != bodies.end() && *found == body ? static_cast<int>(found - bodies.begin())
                                                   : ConstraintSystem::kFixed;
  };
  links_.clear();
  for (const int joint : joints) {
    const JointSettings& settings = world.joints[joint].settings;
    links_.push_back({number(settings.a), number(settings.b)});
  }
  // A contact's normal points from a to b, so it is b that it pushes forwards.
  for (const int pair : pairs) links_.push_back({number(world.pairs[pair].b), number(world.pairs[pair].a)});
  const int count = static_cast<int>(bodies.size());
  for (int body = 0; body < count; ++body) links_.push_back({body, ConstraintSystem::kFixed});
  system.connect(count, links_);

  double heaviest = 0;
  total_mass_ = 0;
  grips.clear();
  for (int body = 0; body < count; ++body) {
    const Pose& pose = world.poses[bodies[body]];
    system.set_mass(body, pose.inverse_mass, pose.inverse_inertia);
    const double mass = 1 / double{pose.inverse_mass};
    heaviest = max(heaviest, mass);
    total_mass_ += mass;
    if (!world.motions[bodies[body]].jointed) continue;
    for (const int joint : world.joints_of[bodies[body]]) {
      if (world.joints[joint].settings.type == JointType::kGrab)
        grips.push_back({joint, body, joined_mass(world, bodies[body])});
    }
  }
  contact_mass_ = heaviest + kShareOfOthers * (total_mass_ - heaviest);
  const double ease = min(1.0, kFewPairs / static_cast<double>(pairs.size() + 1));
  sprung_mass_ = max(contact_mass_ * ease * ease * ease, kSoftestHeap * heaviest);
}

Constraint& Assembly::add(int link, const Line& line, const Twist<double>& a, const Twist<double>& b) {
  system.constraints.push_back({link, line, line.speed(a, b)});
  return system.constraints.back();
}

Constraint& Assembly::add_hold(const World& world, std::size_t joint, Hold hold, const Line& line,
                               const Twist<double>& a, const Twist<double>& b, double time) {
  Constraint& constraint = add(joint_link(joint), line, a, b);
  const Mobility ends = system.mobility(constraint.link);
  const double inverse_mass =
      line.is_angular() ? ends.coupling(line, line) : ends.inverse_mass_a + ends.inverse_mass_b;
  const double phase = kJointPulsatance * time;
  constraint.stiffness = inverse_mass > 0 ? phase * phase / inverse_mass : 0;
  const JointSettings& settings = world.joints[joints[joint]].settings;
  if (!line.is_angular()) {
    constraint.high = kBreakingMargin * settings.breaking_force * world.step_time;
    constraint.low = -constraint.high;
  }
  if (is_limit(hold)) {
    constraint.low = 0;
    if (is_heap() && line.is_angular()) constraint.stiffness *= kLimitInHeap / (phase * phase);
  }
  if (is_drive(hold)) {
    constraint.target = hold == kMotor ? settings.motor_speed : 0;
    constraint.high = (hold == kMotor ? motor_strength(world, settings) : settings.friction) * time;
    constraint.low = -constraint.high;
  }
  return constraint;
}

double Assembly::motor_strength(const World& world, const JointSettings& settings) const {
  if (!settings.motor_adapts) return settings.motor_strength;
  const double acceleration = max(kMotorAcceleration, kMotorWeights * length(world.gravity));
  if (settings.type == JointType::kSlider) return max(settings.motor_strength, acceleration * total_mass_);
  const Vec64 axle = world.poses[settings.a].exact_centre() + Anchors(world, settings).arm_a;
  double moment = 0;
  for (const int body : bodies) {
    const Pose& pose = world.poses[body];
    moment += (length(pose.exact_centre() - axle) + world.shapes[body]->radius) / pose.inverse_mass;
  }
  return max(settings.motor_strength, acceleration * moment);
}

int Assembly::add_contact(const World& world, std::size_t pair, const Row<float>& row, const Twist<double>& a,
                          const Twist<double>& b) {
  const int first = static_cast<int>(system.constraints.size());
  const auto add_line = [&](const Line& line, double stiffness, double impulse) -> Constraint& {
    Constraint& constraint = add(pair_link(pair), line, b, a);
    constraint.stiffness = stiffness * sprung_mass_;
    constraint.memory = std::clamp(impulse, -kTopMemory * contact_mass_, kTopMemory * contact_mass_);
    constraint.impulse = impulse;
    return constraint;
  };
  add_line({widen(row.normal), row.lever_b.x, row.lever_a.x}, kContactStiffness, row.impulse.x).low = 0;
  const double friction = world.pairs[pairs[pair]].acting_material().friction;
  if (friction == 0) return first;
  const double bound = friction * row.impulse.x;
  const double impulse = std::clamp<double>(row.impulse.y, -bound, bound);
  Constraint& rubbing =
      add_line({perp(widen(row.normal)), row.lever_b.y, row.lever_a.y}, kFrictionStiffness, impulse);
  rubbing.target = world.pairs[pairs[pair]].material.belt;
  rubbing.normal = first;
  rubbing.friction = friction;
  rubbing.low = -bound;
  rubbing.high = bound;
  if (std::abs(impulse) > kSlidingShare * bound) rubbing.impulse = std::copysign(bound, impulse);
  return first;
}

Vec contact_impulse(const ConstraintSystem& system, int first) {
  const std::span point = std::span(system.constraints).subspan(first);
  const bool rubs = point.size() > 1 && point[1].normal == first;
  return narrow(Vec64{point[0].impulse, rubs ? point[1].impulse : 0});
}

}  // namespace jounce::physics
