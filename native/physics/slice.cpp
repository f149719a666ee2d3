#include "physics/slice.hpp"

#include "physics/impacts.hpp"
#include "physics/springs.hpp"

namespace jounce::physics {
namespace {

// The share of a joint's stiffness that is elastic. The rest is viscous, so a taut bridge is no trampoline.
constexpr double kElasticShare = 0.03;
// In px: the most by which a joint stays compressed. What is crushed would gather load without end.
constexpr double kTopStrain = 0.5;

// How many times stage 1 or 3 is solved again because the tension that it found needs more damping.
constexpr int kSteadyingRounds = 4;
constexpr double kSteadyingMargin = 2;  // A link shakes at about twice this.
constexpr double kShortestRod = 1;      // In px.
constexpr double kRodsPerBody = 2;      // So many taut ones share the mass that keeps a body from shaking.

constexpr double kLeastBend = 1e-4;  // In px/s. A path that bends less is straight.
// Stage 2 may add this many times the energy that stage 1 took, since a smooth motion's bends grow smoothly.
// At 1, pendulums slowly run down; much more, and a taut chain that is struck gains energy.
constexpr double kSteeringMargin = 1.2;
// In radians. Beyond this turn stage 2 is repeated, or a fast spin would run down.
constexpr double kSharpTurn = 0.02;
constexpr int kSteeringRounds = 2;  // Each cuts the error about a hundredfold.
// A slice is too long if a body turns more than this in it, in radians, or is steered further, in px.
constexpr double kLongestTurn = 0.1, kLongestDetour = 0.1;

constexpr double kCorrection = 0.5;      // The share of a drift or an overlap that one slice undoes.
constexpr double kTopCorrection = 3800;  // In px/s. Faster, and a joint could drag a body through a thin one.
// In px. So much overlap stays. It cannot be seen, and undoing it in a wedge would lift a load much further.
constexpr float kLastingOverlap = 0.08f;
constexpr double kLastingDrift = 0.02;  // The same for a joint, and the load on a taut chain.
// In px. Less than this is left alone, which spares most slices their third stage.
constexpr double kHarmlessDrift = 0.002, kHarmlessOverlap = 0.005;

// In px/s², for a machine that is held by a light part. More would tear chains, and press the part into
// jelly.
constexpr double kLeastGrab = 6000;

bool is_geometric(Hold hold) { return !is_drive(hold) && hold != kSuspension; }

}  // namespace

double Slice::take(const World& world, Assembly& assembly, Progress& progress, double time) {
  world_ = &world;
  assembly_ = &assembly;
  progress_ = &progress;
  time_ = time;
  constraints().clear();
  anchors_.clear();
  holdings_.clear();
  touchings_.clear();
  stays_.clear();
  grips_.clear();
  for (int joint = 0; joint < std::ssize(assembly.joints); ++joint) add_joint(joint);
  for (int pair = 0; pair < std::ssize(assembly.pairs); ++pair) add_contacts(pair);
  for (const Assembly::Grip grip : assembly.grips) add_grip(grip);
  add_spin_dampers();

  steady(1);
  assembly.system.solve();
  solve_steadily(true);
  keep_solution();
  const double slices = steer();
  if (needs_correction()) correct();
  finish();
  return slices;
}

// `end` is the body's place in the assembly, if it has one.
Progress::Mover Slice::mover(int body, int end) const {
  if (end != ConstraintSystem::kFixed) return progress_->bodies[end];
  const Twist<double> velocity = widen(world_->velocities[body]);
  return {velocity, velocity, {}, velocity * progress_->elapsed};
}

// How far it will move in this slice.
Twist<double> Slice::travel(int body, int end) const {
  if (end == ConstraintSystem::kFixed) return widen(world_->velocities[body]) * time_;
  return (velocities_[end] + corrections_[end] + progress_->bodies[end].gliding) * time_;
}

void Slice::add_joint(int index) {
  const JointSettings& settings = settings_of(index);
  const JointLoad& load = progress_->loads[index];
  const int link = Assembly::joint_link(index);
  const Progress::Mover a = mover(settings.a, assembly_->end_a(link));
  const Progress::Mover b = mover(settings.b, assembly_->end_b(link));
  Anchors& anchors = anchors_.emplace_back(*world_, settings);
  if (progress_->elapsed > 0) anchors = anchors.moved(a.travelled, b.travelled);
  const Joint& joint = world_->joints[assembly_->joints[index]];
  if (joint.is_overloaded(*world_, progress_->joint_impulses[index].linear)) return;
  for (const Hold hold : kAllHolds) {
    if (!anchors.has(hold)) continue;
    const Strain strain = anchors.strain(hold);
    Holding& holding =
        holdings_.emplace_back(Holding{static_cast<int>(constraints().size()), index, hold, strain.error});
    if (hold == kSuspension) {
      add_suspension(index, strain, a, b);
      continue;
    }
    Constraint& constraint =
        assembly_->add_hold(*world_, index, hold, strain.line, a.velocity, b.velocity, time_);
    if (constraint.stiffness == 0) continue;
    const double elasticity = kElasticShare * constraint.stiffness;
    const double most = elasticity * kTopStrain / (time_ * strain.line.pixels_per_unit());
    constraint.memory =
        std::clamp(load.elastic[hold], max(constraint.low, -most), min(constraint.high, most));
    constraint.impulse = std::clamp(load.impulses[hold], constraint.low, constraint.high);
    if (is_drive(hold)) {
      if (hold == kMotor && load.stalled)
        constraint.impulse = constraint.impulse < 0 ? constraint.low : constraint.high;
      continue;
    }
    holding.arrival = strain.line.speed(a.arriving, b.arriving);
    holding.drift = strain.error + constraint.memory * time_ / elasticity;
    if (!strain.line.is_angular()) holding.drift -= std::clamp(holding.drift, -kLastingDrift, kLastingDrift);
    if (!is_limit(hold)) continue;
    const double room = max(holding.drift, 0.0) + strain.line.speed(a.gliding, b.gliding) * time_;
    constraint.target = -max(room, 0.0) / time_;
    holding.overshoot_speed = -min(room, 0.0) / time_;
    holding.drift = min(holding.drift, 0.0);
  }
  if (settings.type == JointType::kRod || settings.type == JointType::kRope) {
    const Line sideways = anchors.pinned(perp(constraints().back().line.along)).line;
    const double inverse_mass = assembly_->system.mobility(link).coupling(sideways, sideways);
    stays_.push_back({static_cast<int>(constraints().size()), holdings_.back().constraint,
                      max(settings.length, kShortestRod), 1 / (kRodsPerBody * inverse_mass)});
    assembly_->add(link, sideways, a.velocity, b.velocity);
  }
}

// A wheel's spring is tuned to the chassis, however light the wheel, and a hinge's to the inertia about its
// pin. Newmark's rule keeps that stable.
void Slice::add_suspension(int index, const Strain& strain, const Progress::Mover& a,
                           const Progress::Mover& b) {
  const JointSettings& settings = settings_of(index);
  const Mobility ends = assembly_->system.mobility(Assembly::joint_link(index));
  const auto about_pin = [](double inverse_mass, double inverse_inertia, Vec64 arm) {
    return inverse_inertia > 0 ? 1 / (1 / inverse_inertia + dot(arm, arm) / inverse_mass) : 0;
  };
  const double mass =
      strain.line.is_angular()
          ? 1 / (about_pin(ends.inverse_mass_a, ends.inverse_inertia_a, anchors_[index].arm_a) +
                 about_pin(ends.inverse_mass_b, ends.inverse_inertia_b, anchors_[index].arm_b) +
                 kTiny * kTiny)
          : 1 / (ends.inverse_mass_b > 0 ? ends.inverse_mass_b : ends.inverse_mass_a);
  const double omega = pulsatance(settings, world_->substep_time, mass);
  if (ends.coupling(strain.line, strain.line) == 0) {  // Neither can turn.
    assembly_->add(Assembly::joint_link(index), strain.line, a.velocity, b.velocity);
    return;
  }
  const double stiffness = mass * omega * omega;
  const double inertia = 0.25 * time_ * time_ * stiffness;
  Constraint& constraint = assembly_->add(Assembly::joint_link(index), strain.line, a.velocity, b.velocity);
  constraint.memory = inertia * strain.line.speed(a.arriving, b.arriving) - stiffness * strain.error * time_;
  constraint.stiffness = inertia + 2 * mass * settings.damping * omega * time_;
}

// As `pull_grabbed`, but tuned to the whole machine, which a spring for one light part could not lift.
void Slice::add_grip(Assembly::Grip grip) {
  const JointSettings& settings = world_->joints[grip.joint].settings;
  const Progress::Mover& held = progress_->bodies[grip.body];
  const Anchors anchors = Anchors(*world_, settings).moved(held.travelled, {});
  const double omega = pulsatance(settings, world_->substep_time), lag = 2 * settings.damping + time_ * omega;
  const double acceleration =
      max(kGrabAcceleration * world_->bodies[settings.a].mass / grip.mass, kLeastGrab);
  const Vec64 towards = direction(anchors.gap);
  for (const Vec64 along : {towards, perp(towards)}) {
    const auto [line, error] = anchors.pinned(along);
    grips_.emplace_back(static_cast<int>(constraints().size()), anchors.arm_a);
    Constraint& pull = assembly_->add(assembly_->body_link(grip.body), line, held.velocity, {});
    pull.stiffness = grip.mass * time_ * omega * lag;
    // No faster than it can be stopped.
    const double fastest = std::sqrt(acceleration * std::abs(error));
    pull.target = -std::clamp(omega * error / lag, -fastest, fastest);
    pull.high = grip.mass * acceleration * time_;
    pull.low = -pull.high;
  }
}

void Slice::add_contacts(int index) {
  const Pair& pair = world_->pairs[assembly_->pairs[index]];
  const int link = assembly_->pair_link(index);
  const Progress::Mover a = mover(pair.a, assembly_->end_b(link));
  const Progress::Mover b = mover(pair.b, assembly_->end_a(link));
  const Placement<float> placement = placement_of(*world_, pair, narrow(a.travelled), narrow(b.travelled),
                                                  narrow(a.arriving * time_), narrow(b.arriving * time_));
  const Duo<float> duo = duo_of(*world_, pair, {}, {});
  const float time = static_cast<float>(time_);
  double pressure = 0;
  for (int point = 0; point < pair.points; ++point) {
    const Feature<float> feature = world_->contacts.feature(pair, point);
    Row<float> row{};
    row.impulse = progress_->points[touchings_.size()].impulse;
    duo.linearize(row, measure(feature, placement, row.impulse.x > 0));
    const int first = assembly_->add_contact(*world_, index, row, a.velocity, b.velocity);
    Constraint& normal = constraints()[first];
    pressure += row.impulse.x;
    const float approach = -static_cast<float>(normal.line.speed(b.arriving, a.arriving));
    const bool bounces =
        row.impulse.x == 0 && approach * pair.acting_material().liveliness > least_rebound(*world_);
    const float separation =
        row.separation > 0 ? row.separation : min(row.separation + kLastingOverlap, 0.0f);
    const float gap = separation + (bounces ? bounce_room(approach * world_->substep_time) : 0);
    const double allowed = allowed_approach(gap, time, static_cast<float>(kCorrection) / time) +
                           normal.line.speed(b.gliding, a.gliding);
    normal.target = -max(allowed, 0.0);
    touchings_.push_back({first, index, feature, placement, -approach, -min(allowed, 0.0)});
  }
  add_rolling_resistance(index, pressure, a, b);
}

void Slice::add_rolling_resistance(int index, double pressure, const Progress::Mover& a,
                                   const Progress::Mover& b) {
  const Pair& pair = world_->pairs[assembly_->pairs[index]];
  const int link = assembly_->pair_link(index);
  const Material<float> material = pair.acting_material();
  const double most = material.rolling * pressure;
  const Mobility ends = assembly_->system.mobility(link);
  const double inverse_inertia = ends.inverse_inertia_a + ends.inverse_inertia_b;
  if (most == 0 || inverse_inertia == 0) return;
  Constraint& rolling = assembly_->add(link, kTurning, b.velocity, a.velocity);
  const double spin = kTurning.speed(b.arriving, a.arriving);
  if (std::abs(spin) >= material.top_spin) return;
  rolling.stiffness = 1 / inverse_inertia;
  rolling.low = -most;
  rolling.high = most;
  rolling.impulse = std::clamp(-rolling.stiffness * spin, -most, most);
}

void Slice::add_spin_dampers() {
  first_spin_damper_ = static_cast<int>(constraints().size());
  for (std::size_t body = 0; body < assembly_->bodies.size(); ++body) {
    assembly_->add(assembly_->body_link(body), kTurning, progress_->bodies[body].velocity, {});
  }
}

// Tension straightens a link like a spring (its geometric stiffness), and a great tension would shake a light
// link faster than a slice can follow. The excess alone acts implicitly (Andrews, Teichmann and Kry, 2017),
// so a motion that can be followed loses nothing. Dampers are set anew, and true is returned, if the impulses
// call for more than `margin` times what one of them can take.
bool Slice::steady(double margin) {
  twisting_.assign(assembly_->bodies.size(), 0);
  pivots_.assign(assembly_->bodies.size(), 0);
  for (const Holding& holding : holdings_) {
    const JointType type = settings_of(holding.joint).type;
    if (type == JointType::kWeld || type == JointType::kSlider) continue;  // Their bodies turn as one.
    const Constraint& constraint = constraints()[holding.constraint];
    const int a = assembly_->end_a(constraint.link), b = assembly_->end_b(constraint.link);
    const auto twist = [&](int end, int other, Vec64 along, Vec64 arm) {
      if (end == ConstraintSystem::kFixed) return;
      twisting_[end] += dot(along * (constraint.impulse * time_), arm);
      if (type == JointType::kHinge && other == ConstraintSystem::kFixed) pivots_[end] = dot(arm, arm);
    };
    twist(a, b, constraint.line.along, anchors_[holding.joint].arm_a);
    twist(b, a, -constraint.line.along_b(), anchors_[holding.joint].arm_b);
  }
  for (const auto& [index, arm] : grips_) {
    const Constraint& pull = constraints()[index];
    twisting_[assembly_->end_a(pull.link)] += dot(pull.line.along, arm) * pull.impulse * time_;
  }
  const auto for_each_excess = [&](const auto& visit) {
    for (std::size_t body = 0; body < twisting_.size(); ++body) {
      const Pose& pose = world_->poses[assembly_->bodies[body]];
      const double inertia = 1.0 / pose.inverse_inertia + pivots_[body] / pose.inverse_mass;
      const double pull = std::abs(twisting_[body]);
      if (pull > inertia) visit(constraints()[first_spin_damper_ + body], pull, inertia);
    }
    for (const Stay& stay : stays_) {
      const double pull = std::abs(constraints()[stay.holding].impulse) * time_;
      if (pull > stay.mass * stay.length)
        visit(constraints()[stay.constraint], pull / stay.length, stay.mass);
    }
  };
  bool shaky = false;
  for_each_excess([&](const Constraint& damper, double pull, double mass) {
    shaky |= pull > margin * (mass + damper.stiffness);
  });
  if (!shaky) return false;
  for_each_excess([](Constraint& damper, double pull, double mass) {
    damper.stiffness = max(damper.stiffness, pull - mass);
  });
  return true;
}

void Slice::solve_steadily(bool update_friction) {
  for (int round = 0; round < kSteadyingRounds && steady(kSteadyingMargin); ++round)
    assembly_->system.solve_again(update_friction);
}

void Slice::keep_solution() {
  const ConstraintSystem& system = assembly_->system;
  velocities_.resize(assembly_->bodies.size());
  for (int body = 0; body < std::ssize(velocities_); ++body)
    velocities_[body] = progress_->bodies[body].velocity + system.change(body);
  corrections_.assign(velocities_.size(), {});
  impulses_.clear();
  for (const Constraint& constraint : system.constraints) impulses_.push_back(constraint.impulse);
  for (std::size_t i = 0; i < touchings_.size(); ++i) {
    Progress::Point& point = progress_->points[i];
    point.impulse = contact_impulse(system, touchings_[i].constraint);
    point.total += point.impulse;
  }
}

// Returns the farthest that a joint's arm, or a rod, turns.
double Slice::list_bends() {
  bends_.assign(constraints().size(), 0);
  double turn = 0;
  auto holding = holdings_.begin();
  for (int joint = 0; joint < std::ssize(anchors_); ++joint) {
    const JointSettings& settings = settings_of(joint);
    const Twist<double> a = travel(settings.a, assembly_->end_a(Assembly::joint_link(joint)));
    const Twist<double> b = travel(settings.b, assembly_->end_b(Assembly::joint_link(joint)));
    const Anchors later = anchors_[joint].moved(a, b);
    turn = max(turn, anchors_[joint].turn_to(later));
    for (; holding != holdings_.end() && holding->joint == joint; ++holding) {
      const Line& line = constraints()[holding->constraint].line;
      if (!is_geometric(holding->hold) || line.is_angular()) continue;
      bends_[holding->constraint] =
          (line.speed(a, b) - (later.strain(holding->hold).error - holding->error)) / time_;
    }
  }
  for (Touching& touching : touchings_) {
    const Constraint& constraint = constraints()[touching.constraint];
    const Pair& pair = world_->pairs[assembly_->pairs[touching.pair]];
    touching.placement.travel_a = narrow(travel(pair.a, assembly_->end_b(constraint.link)));
    touching.placement.travel_b = narrow(travel(pair.b, assembly_->end_a(constraint.link)));
    bends_[touching.constraint] =
        -bending(touching.feature, touching.placement, narrow(constraint.line.along)) / time_;
  }
  return turn;
}

// Stage 2. Returns into how many slices the time should have been cut.
double Slice::steer() {
  const ConstraintSystem& system = assembly_->system;
  const double turn = list_bends();
  if (std::ranges::all_of(bends_, [](double bend) { return std::abs(bend) < kLeastBend; })) return 0;
  arrivals_.assign(constraints().size(), 0);
  for (const Holding& holding : holdings_) arrivals_[holding.constraint] = holding.arrival;
  for (const Touching& touching : touchings_) arrivals_[touching.constraint] = touching.arrival;
  system.respond(arrivals_, taken_);
  const double affordable = kSteeringMargin * max(taken_.energy, 0.0);
  system.respond(bends_, steering_);
  // Steering changes the turning a little, and so the bends.
  for (int round = 0; round < kSteeringRounds && turn > kSharpTurn && steering_.energy <= affordable;
       ++round) {
    for (int body = 0; body < std::ssize(corrections_); ++body)
      corrections_[body] = system.change(body, steering_);
    list_bends();
    system.respond(bends_, steering_);
  }
  const double share = steering_.energy > affordable ? std::sqrt(affordable / steering_.energy) : 1;
  double detour = 0;
  for (int body = 0; body < std::ssize(velocities_); ++body) {
    const Twist<double> steered = system.change(body, steering_);
    velocities_[body] += steered * share;
    corrections_[body] = steered * (1 - share);
    detour = max<double>(
        detour, squared_size(narrow(steered * time_), world_->motions[assembly_->bodies[body]].reach));
  }
  for (const Holding& holding : holdings_) {
    const Constraint& constraint = constraints()[holding.constraint];
    double& impulse = impulses_[holding.constraint];
    impulse =
        std::clamp(impulse + share * steering_.impulses[holding.constraint], constraint.low, constraint.high);
  }
  // A detour grows with the square of the time.
  return max(turn / kLongestTurn, std::sqrt(std::sqrt(detour) / kLongestDetour));
}

bool Slice::needs_correction() const {
  const auto has_drifted = [&](const Holding& holding) {
    return (std::abs(holding.drift) + holding.overshoot_speed * time_) *
               constraints()[holding.constraint].line.pixels_per_unit() >
           kHarmlessDrift;
  };
  const auto overlaps = [&](const Touching& touching) {
    return touching.overlap_speed * time_ > kHarmlessOverlap;
  };
  return std::ranges::any_of(holdings_, has_drifted) || std::ranges::any_of(touchings_, overlaps);
}

// Stage 3. The loads stay, so the same constraints are likely to hold.
void Slice::correct() {
  ConstraintSystem& system = assembly_->system;
  // Dampers now resist the correction alone, so `steady` is free to stiffen them.
  const auto rebase = [&](Constraint& damper) {
    damper.memory = damper.impulse;
    damper.target = damper.speed + system.change(damper);
  };
  for (const Stay& stay : stays_) rebase(constraints()[stay.constraint]);
  for (Constraint& damper : std::span(constraints()).subspan(first_spin_damper_)) rebase(damper);
  for (const Holding& holding : holdings_) {
    Constraint& constraint = constraints()[holding.constraint];
    // Drift is no load, so undoing it is not held to a breaking force.
    if (is_geometric(holding.hold) && std::abs(constraint.impulse) < constraint.high) {
      constraint.high = kUnlimited;
      if (constraint.low < 0) constraint.low = -kUnlimited;
    }
    const double fastest = kTopCorrection / constraint.line.pixels_per_unit();
    constraint.target += bends_[holding.constraint] + holding.overshoot_speed -
                         std::clamp(kCorrection * holding.drift / time_, -fastest, fastest);
  }
  for (const Touching& touching : touchings_) {
    constraints()[touching.constraint].target += bends_[touching.constraint] + touching.overlap_speed;
  }
  system.solve_again(false);
  solve_steadily(false);
  for (int body = 0; body < std::ssize(corrections_); ++body) {
    corrections_[body] = progress_->bodies[body].velocity + system.change(body) - velocities_[body];
  }
}

void Slice::finish() {
  for (const Holding& holding : holdings_) {
    JointLoad& load = progress_->loads[holding.joint];
    const Constraint& constraint = constraints()[holding.constraint];
    const double impulse = impulses_[holding.constraint];
    load.impulses[holding.hold] = impulse;
    load.elastic[holding.hold] =
        impulse == 0 ? 0 : constraint.memory + kElasticShare * (impulse - constraint.memory);
    if (holding.hold == kMotor) load.stalled = std::abs(impulse) >= constraint.high;
    progress_->joint_impulses[holding.joint] += anchors_[holding.joint].wrench(constraint.line) * impulse;
  }
  for (int body = 0; body < std::ssize(velocities_); ++body) {
    Progress::Mover& mover = progress_->bodies[body];
    mover.travelled += travel(assembly_->bodies[body], body);
    mover.velocity = mover.arriving = velocities_[body];
  }
  progress_->elapsed += time_;
}

}  // namespace jounce::physics
