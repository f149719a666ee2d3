#include "soft/ties.hpp"

namespace jounce::soft {
namespace {

using physics::Hold;
using physics::JointSettings;
using physics::JointType;
using physics::kUnlimited;

// An error is undone at this rate, in 1/s, but no faster than this many px/s.
constexpr double kMendingRate = 120, kTopMendingSpeed = 400;
constexpr int kSweeps = 3;  // Over one joint's rows, which the levers of an anchor off its patch couple.
// A grab or a motor pulls on a patch with no more than Young's modulus over so many node spacings.
constexpr double kGripWidth = 2;
constexpr double kGrabAcceleration = 4e4;  // In px/s², as for a rigid body.
constexpr double kGrabSpinDrag = 6;        // In 1/s, so that a held body comes to hang still.

double grip_width(const Flesh& flesh) {
  return kGripWidth * flesh.jelly->tissue->spacing * flesh.jelly->scale;
}

// The most that a line can pull on a patch, without tearing at it.
double strength_of(const World& world, const Flesh* flesh, const physics::Line& line) {
  if (flesh == nullptr) return kUnlimited;
  const double force =
      flesh->jelly->stuff.young * world.bodies[flesh->jelly->slot].settings.density * grip_width(*flesh);
  return line.is_angular() ? force * grip_width(*flesh) / 2 : force;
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

}  // namespace

void Ties::list(const World& world, Company& company) {
  ties_.clear();
  const auto end_of = [&](int slot, Vec64 anchor) {
    End end{slot, company.flesh(slot), {}};
    if (end.flesh != nullptr)
      end.patch.emplace(*end.flesh->jelly->tissue, narrow(anchor) - end.flesh->jelly->tissue->centroid);
    return end;
  };
  for (int index = 0; index < std::ssize(world.joints); ++index) {
    const JointSettings& settings = world.joints[index].settings;
    if (world.joints[index].id != 0 && settings.is_soft)
      ties_.push_back({index, end_of(settings.a, settings.anchor_a), end_of(settings.b, settings.anchor_b)});
  }
}

void Ties::End::prepare(const World& world, Company& company, Vec64 bend) {
  const physics::Pose& pose = world.poses[slot];
  if (flesh == nullptr) {
    guest = company.invite(world, slot);
    inverse_mass = pose.inverse_mass;
    inverse_inertia = pose.inverse_inertia;
    return;
  }
  const Jelly& jelly = *flesh->jelly;
  const Fit fit = flesh->fit(patch->nodes());
  const Bulk bulk = flesh->bulk_of(patch->nodes());
  const Vec turned = unrotate(pose.turn, fit.turn);
  // From the patch's centre: to the anchor, and from there back along the world's own arm.
  offset = rotate(widen(fit.turn), widen(-fit.rest_centre) - bend) * jelly.scale;
  moved = {flesh->base + widen(bulk.centre) + offset - pose.exact_centre(),
           elementary::atan2(turned.y, turned.x)};
  inverse_mass = 1 / bulk.mass;
  inverse_inertia = 1 / bulk.inertia;
  flesh->is_touched = true;
}

physics::Twist<double> Ties::End::velocity(const Company& company) const {
  return widen(flesh != nullptr ? flesh->bulk_of(patch->nodes()).velocity : company.guests[guest].velocity);
}

void Ties::End::push(Company& company, const Twist& impulse) const {
  const Move change = bounded(narrow(response(impulse)));
  if (flesh != nullptr) {
    flesh->add_velocity(patch->nodes(), flesh->bulk_of(patch->nodes()).centre, change);
  } else {
    company.guests[guest].velocity += change;
  }
}

void Ties::prepare(const World& world, Company& company, float time) {
  time_ = time;
  for (Tie& tie : ties_) {
    tie.rows.clear();
    if (!world.motions[tie.a.slot].moving() && !world.motions[tie.b.slot].moving()) continue;
    const JointSettings& settings = world.joints[tie.joint].settings;
    tie.a.prepare(world, company, settings.bends[0]);
    tie.b.prepare(world, company, settings.bends[1]);
    add_rows(world, tie);
  }
}

void Ties::add_rows(const World& world, Tie& tie) const {
  const physics::Joint& joint = world.joints[tie.joint];
  const JointSettings& settings = joint.settings;
  const physics::Anchors anchors = physics::Anchors(world, settings).moved(tie.a.moved, tie.b.moved);
  const physics::Mobility ends{tie.a.inverse_mass, tie.a.inverse_inertia, tie.b.inverse_mass,
                               tie.b.inverse_inertia};
  const auto add = [&](Hold hold, const physics::Strain& strain) -> Row& {
    physics::Line line = strain.line;
    line.lever_a += cross(tie.a.offset, line.along);
    line.lever_b += cross(tie.b.offset, line.along_b());
    return tie.rows.emplace_back(Row{hold, line, anchors.wrench(strain.line), strain.error,
                                     ends.coupling(line, line) + kTiny, is_limit(hold) ? 0 : -kUnlimited,
                                     kUnlimited, joint.load.impulses[hold] * time_ / world.substep_time});
  };
  const auto add_spring = [&](Hold hold, const physics::Strain& strain) -> Row& {
    Row& row = add(hold, strain);
    const double mass = sprung_mass(world, settings, anchors),
                 omega = pulsatance(settings, world.substep_time, mass);
    row.stiffness = min(mass * omega * omega, 1 / (row.mobility * time_ * time_));
    row.damper = 2 * mass * settings.damping * omega;
    row.is_soft = true;
    return row;
  };
  const auto bound = [&](Row& row, double force) { row.least = -(row.most = force); };
  const auto strength = [&](const Row& row) {
    return min(strength_of(world, tie.a.flesh, row.line), strength_of(world, tie.b.flesh, row.line));
  };

  if (settings.type == JointType::kSpring) {
    add_spring(physics::kFirstLock, anchors.stretched());
  } else if (settings.type == JointType::kGrab) {
    for (const auto& [hold, along] :
         {std::pair(physics::kFirstLock, Vec64{1, 0}), {physics::kSecondLock, {0, 1}}}) {
      Row& row = add_spring(hold, anchors.pinned(along));
      bound(row, min(strength(row), kGrabAcceleration * world.bodies[settings.a].mass));
    }
    Row& row = add(physics::kThirdLock, {physics::kTurning, 0});
    row.damper = kGrabSpinDrag * world.bodies[settings.a].inertia;
    row.is_soft = true;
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

void Ties::warm_start(Company& company) {
  for (const Tie& tie : ties_) {
    Twist on_a{}, on_b{};
    for (const Row& row : tie.rows) {
      on_a += Twist{row.line.along, row.line.lever_a} * row.impulse;
      on_b -= Twist{row.line.along_b(), row.line.lever_b} * row.impulse;
    }
    if (tie.rows.empty()) continue;
    tie.a.push(company, on_a);
    tie.b.push(company, on_b);
  }
}

// What a row's impulse lacks at this speed.
double Ties::correction(const Row& row, double speed) const {
  if (row.is_soft)
    return -((row.stiffness * row.error + row.damper * speed) * time_ + row.impulse) /
           (1 + row.damper * time_ * row.mobility);
  const double most = kTopMendingSpeed / row.line.pixels_per_unit();
  const double wanted = is_drive(row.hold) ? row.speed
                        : is_limit(row.hold) && row.error > 0
                            ? -row.error / time_
                            : std::clamp(-row.error * kMendingRate, -most, most);
  return (wanted - speed) / row.mobility;
}

void Ties::solve(Company& company) {
  for (Tie& tie : ties_) {
    if (tie.rows.empty()) continue;
    const Twist first_a = tie.a.velocity(company), first_b = tie.b.velocity(company);
    Twist on_a{}, on_b{};
    const auto speed = [&](const Row& row) {
      return row.line.speed(first_a + tie.a.response(on_a), first_b + tie.b.response(on_b));
    };
    for (int sweep = 0; sweep < kSweeps; ++sweep) {
      for (Row& row : tie.rows) {
        const double impulse =
            std::clamp(row.impulse + correction(row, speed(row)), row.least * time_, row.most * time_);
        const double change = impulse - std::exchange(row.impulse, impulse);
        on_a += Twist{row.line.along, row.line.lever_a} * change;
        on_b -= Twist{row.line.along_b(), row.line.lever_b} * change;
      }
    }
    for (Row& row : tie.rows) {
      row.error += speed(row) * time_;
      row.total += row.impulse;
    }
    tie.a.push(company, on_a);
    tie.b.push(company, on_b);
  }
}

void Ties::finish(World& world) const {
  for (const Tie& tie : ties_) {
    physics::Joint& joint = world.joints[tie.joint];
    for (const Row& row : tie.rows) {
      const bool is_sound = std::isfinite(row.total);
      joint.load.impulses[row.hold] = is_sound ? row.impulse * world.substep_time / time_ : 0;
      if (row.hold == physics::kMotor) joint.load.stalled = std::abs(row.impulse) >= row.most * time_;
      if (is_sound) joint.add_reaction(world, row.wrench * row.total);
    }
  }
}

}  // namespace jounce::soft
