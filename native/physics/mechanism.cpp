#include "physics/mechanism.hpp"

namespace jounce::physics {
namespace {

constexpr double kCorrection = 0.5;      // The share of a joint's drift that one substep undoes.
constexpr double kTopCorrection = 1500;  // In px/s. Faster, and a joint could drag a body through a thin one.
// In px. Less than this is left alone, which spares most substeps their third stage.
constexpr double kHarmlessDrift = 0.002, kHarmlessOverlap = 0.005;
// In px: the most by which a joint or contact stays compressed. What is crushed would gather load without end.
constexpr double kTopStrain = 0.5;
// In px/s. A path that bends less within a substep is straight.
constexpr double kLeastBend = 1e-4;
// How many times stage 1 or 3 is solved again because the tension that it found needs more damping.
constexpr int kSteadyingRounds = 4;
constexpr double kSteadyingMargin = 2;  // A link shakes at about twice this.
constexpr double kShortestRod = 1e-3;  // In px.
// A body can have this many taut rods, each of which sees it as half of its two ends' reduced mass.
constexpr double kRodsPerBody = 2;

bool is_geometric(Hold hold) { return hold != kMotor && hold != kSuspension; }

// Before this substep's gravity.
Twist<double> arriving_velocity(const World& world, int body) {
  const Motion& motion = world.motions[body];
  return widen(world.velocities[body] - Move{motion.fall, motion.angular_acceleration} * world.substep_time);
}

}  // namespace

void Mechanism::solve(World& world) {
  ConstraintSystem& system = assembly.system;
  system.constraints.clear();
  anchors_.clear();
  holdings_.clear();
  touchings_.clear();
  stays_.clear();
  for (int joint = 0; joint < std::ssize(assembly.joints); ++joint) add_joint(world, joint);
  for (int pair = 0; pair < std::ssize(assembly.pairs); ++pair) add_contacts(world, pair);
  add_spin_dampers(world);

  steady(world, 1);
  system.solve();
  solve_steadily(world, true);
  const int count = static_cast<int>(assembly.bodies.size());
  velocities_.resize(count);
  for (int body = 0; body < count; ++body) {
    velocities_[body] = widen(world.velocities[assembly.bodies[body]]) + system.change(body);
  }
  for (const Touching& touching : touchings_) {
    const Pair& pair = world.pairs[assembly.pairs[touching.pair]];
    world.contacts.set_impulse(pair, touching.point, contact_impulse(system, touching.constraint));
  }
  impulses_.clear();
  for (const Constraint& constraint : system.constraints) impulses_.push_back(constraint.impulse);
  corrections_.assign(count, {});

  follow_curves(world);

  if (aim_corrections(world)) {
    system.solve_again(false);
    solve_steadily(world, false);
    for (int body = 0; body < count; ++body) {
      corrections_[body] = widen(world.velocities[assembly.bodies[body]]) + system.change(body) - velocities_[body];
    }
  }
  for (int body = 0; body < count; ++body) {
    Velocity& velocity = world.velocities[assembly.bodies[body]];
    const Move solved = bounded(narrow(velocities_[body]));
    world.supports[assembly.bodies[body]] = solved - velocity;
    velocity = solved;
  }
}

void Mechanism::add_joint(const World& world, int index) {
  const Joint& joint = world.joints[assembly.joints[index]];
  const JointSettings& settings = joint.settings;
  const double time = world.substep_time;
  const Anchors& anchors = anchors_.emplace_back(world, settings);
  const Twist<double> a = widen(world.velocities[settings.a]);
  const Twist<double> b = widen(world.velocities[settings.b]);
  std::vector<Constraint>& constraints = assembly.system.constraints;
  for (const Hold hold : kAllHolds) {
    if (!anchors.has(hold)) continue;
    const Strain strain = anchors.strain(hold);
    Holding& holding = holdings_.emplace_back(Holding{static_cast<int>(constraints.size()), index, hold, strain.error, 0});
    if (hold == kSuspension) {
      add_suspension(world, index, strain);
      continue;
    }
    Constraint& constraint = assembly.add_hold(world, index, hold, strain.line, a, b);
    if (constraint.stiffness == 0) continue;
    const double most = constraint.stiffness * kTopStrain / (time * strain.line.pixels_per_unit());
    constraint.memory = std::clamp(joint.impulses[hold], max(constraint.low, -most), min(constraint.high, most));
    constraint.impulse = constraint.memory;
    if (hold == kMotor) {
      constraint.target = settings.motor_speed;
      if (joint.stalled) constraint.impulse = constraint.memory < 0 ? constraint.low : constraint.high;
      continue;
    }
    holding.drift = strain.error + constraint.memory * time / constraint.stiffness;
    if (is_limit(hold)) constraint.target = -max(holding.drift, 0.0) / time;
  }
  if (settings.type == JointType::kRod || settings.type == JointType::kRope) {
    const Line sideways = anchors.pinned(perp(constraints.back().line.along)).line;
    const double inverse_mass = assembly.system.mobility(Assembly::joint_link(index)).coupling(sideways, sideways);
    stays_.push_back({static_cast<int>(constraints.size()), static_cast<int>(holdings_.size()) - 1,
                      max(settings.length, kShortestRod), 1 / (kRodsPerBody * inverse_mass)});
    assembly.add(Assembly::joint_link(index), sideways, a, b);
  }
}

// A wheel's spring is tuned to the chassis, however light the wheel. Newmark's rule keeps that stable.
void Mechanism::add_suspension(const World& world, int index, const Strain& strain) {
  const JointSettings& settings = world.joints[assembly.joints[index]].settings;
  const double time = world.substep_time;
  const Mobility ends = assembly.system.mobility(Assembly::joint_link(index));
  const double mass = 1 / (ends.inverse_mass_b > 0 ? ends.inverse_mass_b : ends.inverse_mass_a);
  const double omega = pulsatance(settings, time);
  const double stiffness = mass * omega * omega;
  const double inertia = 0.25 * time * time * stiffness;
  const double speed = strain.line.speed(arriving_velocity(world, settings.a), arriving_velocity(world, settings.b));
  Constraint& constraint = assembly.add(Assembly::joint_link(index), strain.line, widen(world.velocities[settings.a]),
                                        widen(world.velocities[settings.b]));
  constraint.memory = inertia * speed - stiffness * strain.error * time;
  constraint.stiffness = inertia + 2 * mass * settings.damping * omega * time;
}

void Mechanism::add_contacts(const World& world, int index) {
  const Pair& pair = world.pairs[assembly.pairs[index]];
  const Move a = world.velocities[pair.a];
  const Move b = world.velocities[pair.b];
  double pressure = 0;
  for (int point = 0; point < pair.points; ++point) {
    const Row<float> row = world.contacts.row(pair, point);
    const int first = assembly.add_contact(world, index, row, a, b);
    Constraint& normal = assembly.system.constraints[first];
    normal.memory = min(normal.memory, normal.stiffness * kTopStrain / world.substep_time);
    normal.target = -max(row.bias, 0.0f);
    touchings_.push_back({first, index, point, -min(row.bias, 0.0f)});
    pressure += normal.memory;
  }
  const Material<float> material = pair.acting_material();
  const double most = material.rolling * pressure;
  if (most == 0 || std::abs(b.angular - a.angular) >= material.top_spin) return;
  Constraint& rolling = assembly.add(assembly.pair_link(index), kTurning, widen(b), widen(a));
  const Mobility ends = assembly.system.mobility(rolling.link);
  const double inverse_inertia = ends.inverse_inertia_a + ends.inverse_inertia_b;
  if (inverse_inertia == 0) return;
  rolling.stiffness = 1 / inverse_inertia;
  rolling.low = -most;
  rolling.high = most;
  rolling.impulse = std::clamp(-rolling.stiffness * rolling.speed, -most, most);
}

void Mechanism::add_spin_dampers(const World& world) {
  first_spin_damper_ = static_cast<int>(assembly.system.constraints.size());
  for (std::size_t body = 0; body < assembly.bodies.size(); ++body) {
    assembly.add(assembly.body_link(body), kTurning, widen(world.velocities[assembly.bodies[body]]), {});
  }
}

// Tension straightens a link like a spring (its geometric stiffness), and a great tension would shake a light
// link faster than substeps can follow. The excess alone acts implicitly (Andrews, Teichmann and Kry, 2017),
// so a motion that can be followed loses nothing. Dampers are set anew, and true is returned,
// if the impulses call for more than `margin` times what one can take.
bool Mechanism::steady(const World& world, double margin) {
  std::vector<Constraint>& constraints = assembly.system.constraints;
  const double time = world.substep_time;
  twisting_.assign(assembly.bodies.size(), 0);
  for (const Holding& holding : holdings_) {
    const JointType type = world.joints[assembly.joints[holding.joint]].settings.type;
    if (type == JointType::kWeld || type == JointType::kSlider) continue;  // Their bodies turn as one.
    const Constraint& constraint = constraints[holding.constraint];
    const Vec64 pull = constraint.line.along * (constraint.impulse * time);
    if (const int a = assembly.end_a(constraint.link); a >= 0) twisting_[a] += dot(pull, anchors_[holding.joint].arm_a);
    if (const int b = assembly.end_b(constraint.link); b >= 0) twisting_[b] -= dot(pull, anchors_[holding.joint].arm_b);
  }
  const auto for_each_damper = [&](const auto& visit) {
    for (std::size_t body = 0; body < twisting_.size(); ++body) {
      const double inverse_inertia = world.poses[assembly.bodies[body]].inverse_inertia;
      const double excess = std::abs(twisting_[body]) * inverse_inertia;
      if (excess > 1) visit(constraints[first_spin_damper_ + body], std::abs(twisting_[body]), 1 / inverse_inertia);
    }
    for (const Stay& stay : stays_) {
      const double pull = std::abs(constraints[holdings_[stay.holding].constraint].impulse) * time / stay.length;
      if (pull > stay.mass) visit(constraints[stay.constraint], pull, stay.mass);
    }
  };
  bool shaky = false;
  for_each_damper([&](const Constraint& damper, double pull, double mass) { shaky |= pull > margin * (mass + damper.stiffness); });
  if (shaky) {
    for_each_damper([](Constraint& damper, double pull, double mass) { damper.stiffness = max(damper.stiffness, pull - mass); });
  }
  return shaky;
}

void Mechanism::solve_steadily(const World& world, bool update_friction) {
  for (int round = 0; round < kSteadyingRounds && steady(world, kSteadyingMargin); ++round) assembly.system.solve_again(update_friction);
}

Twist<double> Mechanism::velocity(const World& world, int body, int end) const {
  return end >= 0 ? velocities_[end] : widen(world.velocities[body]);
}

// For each constraint: the speed that makes up for the bending of its path in this substep, and the speed with
// which the bodies ran into it at the end of the last.
void Mechanism::list_bends(const World& world) {
  const std::vector<Constraint>& constraints = assembly.system.constraints;
  const double time = world.substep_time;
  bends_.assign(constraints.size(), 0);
  arrivals_.assign(constraints.size(), 0);
  auto holding = holdings_.begin();
  for (int joint = 0; joint < std::ssize(anchors_); ++joint) {
    const JointSettings& settings = world.joints[assembly.joints[joint]].settings;
    const Twist<double> a = velocity(world, settings.a, assembly.end_a(Assembly::joint_link(joint)));
    const Twist<double> b = velocity(world, settings.b, assembly.end_b(Assembly::joint_link(joint)));
    const Anchors later = anchors_[joint].moved(a * time, b * time);
    for (; holding != holdings_.end() && holding->joint == joint; ++holding) {
      if (!is_geometric(holding->hold) || constraints[holding->constraint].line.is_angular()) continue;
      const Line line = constraints[holding->constraint].line;
      bends_[holding->constraint] = line.speed(a, b) - (later.strain(holding->hold).error - holding->error) / time;
      arrivals_[holding->constraint] = line.speed(arriving_velocity(world, settings.a), arriving_velocity(world, settings.b));
    }
  }
  for (const Touching& touching : touchings_) {
    const Constraint& constraint = constraints[touching.constraint];
    if (constraint.impulse == 0) continue;
    const Pair& pair = world.pairs[assembly.pairs[touching.pair]];
    const Pose& a = world.poses[pair.a];
    const Pose& b = world.poses[pair.b];
    const Placement<float> placement{a.to(b), a.turn, b.turn,
                                     narrow(velocity(world, pair.a, assembly.end_b(constraint.link)) * time),
                                     narrow(velocity(world, pair.b, assembly.end_a(constraint.link)) * time)};
    bends_[touching.constraint] = -bending(world.contacts.feature(pair, touching.point), placement, narrow(constraint.line.along)) / time;
    arrivals_[touching.constraint] =
        constraint.line.speed(arriving_velocity(world, pair.b), arriving_velocity(world, pair.a));
  }
}

void Mechanism::follow_curves(const World& world) {
  list_bends(world);
  if (std::ranges::all_of(bends_, [](double bend) { return std::abs(bend) < kLeastBend; })) return;
  const ConstraintSystem& system = assembly.system;
  system.respond(bends_, steering_);
  system.respond(arrivals_, taken_);
  const double share = steering_.energy > taken_.energy ? std::sqrt(max(taken_.energy, 0.0) / steering_.energy) : 1;
  for (int body = 0; body < std::ssize(velocities_); ++body) {
    const Twist<double> steered = system.change(body, steering_);
    velocities_[body] += steered * share;
    corrections_[body] = steered * (1 - share);
  }
  for (const Holding& holding : holdings_) {
    const Constraint& constraint = system.constraints[holding.constraint];
    double& impulse = impulses_[holding.constraint];
    impulse = std::clamp(impulse + share * steering_.impulses[holding.constraint], constraint.low, constraint.high);
  }
}

// Sets the targets of stage 3, if it is needed. The loads stay, so the same constraints are likely to hold.
bool Mechanism::aim_corrections(const World& world) {
  std::vector<Constraint>& constraints = assembly.system.constraints;
  const double time = world.substep_time;
  const auto drift_of = [](const Holding& holding) { return is_limit(holding.hold) ? min(holding.drift, 0.0) : holding.drift; };
  const bool needed =
      std::ranges::any_of(holdings_, [&](const Holding& holding) {
        return std::abs(drift_of(holding)) * constraints[holding.constraint].line.pixels_per_unit() > kHarmlessDrift;
      }) ||
      std::ranges::any_of(touchings_, [&](const Touching& touching) { return touching.overlap_speed * time > kHarmlessOverlap; });
  if (!needed) return false;

  // Dampers now resist the correction alone, so `steady` is free to stiffen them.
  const auto rebase = [&](Constraint& damper) {
    damper.memory = damper.impulse;
    damper.target = damper.speed + assembly.system.change(damper);
  };
  for (const Stay& stay : stays_) rebase(constraints[stay.constraint]);
  for (Constraint& damper : std::span(constraints).subspan(first_spin_damper_)) rebase(damper);
  for (const Holding& holding : holdings_) {
    Constraint& constraint = constraints[holding.constraint];
    const double fastest = kTopCorrection / constraint.line.pixels_per_unit();
    constraint.target += bends_[holding.constraint] - std::clamp(kCorrection * drift_of(holding) / time, -fastest, fastest);
  }
  for (const Touching& touching : touchings_) {
    constraints[touching.constraint].target += bends_[touching.constraint] + touching.overlap_speed;
  }
  return true;
}

void Mechanism::commit(World& world, Shifts& shifts) const {
  for (const Holding& holding : holdings_) {
    Joint& joint = world.joints[assembly.joints[holding.joint]];
    const Constraint& constraint = assembly.system.constraints[holding.constraint];
    const double impulse = joint.impulses[holding.hold] = impulses_[holding.constraint];
    joint.reaction += anchors_[holding.joint].wrench(constraint.line) * (impulse / world.step_time);
    if (holding.hold == kMotor) joint.stalled = std::abs(impulse) >= constraint.high;
  }
  for (std::size_t body = 0; body < corrections_.size(); ++body) {
    const Move shift = bounded(narrow(corrections_[body])) * world.substep_time;
    if (same(shift, {})) continue;
    shifts.add(assembly.bodies[body], shift);
    world.motions[assembly.bodies[body]].strayed += shift;
  }
}

}  // namespace jounce::physics
