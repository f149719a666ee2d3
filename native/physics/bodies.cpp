#include "physics/bodies.hpp"

#include <tuple>

#include "physics/motion.hpp"
#include "physics/one_way.hpp"
#include "physics/pairs.hpp"
#include "physics/sleep.hpp"

namespace jounce::physics {
namespace {

// Bounds on a mass or an inertia, which keep the solver's products within a float.
constexpr double kLightest = 1e-12, kHeaviest = 1e24;

void grow_rows(World& world) {
  world.bodies.emplace_back();
  world.shapes.emplace_back();
  world.poses.emplace_back();
  world.velocities.emplace_back();
  world.supports.emplace_back();
  world.leads.emplace_back();
  world.moves.emplace_back();
  world.motions.emplace_back();
  world.neighbours.emplace_back();
  world.joints_of.emplace_back();
}

int take_last(std::vector<int>& list) {
  const int last = list.back();
  list.pop_back();
  return last;
}

// After a change to what may collide.
void filter_pairs(World& world, int body, bool all) {
  const auto& neighbours = world.neighbours[body];
  for (std::size_t i = neighbours.size(); i-- > 0;) {
    const Pair& pair = world.pairs[neighbours[i].pair];
    if (all || !may_pair(world, pair.a, pair.b)) drop_pair(world, neighbours[i].pair);
  }
  world.motions[body].relocated = true;
  mark_edited(world, body);
}

void update_mass(World& world, int index) {
  Body& body = world.bodies[index];
  const Shape& shape = *world.shapes[index];
  const double area_scale = shape.scale * shape.scale;
  body.mass = body.settings.density * shape.blueprint.area * area_scale;
  // A point keeps its radius of gyration. It would otherwise come to spin at thousands of turns a second, and
  // be a flywheel when it grew.
  body.inertia = body.settings.density * shape.blueprint.moment * area_scale *
                 (shape.scale > kSmallestScale ? area_scale : 1);
  const bool dynamic = body.settings.kind == Kind::kDynamic, turns = dynamic && !body.settings.fixed_rotation;
  const auto inverse = [](double value) {
    return static_cast<float>(1 / std::clamp(value, kLightest, kHeaviest));
  };
  world.poses[index].inverse_mass = dynamic ? inverse(body.mass) : 0;
  world.poses[index].inverse_inertia = turns ? inverse(body.inertia) : 0;
  Motion& motion = world.motions[index];
  motion.soft = body.settings.softness > 0 && shape.blueprint.mesh != nullptr;
  // So that it can be awake.
  motion.kind = motion.soft && body.settings.kind == Kind::kStatic ? Kind::kKinematic : body.settings.kind;
  motion.reach = shape.reach;
}

Vec64 centre_of(const World& world, int index) {
  const Body& body = world.bodies[index];
  const Shape& shape = *world.shapes[index];
  return body.origin + rotate(body.turn, shape.blueprint.centroid * shape.scale);
}

void update_jointed(World& world, int body) {
  for (const int joint : world.joints_of[body]) {
    JointSettings& settings = world.joints[joint].settings;
    settings.is_soft = world.motions[settings.a].soft || world.motions[settings.b].soft;
  }
  Motion& motion = world.motions[body];
  motion.jointed = false;
  world.for_each_rigid_joint(body, [&](int, int) { motion.jointed = motion.dynamic(); });
  world.mechanisms_changed |= motion.coupled() || !world.joints_of[body].empty();
}

void relink_joint_ends(World& world, const JointSettings& settings) {
  update_jointed(world, settings.a);
  update_jointed(world, settings.b);
  world.mechanisms_changed = true;
}

void touch_joint_ends(World& world, const JointSettings& settings, bool refilter) {
  wake(world, settings.a);
  wake(world, settings.b);
  if (refilter && settings.b != 0) filter_pairs(world, settings.a, false);
}

}  // namespace

World::World(double step_rate, bool sleep, int thread_count)
    : step_time(1 / step_rate), may_sleep(sleep), threads(thread_count) {
  grow_rows(*this);
  shapes[0] = std::make_shared<Shape>(Blueprint{});
  poses[0].turn = {1, 0};
}

int add_body(World& world, std::int64_t id, std::shared_ptr<const Shape> shape,
             const BodySettings& settings) {
  if (world.free_bodies.empty()) {
    world.free_bodies.push_back(static_cast<int>(world.bodies.size()));
    grow_rows(world);
  }
  const int index = take_last(world.free_bodies);
  world.bodies[index].id = id;
  world.shapes[index] = std::move(shape);
  world.poses[index].turn = {1, 0};
  configure_body(world, index, settings);
  world.bodies[index].look_changed_at = kLongAgo;
  return index;
}

void remove_body(World& world, int index) {
  wake_neighbours(world, index);
  while (!world.joints_of[index].empty()) remove_joint(world, world.joints_of[index].back());
  while (!world.neighbours[index].empty()) drop_pair(world, world.neighbours[index].back().pair);
  drop_soft_bearings(world, index);
  leave_awake(world, index);
  world.grid.remove(index);
  if (world.bodies[index].settings.sensor) std::erase(world.sensors, index);
  const bool listed = world.bodies[index].edited;
  world.bodies[index] = {};
  world.bodies[index].edited = listed;
  world.shapes[index] = nullptr;
  world.poses[index] = {};
  world.velocities[index] = Move{};
  world.motions[index] = {};
  world.free_bodies.push_back(index);
}

void drop_soft_bearings(World& world, int index) {
  if (world.soft_bearings_of(index).empty()) return;
  for (const Bearing& bearing : std::exchange(world.soft_bearings[index], {}))
    std::erase_if(world.soft_bearings[bearing.other],
                  [&](const Bearing& back) { return back.other == index; });
}

void configure_body(World& world, int index, const BodySettings& settings) {
  Body& body = world.bodies[index];
  const BodySettings old = std::exchange(body.settings, settings);
  if (body.look_changed_at != world.steps &&
      (old.scale != settings.scale || old.opacity != settings.opacity || old.tint != settings.tint)) {
    body.previous_scale = old.scale;
    body.previous_opacity = old.opacity;
    body.previous_tint = old.tint;
    body.look_changed_at = world.steps;
  }
  const auto physical = [](const BodySettings& s) {
    return std::tie(s.kind, s.density, s.friction, s.restitution, s.drag, s.angular_drag, s.gravity_scale,
                    s.scale, s.group, s.fixed_rotation, s.sensor, s.solid, s.waiting, s.upright, s.layer,
                    s.hits, s.solid_side, s.drops_through, s.surface_speed, s.ground_friction, s.softness,
                    s.staging);
  };
  if (physical(old) == physical(settings) && body.mass > 0) return;

  // So that the shortest tap of a key drops it.
  const auto sunk =
      settings.drops_through && !old.drops_through ? below_foothold(world, index) : std::nullopt;
  if (sunk) place_body(world, index, *sunk, body.degrees);
  wake_neighbours(world, index);
  if (!settings.solid || settings.sensor) drop_soft_bearings(world, index);
  const double scale = std::max(settings.scale, kSmallestScale);
  if (scale != world.shapes[index]->scale) {
    world.shapes[index] = std::make_shared<Shape>(world.shapes[index]->blueprint, scale);
    const Vec64 centre = centre_of(world, index);
    body.previous_centre += centre - std::exchange(body.centre, centre);
    load_pose(world, index);
  }
  if (old.kind != settings.kind || old.softness != settings.softness) {
    leave_awake(world, index);
    world.motions[index].pinched = false;
  }
  if (old.kind != settings.kind) body.pace = {world.velocities[index], {}};
  const double old_mass = body.mass;
  update_mass(world, index);
  update_jointed(world, index);
  if (old.softness != settings.softness) {
    for (const int joint : world.joints_of[index])
      update_jointed(world, world.joints[joint].settings.other(index));
  }
  if (body.mass < old_mass || old.kind != settings.kind) {  // The old impulses would throw it.
    for (const Neighbour neighbour : world.neighbours[index]) set_points(world, neighbour.pair, {});
    world.supports[index] = world.leads[index] = {};
    for (const int joint : world.joints_of[index]) world.joints[joint].load = {};
  }
  if (old.sensor != settings.sensor) {
    if (settings.sensor) world.sensors.push_back(index);
    if (old.sensor) std::erase(world.sensors, index);
  }
  filter_pairs(world, index, old.sensor != settings.sensor);
  fit_box(world, index);
  if (settings.kind == Kind::kStatic) body.remember_pose();
  set_velocity(world, index, body.velocity, body.spin);
}

void let_through(World& world, int index, int wall) {
  if (std::exchange(world.motions[index].passed_wall, wall) != wall) filter_pairs(world, index, false);
}

void reshape_body(World& world, int index, std::shared_ptr<const Shape> shape) {
  const Vec64 lift = lift_for(world, index, *shape);
  wake_neighbours(world, index);
  world.shapes[index] = std::move(shape);
  Body& body = world.bodies[index];
  body.mass = 0;  // As of a new body, so that all that depends on its shape is found.
  configure_body(world, index, BodySettings(body.settings));
  for (const int joint : world.joints_of[index]) world.joints[joint].load = {};
  place_body(world, index, body.origin + lift, body.degrees);
}

void place_body(World& world, int index, Vec64 origin, double degrees) {
  wake_neighbours(world, index);
  wake(world, index);
  Body& body = world.bodies[index];
  drop_soft_bearings(world, index);
  body.is_placed = true;
  body.origin = origin;
  body.degrees = degrees;
  body.turn = turn_of_degrees(degrees);
  body.centre = centre_of(world, index);
  body.remember_pose();
  load_pose(world, index);
  world.poses[index].turn = narrow(body.turn);
  for (const Neighbour neighbour : world.neighbours[index]) world.pairs[neighbour.pair].placed = true;
  mark_edited(world, index);
  fit_box(world, index);
}

void set_velocity(World& world, int index, Vec64 velocity, double spin) {
  Body& body = world.bodies[index];
  const Kind kind = body.settings.kind;
  const double top_spin = kind == Kind::kDynamic && body.settings.fixed_rotation ? 0 : kTopSpin / kRadian;
  body.velocity = kind == Kind::kStatic
                      ? Vec64{}
                      : velocity * (kTopSpeed / std::max<double>(length(velocity), kTopSpeed));
  body.spin = kind == Kind::kStatic ? 0 : std::clamp(spin, -top_spin, top_spin) + 0.0;
  world.velocities[index] = Move{narrow(body.velocity), static_cast<float>(body.spin * kRadian)};
  const bool moves = !same(world.velocities[index], {});
  if (top_spin == 0) world.leads[index].angular = world.supports[index].angular = 0;
  world.velocities[index] -= world.leads[index];
  if (kind == Kind::kKinematic && moves) wake_neighbours(world, index);
  if (moves && std::exchange(body.settings.waiting, false)) filter_pairs(world, index, false);
  wake(world, index);
  body.still_time = 0;
  mark_edited(world, index);
}

int add_joint(World& world, std::int64_t id, const JointSettings& settings) {
  if (world.free_joints.empty()) {
    world.free_joints.push_back(static_cast<int>(world.joints.size()));
    world.joints.emplace_back();
  }
  const int index = take_last(world.free_joints);
  world.joints[index] = {id, settings};
  world.joints_of[settings.a].push_back(index);
  if (settings.b != 0) world.joints_of[settings.b].push_back(index);
  relink_joint_ends(world, settings);
  touch_joint_ends(world, settings, !settings.collide);
  return index;
}

void configure_joint(World& world, int index, const JointSettings& settings) {
  Joint& joint = world.joints[index];
  const JointSettings old = std::exchange(joint.settings, settings);
  joint.settings.is_soft = old.is_soft;
  joint.settings.bends = old.bends;
  if (old.lower != settings.lower) joint.load.let_go(kLowerLimit);
  if (old.ratchet != settings.ratchet) joint.load = {};
  if (settings.friction == 0) joint.load.let_go(kFriction);
  if (old.upper != settings.upper) joint.load.let_go(kUpperLimit);
  if (settings.motor_strength == 0) joint.load.let_go(kMotor);
  touch_joint_ends(world, settings, old.collide != settings.collide);
}

void remove_joint(World& world, int index) {
  const JointSettings settings = world.joints[index].settings;
  std::erase(world.joints_of[settings.a], index);
  std::erase(world.joints_of[settings.b], index);
  world.joints[index].id = 0;
  world.free_joints.push_back(index);
  for (const int body : {settings.a, settings.b}) {
    if (world.joints_of[body].empty()) let_through(world, body, -1);
  }
  relink_joint_ends(world, settings);
  touch_joint_ends(world, settings, !settings.collide);
}

}  // namespace jounce::physics
