#include "liquid/restraints.hpp"

#include "physics/materials.hpp"
#include "physics/sleep.hpp"
#include "physics/springs.hpp"

namespace jounce::liquid {
namespace {

using physics::World;

constexpr float kNoBound = physics::kFar;
constexpr std::size_t kMostDryBodies = 200;  // Any further ones are taken as unmoved by the liquid.
constexpr float kWidestGap = 0.5f;           // In px, for a contact that bears nothing.
// In px/s². With more, a light body under deep liquid would be shot away whenever the two steps disagreed.
constexpr float kMostBorne = 4e4f;

void add_contacts(const World& world, const physics::Pair& pair, std::vector<Restraint>& restraints) {
  if (pair.placed || pair.tangled != 0 || pair.sensing) return;
  const physics::Pose &a = world.poses[pair.a], &b = world.poses[pair.b];
  for (int i = 0; i < pair.points; ++i) {
    const Vec force = world.contacts.impulse(pair, i) * (1 / world.substep_time);
    const physics::Touch<float> touch =
        measure(world.contacts.feature(pair, i), {a.to(b), a.turn, b.turn, {}, {}}, force.x > 0);
    const auto row = [&](Vec along, float target, float last) {
      return Restraint{pair.a, pair.b,  wrench(touch.arm_a, -along), wrench(touch.arm_b, along), target, last,
                       0,      kNoBound};
    };
    const float gap = max(touch.separation, 0.0f);
    const Restraint pressing = row(touch.normal, -gap / static_cast<float>(world.step_time), force.x);
    const float speed =
        dot(pressing.on_a, world.velocities[pair.a]) + dot(pressing.on_b, world.velocities[pair.b]);
    if (!std::isfinite(force.x + force.y) || (force.x == 0 && gap > kWidestGap && speed > pressing.target))
      continue;
    restraints.push_back(pressing);
    restraints.back().most_borne = kMostBorne;
    if (pair.material.friction == 0) continue;
    restraints.push_back(row(perp(touch.normal), pair.material.belt, force.y));
    restraints.back().friction = pair.material.friction;
  }
}

// Of a soft body, whose bulk stands in for it.
void add_bearing(const World& world, int body, const physics::Bearing& bearing,
                 std::vector<Restraint>& restraints) {
  const auto add = [&](physics::Vec64 along) -> Restraint& {
    const auto on = [&](int each, float sign) {
      return wrench(narrow(bearing.point - world.poses[each].exact_centre()), narrow(along) * sign);
    };
    return restraints.emplace_back(Restraint{bearing.other, body, on(bearing.other, -1), on(body, 1), 0,
                                             static_cast<float>(dot(bearing.force, along)), 0, kNoBound});
  };
  // A load on its bulk would weigh on every part of it, and so flatten a cup.
  add(bearing.normal).most_borne = static_cast<float>(length(world.gravity));
  const physics::Material<float> material = material_of(world, {.a = body, .b = bearing.other});
  if (material.friction == 0) return;
  Restraint& rubbing = add(perp(bearing.normal));
  rubbing.friction = material.friction;
  rubbing.target = material.belt;
}

void add_joint(const World& world, const physics::Joint& joint, std::vector<Restraint>& restraints) {
  const physics::JointSettings& settings = joint.settings;
  if (settings.type == physics::JointType::kSpring) return;  // It is part of a solid's acceleration.
  const physics::Anchors anchors(world, settings);
  const double time = world.step_time;
  const auto add = [&](const physics::Line& line, double target, double force, double least, double most) {
    const auto narrowed = [](double value) {
      return static_cast<float>(std::clamp<double>(value, -kNoBound, kNoBound));
    };
    restraints.push_back({settings.a, settings.b, narrow(physics::Twist<double>{line.along, line.lever_a}),
                          narrow(physics::Twist<double>{-line.along_b(), -line.lever_b}), narrowed(target),
                          narrowed(force), narrowed(least), narrowed(most)});
  };
  if (settings.type == physics::JointType::kGrab) {
    const double omega = pulsatance(settings, world.substep_time),
                 damper = 2 * settings.damping + time * omega;
    const physics::Pose& pose = world.poses[settings.a];
    // Liquid that gave way to more than the grab can give would drive the body backwards.
    const double strength =
        settings.is_soft ? joint.grip_strength : physics::kGrabAcceleration * world.bodies[settings.a].mass;
    const physics::Vec64 first = settings.is_soft ? physics::Vec64{1, 0} : direction(anchors.gap);
    for (const physics::Vec64 along : {first, perp(first)}) {
      const auto [line, error] = anchors.pinned(along);
      add(line, -omega * error / damper, 0, -strength, strength);
      restraints.back().softness = static_cast<float>(
          (pose.inverse_mass + pose.inverse_inertia * line.lever_a * line.lever_a) / (omega * damper));
    }
    return;
  }
  for (const physics::Hold hold : physics::kAllHolds) {
    if (!anchors.has(hold)) continue;
    const auto [line, error] = anchors.strain(hold);
    const double force = joint.load.impulses[hold] / world.substep_time;
    if (!std::isfinite(force)) continue;
    if (is_limit(hold)) {
      add(line, -max(error, 0.0) / time, force, 0, kNoBound);
    } else if (hold == physics::kMotor) {
      const double strength = settings.motor_adapts && !joint.load.stalled
                                  ? kNoBound
                                  : max(settings.motor_strength, std::abs(force));
      add(line, settings.motor_speed, force, -strength, strength);
    } else if (hold == physics::kFriction) {
      add(line, 0, force, -settings.friction, settings.friction);
    } else if (hold == physics::kSuspension) {
      add(line, 0, force, force, force);
    } else {
      add(line, 0, force, -kNoBound, kNoBound);
    }
  }
}

}  // namespace

void find_restraints(World& world, const Solids& solids, std::vector<Restraint>& restraints) {
  restraints.clear();
  std::vector<int> bodies;
  std::vector<int> turns(solids.all.size(), kNone);  // Where each stands in `bodies`.
  const auto list = [&](int body) {
    turns[body] = static_cast<int>(bodies.size());
    bodies.push_back(body);
  };
  for (const int body : solids.blocking) {
    if (!solids[body].is_wet || !world.motions[body].dynamic()) continue;
    wake(world, body);
    list(body);
  }
  if (world.substeps == 0) return;  // The world has yet to take a step.
  const std::size_t most = bodies.size() + kMostDryBodies;
  for (int turn = 0; turn < std::ssize(bodies); ++turn) {
    const int body = bodies[turn];
    // Adds the rows between two bodies, unless the other has had its turn.
    const auto tie = [&](int other, const auto& add) {
      if (turns[other] != kNone && turns[other] < turn) return;
      const std::size_t first = restraints.size();
      add();
      if (restraints.size() == first || turns[other] != kNone) return;
      if (world.motions[other].dynamic() && bodies.size() < most) return list(other);
      for (Restraint& row : std::span(restraints).subspan(first)) {
        Move& on_other = row.a == other ? row.on_a : row.on_b;
        row.target -= dot(std::exchange(on_other, {}), solids[other].velocity);
      }
    };
    for (const physics::Neighbour next : world.neighbours[body])
      tie(next.body, [&] { add_contacts(world, world.pairs[next.pair], restraints); });
    for (const physics::Bearing& bearing : world.soft_bearings_of(body))
      tie(bearing.other, [&] { add_bearing(world, body, bearing, restraints); });
    for (const int joint : world.joints_of[body])
      tie(world.joints[joint].settings.other(body),
          [&] { add_joint(world, world.joints[joint], restraints); });
  }
}

}  // namespace jounce::liquid
