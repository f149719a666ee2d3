#include "physics/loads.hpp"

namespace jounce::physics {
namespace {

constexpr float kTouchingGap = 0.1f;   // In px, for a point that bears nothing.
constexpr double kSameNormal = 0.995;  // A cosine.

void add_bearings(const World& world, int body, const Pair& pair, std::vector<Bearing>& bearings) {
  if (pair.placed) return;  // Its points are from where it was before.
  const Pose &a = world.poses[pair.a], &b = world.poses[pair.b];
  const bool is_parked = ContactStore::home_of(pair) == Home::kParked;
  const double sign = body == pair.b ? 1 : -1;
  const double rate = is_parked ? 1 : 1 / world.substep_time;
  const std::size_t first = bearings.size();
  std::vector<double> weights;
  for (int i = 0; i < pair.points; ++i) {
    const Vec impulse = world.contacts.impulse(pair, i);
    if (!std::isfinite(impulse.x + impulse.y)) continue;  // After a joint with an absurd lever has failed.
    const Touch<float> touch =
        measure(world.contacts.feature(pair, i), {a.to(b), a.turn, b.turn, {}, {}}, impulse.x > 0);
    if (impulse.x == 0 && touch.separation > kTouchingGap) continue;
    const Vec64 normal = widen(touch.normal) * sign, point = a.exact_centre() + widen(touch.arm_a);
    std::size_t same = first;
    while (same < bearings.size() && dot(bearings[same].normal, normal) < kSameNormal) ++same;
    if (same == bearings.size()) {
      bearings.push_back({body == pair.b ? pair.a : pair.b, point, normal, {}});
      weights.push_back(0);
    }
    const double weight = double{impulse.x} + kTiny;
    bearings[same].point += (point - bearings[same].point) * (weight / (weights[same - first] += weight));
    bearings[same].force += rotate(normal, widen(impulse)) * rate;
  }
}

Load joint_load(const World& world, int body, const Joint& joint) {
  const Anchors anchors(world, joint.settings);
  const Vec64 centre = world.poses[body].exact_centre();
  if (const JointSettings& rack = joint.settings; rack.type == JointType::kRack) {  // Where the teeth meet.
    const Vec64 across = rotate(widen(world.poses[rack.b].turn), perp(rack.axis));
    return {LoadKind::kJoint, world.poses[rack.a].exact_centre() + anchors.arm_a + across * rack.ratio,
            body == rack.a ? joint.reaction.linear : -joint.reaction.linear};
  }
  if (body == joint.settings.a) return {LoadKind::kJoint, centre + anchors.arm_a, joint.reaction.linear};
  const bool is_pulley = joint.settings.type == JointType::kPulley;
  return {LoadKind::kJoint, centre + anchors.arm_b,
          is_pulley ? -anchors.strain(kUpperLimit).line.along_b() * length(joint.reaction.linear)
                    : -joint.reaction.linear};
}

}  // namespace

std::vector<Bearing> bearings_of(const World& world, int body) {
  const std::span<const Bearing> soft = world.soft_bearings_of(body);
  std::vector<Bearing> bearings(soft.begin(), soft.end());
  for (const Neighbour neighbour : world.neighbours[body])
    add_bearings(world, body, world.pairs[neighbour.pair], bearings);
  return bearings;
}

std::vector<Load> loads_on(const World& world, int index) {
  const Body& body = world.bodies[index];
  const BodySettings& settings = body.settings;
  std::vector<Load> loads;
  const auto add = [&](const Load& load) {
    if (length(load.force) > 0) loads.push_back(load);
  };
  if (settings.kind == Kind::kDynamic && !settings.waiting) {
    add({LoadKind::kWeight, body.centre, world.gravity * (settings.gravity_scale * body.mass)});
    Vec pull = world.motions[index].pull;
    const auto time = static_cast<float>(world.step_time / world.ordinary_substeps());
    for (const Field& field : world.fields) {
      const auto density = static_cast<float>(settings.density);
      pull += field.kick(narrow(body.centre), narrow(body.velocity), time, density) * (1 / time);
    }
    add({LoadKind::kField, body.centre, widen(pull) * body.mass});
    add({LoadKind::kDrag, body.centre, body.velocity * (-settings.drag * body.mass)});
    add({LoadKind::kFriction, body.centre, widen(world.motions[index].scrape) * body.mass});
    add({LoadKind::kApplied, body.centre, body.last_force});
  }
  for (const Bearing& bearing : bearings_of(world, index)) {
    const Vec64 along = perp(bearing.normal);
    add({LoadKind::kNormal, bearing.point, bearing.normal * dot(bearing.force, bearing.normal)});
    add({LoadKind::kFriction, bearing.point, along * dot(bearing.force, along)});
  }
  for (const int joint : world.joints_of[index]) add(joint_load(world, index, world.joints[joint]));
  return loads;
}

bool has_had_blow(const World& world, int body) {
  // A joint's shows only by its size: over this share of the speed, and so many steps of gravity.
  constexpr double kSmoothShare = 0.3, kSmoothFalls = 2;
  const Body& own = world.bodies[body];
  return world.motions[body].struck ||
         length(own.last_gain.linear) >
             kSmoothShare * length(own.velocity) + kSmoothFalls * length(world.gravity) * world.step_time;
}

Vec64 acceleration_of(const World& world, int body) {
  const Motion& motion = world.motions[body];
  if (!motion.awake()) return {};
  const Body& own = world.bodies[body];
  return (motion.yields() ? own.last_gain.linear : widen(own.pace.change.linear)) * (1 / world.step_time);
}

}  // namespace jounce::physics
