#include "physics/springs.hpp"

namespace jounce::physics {
namespace {

// The square of the radians for each substep at which all of a body's springs together may swing it. At 4
// they would blow up.
constexpr double kTopSquaredPhase = 2;
constexpr double kGrabSpinDrag = 3;   // In 1/s, so that a held body comes to hang still.
constexpr double kTopSpinDrag = 0.5;  // The share of its spin that this may take in one substep.

Mobility mobility_of(const World& world, const JointSettings& settings) {
  return {world.poses[settings.a].inverse_mass, world.poses[settings.a].inverse_inertia,
          world.poses[settings.b].inverse_mass, world.poses[settings.b].inverse_inertia};
}

double stiffness_of(const World& world, const JointSettings& settings, const Line& line) {
  const Mobility ends = mobility_of(world, settings);
  const auto sharing = [&](int body) {
    return world.motions[body].dynamic() ? static_cast<double>(world.joints_of[body].size()) : 0;
  };
  const double time = world.substep_time;
  const double omega = pulsatance(settings, time, 1 / (ends.inverse_mass_a + ends.inverse_mass_b));
  const double stiffest = kTopSquaredPhase / (time * time * ends.coupling(line, line) *
                                              max(sharing(settings.a), sharing(settings.b)));
  return min(omega * omega / (ends.inverse_mass_a + ends.inverse_mass_b), stiffest);
}

class Ends {
 public:
  Ends(World& world, const JointSettings& settings)
      : mobility(mobility_of(world, settings)),
        a_(world.velocities[settings.a]),
        b_(world.velocities[settings.b]) {}

  double speed(const Line& line) const { return line.speed(widen(a_), widen(b_)); }
  void push(const Line& line, double impulse) {
    const Twist<double> a{line.along * mobility.inverse_mass_a, line.lever_a * mobility.inverse_inertia_a};
    const Twist<double> b{line.along * mobility.inverse_mass_b, line.lever_b * mobility.inverse_inertia_b};
    a_ = narrow(widen(a_) + a * impulse);
    b_ = narrow(widen(b_) - b * impulse);
  }

  Mobility mobility;

 private:
  Velocity &a_, &b_;
};

// The stiffness acts explicitly, which keeps the energy, and the damping implicitly, which is always stable.
void pull_spring(World& world, Joint& joint) {
  const JointSettings& settings = joint.settings;
  const double time = world.substep_time;
  const Anchors anchors(world, settings);
  const auto [line, stretch] = anchors.stretched();
  Ends ends(world, settings);
  const double inverse_mass = ends.mobility.coupling(line, line);
  const double reduced_mass = 1 / (ends.mobility.inverse_mass_a + ends.mobility.inverse_mass_b);
  const double omega = pulsatance(settings, time, reduced_mass);
  const double stiffness = stiffness_of(world, settings, line);
  const double damper = 2 * reduced_mass * settings.damping * omega * time;
  const double impulse =
      -(stiffness * stretch * time + damper * ends.speed(line)) / (1 + damper * inverse_mass);
  ends.push(line, impulse);
  joint.add_reaction(world, anchors.wrench(line) * impulse);
}

// An implicit damped spring on the grabbed point's own acceleration, which is why mass does not matter.
void pull_grabbed(World& world, const JointSettings& settings) {
  const double time = world.substep_time;
  const Anchors anchors(world, settings);
  const Strain x = anchors.pinned({1, 0});
  const Strain y = anchors.pinned({0, 1});
  Ends ends(world, settings);
  const double inverse_mass = ends.mobility.inverse_mass_a;
  const double omega = pulsatance(settings, time);
  const double damper = time * omega * (2 * settings.damping + time * omega);
  const auto wanted = [&](const Strain& strain) {
    return -(time * omega * omega * strain.error + damper * ends.speed(strain.line)) / (1 + damper);
  };
  const double xx = ends.mobility.coupling(x.line, x.line);
  const double xy = ends.mobility.coupling(x.line, y.line);
  const double yy = ends.mobility.coupling(y.line, y.line);
  const double determinant = inverse_mass * (xx + yy - inverse_mass);
  Vec64 impulse = Vec64{yy * wanted(x) - xy * wanted(y), xx * wanted(y) - xy * wanted(x)} * (1 / determinant);
  const double most = kGrabAcceleration * time / inverse_mass;
  impulse = impulse * (most / max(length(impulse), most));
  ends.push(x.line, impulse.x);
  ends.push(y.line, impulse.y);
}

void calm_grabbed(World& world, const JointSettings& settings) {
  Ends ends(world, settings);
  const double inverse_mass = ends.mobility.inverse_mass_a;
  const double inverse_inertia = ends.mobility.inverse_inertia_a;
  if (inverse_inertia == 0) return;
  const Vec64 arm = Anchors(world, settings).arm_a;
  const double about_grip = 1 + dot(arm, arm) * inverse_inertia / inverse_mass;
  const double share = min(kTopSpinDrag, kGrabSpinDrag * world.substep_time * about_grip);
  ends.push(kTurning, -ends.speed(kTurning) * share / inverse_inertia);
}

}  // namespace

float grab_strain(const World& world, const JointSettings& settings) {
  const double omega = pulsatance(settings, world.substep_time);
  return static_cast<float>(omega * omega * length(Anchors(world, settings).gap));
}

Move smooth_acceleration(const World& world, int body, float ahead) {
  const Pose& pose = world.poses[body];
  Twist<double> pull{};
  for (const int joint : world.joints_of[body]) {
    const JointSettings& settings = world.joints[joint].settings;
    if (settings.type != JointType::kSpring || !world.motions[body].dynamic()) continue;
    const auto travel = [&](int end) { return widen(world.velocities[end] * ahead); };
    const auto [line, stretch] =
        Anchors(world, settings).moved(travel(settings.a), travel(settings.b)).stretched();
    const double tension = stiffness_of(world, settings, line) * stretch;
    pull += body == settings.a ? Twist<double>{line.along, line.lever_a} * -tension
                               : Twist<double>{line.along, line.lever_b} * tension;
  }
  return Move{world.motions[body].fall, 0} +
         narrow(Twist<double>{pull.linear * pose.inverse_mass, pull.angular * pose.inverse_inertia});
}

void pull_springs(World& world, std::span<const int> joints) {
  for (const int index : joints) {
    Joint& joint = world.joints[index];
    if (joint.settings.type == JointType::kGrab) {
      if (!world.motions[joint.settings.a].jointed) pull_grabbed(world, joint.settings);  // Or a Slice does.
      calm_grabbed(world, joint.settings);
    } else {
      pull_spring(world, joint);
    }
  }
}

}  // namespace jounce::physics
