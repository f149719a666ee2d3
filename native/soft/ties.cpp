#include "soft/ties.hpp"

#include "physics/springs.hpp"

namespace jounce::soft {
namespace {

using physics::Hold;
using physics::JointSettings;
using physics::JointType;
using physics::kUnlimited;

// An error is undone at this rate, in 1/s, but no faster than this many px/s.
constexpr double kMendingRate = 120, kTopMendingSpeed = 400;
// Over one joint's rows, which the levers of an anchor off its patch couple.
constexpr std::size_t kSweeps = 3;
// A grab or a motor pulls on a patch with no more than Young's modulus over so many node spacings.
constexpr double kGripWidth = 2;
// Any joint gives way rather than move a patch by more than about half a node spacing in a slice. Or a tween
// that drags a body against a wall would gather force without end, and the body would burst.
constexpr double kHardestPull = 1.5;
// But it bears this many times what all the bodies weigh, and this many times its breaking force.
constexpr double kBorneWeights = 10, kBorneBreaks = 2;
// All the joints are corrected again while one was wrong by more than this many px/s. With more, the
// rods of a taut net act as springs.
constexpr double kTolerableError = 0.01;
constexpr int kMostRounds = 200;
constexpr double kGrabSpinDrag = 6;  // In 1/s, so that a held body comes to hang still.

double grip_width(const Flesh& flesh) {
  return kGripWidth * flesh.jelly->tissue->spacing * flesh.jelly->scale;
}

// The most that a line can pull on a patch, without tearing at it.
double strength_of(const World& world, const Flesh* flesh, bool is_angular) {
  if (flesh == nullptr) return kUnlimited;
  const double force =
      flesh->jelly->stuff.young * world.bodies[flesh->jelly->slot].settings.density * grip_width(*flesh);
  return is_angular ? force * grip_width(*flesh) / 2 : force;
}

// What a spring of a given frequency moves.
double sprung_mass(const World& world, const JointSettings& settings, const physics::Anchors& anchors) {
  const physics::Pose &a = world.poses[settings.a], &b = world.poses[settings.b];
  const auto about_pin = [](const physics::Pose& pose, Vec64 arm) {
    return pose.inverse_inertia > 0 ? 1 / (1 / pose.inverse_inertia + dot(arm, arm) / pose.inverse_mass) : 0;
  };
  if (settings.type == JointType::kHinge)
    return 1 / (about_pin(a, anchors.arm_a) + about_pin(b, anchors.arm_b) + kTiny);
  if (settings.type == JointType::kWheel && b.inverse_mass > 0) return 1 / b.inverse_mass;
  return 1 / (double{a.inverse_mass} + b.inverse_mass + kTiny);
}

double dot(const Twist& a, const Twist& b) { return dot(a.linear, b.linear) + a.angular * b.angular; }

// The greatest force along a row that this end can bear, from the mobility that it gives the row.
double bearable(const Hook& hook, double mobility) {
  if (hook.flesh == nullptr) return kUnlimited;
  const Jelly& jelly = *hook.flesh->jelly;
  const double speed = jelly.tissue->spacing * jelly.stuff.rate;
  return kHardestPull * speed * speed * jelly.scale *
         std::sqrt(hook.flesh->mass_by_area / (mobility + kTiny));
}

}  // namespace

void Ties::list(const World& world, Company& company) {
  ties_.clear();
  weight_ = 0;
  for (const int body : world.awake)
    weight_ += world.motions[body].dynamic() ? world.bodies[body].mass * length(world.gravity) : 0;
  for (int index = 0; index < std::ssize(world.joints); ++index) {
    const JointSettings& settings = world.joints[index].settings;
    if (world.joints[index].id == 0 || !settings.is_soft) continue;
    ties_.push_back({index, Hook(company, settings.a, settings.anchor_a, settings.bends[0]),
                     Hook(company, settings.b, settings.anchor_b, settings.bends[1])});
  }
}

void Ties::begin_substep(const World& world, Company& company, float time) {
  time_ = time;
  for (Tie& tie : ties_) {
    tie.is_active = world.motions[tie.a.slot].moving() || world.motions[tie.b.slot].moving();
    if (!tie.is_active) continue;
    tie.a.begin_substep(world, company);
    tie.b.begin_substep(world, company);
    tie.load = world.joints[tie.joint].load;
    tie.load.scale(time_ / world.substep_time);
    tie.given = {};
  }
}

void Ties::find_rows(const World& world, const Company& company, Tie& tie) const {
  const JointSettings& settings = world.joints[tie.joint].settings;
  const physics::Anchors anchors =
      physics::Anchors(world, settings).moved(tie.a.locate(world, company), tie.b.locate(world, company));
  const double borne = max(kBorneWeights * weight_,
                           settings.breaking_force < kUnlimited ? kBorneBreaks * settings.breaking_force : 0);
  const auto add = [&](Hold hold, const physics::Strain& strain) -> Row& {
    const physics::Line& line = strain.line;
    const Twist on_a{line.along, line.lever_a - cross(tie.a.arm, line.along)};
    const Twist on_b{-line.along_b(), cross(tie.b.arm, line.along_b()) - line.lever_b};
    const Twist response_a = tie.a.response(company, on_a), response_b = tie.b.response(company, on_b);
    const double mobility_a = dot(on_a, response_a), mobility_b = dot(on_b, response_b);
    const double most = time_ * max(min(bearable(tie.a, mobility_a), bearable(tie.b, mobility_b)),
                                    borne * line.pixels_per_unit());
    return tie.rows.emplace_back(Row{hold, on_a, on_b, response_a, response_b, strain.error,
                                     mobility_a + mobility_b + kTiny, line.pixels_per_unit(),
                                     is_limit(hold) ? 0 : -most, most});
  };
  const auto add_spring = [&](Hold hold, const physics::Strain& strain) -> Row& {
    Row& row = add(hold, strain);
    const double mass = sprung_mass(world, settings, anchors);
    const double omega = pulsatance(settings, world.step_time / world.ordinary_substeps(), mass);
    row.stiffness = min(mass * omega * omega, 1 / (row.mobility * time_ * time_));
    row.damper = 2 * mass * settings.damping * omega;
    row.is_spring = true;
    return row;
  };
  const auto bound = [&](Row& row, double force) { row.least = -(row.most = min(row.most, force * time_)); };
  const auto strength = [&](const Row& row) {
    return min(strength_of(world, tie.a.flesh, row.unit > 1), strength_of(world, tie.b.flesh, row.unit > 1));
  };

  tie.rows.clear();
  if (settings.type == JointType::kSpring) {
    add_spring(physics::kFirstLock, anchors.stretched());
  } else if (settings.type == JointType::kGrab) {
    for (const auto& [hold, along] :
         {std::pair(physics::kFirstLock, Vec64{1, 0}), {physics::kSecondLock, {0, 1}}}) {
      Row& row = add_spring(hold, anchors.pinned(along));
      bound(row, min(strength(row), physics::kGrabAcceleration * world.bodies[settings.a].mass));
    }
    Row& row = add(physics::kThirdLock, {physics::kTurning, 0});
    row.damper = kGrabSpinDrag * world.bodies[settings.a].inertia;
    row.is_spring = true;
  } else {
    for (const Hold hold : physics::kAllHolds) {
      if (!anchors.has(hold)) continue;
      Row& row = hold == physics::kSuspension ? add_spring(hold, anchors.strain(hold))
                                              : add(hold, anchors.strain(hold));
      if (hold == physics::kFriction) bound(row, settings.friction);
      if (hold != physics::kMotor) continue;
      bound(row, settings.motor_adapts ? strength(row) : min(strength(row), settings.motor_strength));
      row.speed = settings.motor_speed;
    }
  }
}

void Ties::give(Company& company, Tie& tie, const Twist& on_a, const Twist& on_b) {
  tie.a.push(company, on_a);
  tie.b.push(company, on_b);
  tie.given += on_a;
}

void Ties::warm_start(const World& world, Company& company) {
  for (Tie& tie : ties_) {
    if (!tie.is_active) continue;
    find_rows(world, company, tie);
    Twist on_a{}, on_b{};
    for (const Row& row : tie.rows) {
      on_a += row.on_a * tie.load.impulses[row.hold];
      on_b += row.on_b * tie.load.impulses[row.hold];
    }
    give(company, tie, on_a, on_b);
  }
}

double Ties::wanted_impulse(const Row& row, double impulse, double speed) const {
  if (row.is_spring) {
    const double lack = -(row.stiffness * row.error + row.damper * speed) * time_ - impulse;
    return impulse + lack / (1 + row.damper * time_ * row.mobility);
  }
  const double most = kTopMendingSpeed / row.unit;
  const double wanted =
      is_drive(row.hold) ? row.speed
      : is_limit(row.hold) && row.error > 0
          ? -row.error / time_
          : eased(std::clamp(-row.error * kMendingRate, -most, most), impulse * row.mobility);
  return impulse + (wanted - speed) / row.mobility;
}

void Ties::correct(Company& company, Tie& tie) const {
  Twist a = tie.a.velocity(company), b = tie.b.velocity(company), on_a{}, on_b{};
  for (Row& row : tie.rows) row.change = 0;
  for (std::size_t sweep = 0; sweep < min(tie.rows.size(), kSweeps); ++sweep) {
    for (Row& row : tie.rows) {
      double& impulse = tie.load.impulses[row.hold];
      const double wanted = wanted_impulse(row, impulse, dot(row.on_a, a) + dot(row.on_b, b));
      if (!std::isfinite(wanted)) continue;
      const double allowed = std::clamp(wanted, row.least, row.most),
                   change = allowed - std::exchange(impulse, allowed);
      if (row.hold == physics::kMotor) tie.load.stalled = allowed != wanted;
      a += row.response_a * change;
      b += row.response_b * change;
      on_a += row.on_a * change;
      on_b += row.on_b * change;
      row.change += change;
    }
  }
  give(company, tie, on_a, on_b);
}

void Ties::press_on(Company& company, Tie& tie, double share) const {
  Twist on_a{}, on_b{};
  for (Row& row : tie.rows) {
    double& impulse = tie.load.impulses[row.hold];
    const double allowed = std::clamp(impulse + share * row.heading, row.least, row.most);
    const double change = allowed - std::exchange(impulse, allowed);
    row.heading = change + row.change;
    on_a += row.on_a * change;
    on_b += row.on_b * change;
  }
  if (share > 0) give(company, tie, on_a, on_b);
}

// Gauss-Seidel's sweeps alone need a thousand rounds for a taut net. So each round goes on along the last
// ones' heading, as nonsmooth conjugate gradients do (Silcowitz-Hansen, Niebe and Erleben, 2010).
void Ties::solve(Company& company) {
  double earlier = 0;
  for (int round = 1;; ++round) {
    double worst = 0, progress = 0;
    for (Tie& tie : ties_) {
      if (!tie.is_active) continue;
      correct(company, tie);
      for (const Row& row : tie.rows) {
        worst = max(worst, std::abs(row.change) * row.mobility * row.unit);
        progress += row.change * row.change * row.mobility;
      }
    }
    if (worst < kTolerableError || round == kMostRounds) break;
    for (Tie& tie : ties_) {
      if (tie.is_active) press_on(company, tie, progress < earlier ? progress / earlier : 0);
    }
    earlier = progress;
  }
}

void Ties::finish(World& world) const {
  for (const Tie& tie : ties_) {
    if (!tie.is_active) continue;
    physics::Joint& joint = world.joints[tie.joint];
    joint.load = tie.load;
    joint.load.scale(world.substep_time / time_);
    if (joint.settings.type == JointType::kGrab) joint.grip_strength = tie.rows[0].most / time_;
    for (Flesh* flesh : {tie.a.flesh, tie.b.flesh}) {
      if (flesh == nullptr) continue;
      flesh->pressing +=
          static_cast<float>(length(tie.given.linear) + std::abs(tie.given.angular) / grip_width(*flesh));
    }
    joint.add_reaction(world, tie.given);
  }
}

}  // namespace jounce::soft
