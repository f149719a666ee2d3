#include "physics/motion.hpp"

#include <atomic>

#include "base/threads.hpp"
#include "base/vector_path.hpp"
#include "physics/districts.hpp"
#include "physics/flight.hpp"
#include "physics/sleep.hpp"
#include "physics/upright.hpp"

namespace jounce::physics {
namespace {

constexpr double kFarthest = 1e8;      // In px. What falls for ever stops here.
constexpr double kSlightTurn = 0.004;  // In radians. Within it, `small_turn` is as precise as a double.
// A held body is still below this many allowances a second: 1.4 px/s for a letter 32 px high. In a heap it
// may also move by its radius a second, or a comma that creeps would keep all of that awake.
constexpr float kStillness = 8;
// There it may tremble so many times as fast, if its mean over so many seconds is still.
constexpr float kTremble = 10;
constexpr double kTremblingTime = 0.15;
// In seconds. It must also be below the speed that it would gain by falling for this long.
constexpr float kStillTime = 0.0015f;
// A machine or a lone body that gains this many px/s² for so many seconds before it is ready to
// sleep is starting, however slowly. A shorter time, and a slight swing would never sleep.
constexpr double kSlowestStart = 0.02;
constexpr float kStartingTime = 0.3f;
// In px/s. Below it, half a substep's gravity would be a jolt, and the energy at stake is nothing.
// Under strong gravity the bound is this many substeps' worth of it.
constexpr float kSlowestRestagger = 30, kRestaggerKicks = 4;

// Each core takes the bodies whose contacts it solves, so they stay in its cache.
template <class Visit>
void for_each_awake(World& world, const Visit& visit) {
  for_commons_and_districts(world, [&](int district) {
    for (const int body : residents(world, district)) visit(body);
  });
}

Move resisted(const World& world, int index, Move velocity) {
  const BodySettings& settings = world.bodies[index].settings;
  const float time = world.substep_time;
  for (const Field& field : world.fields) {
    if (field.type == Field::Type::kAttractor) continue;
    velocity.linear +=
        field.kick(world.poses[index].centre(), velocity.linear, time, static_cast<float>(settings.density));
  }
  if (settings.upright && !settings.fixed_rotation)
    velocity.angular = righted(world, index, velocity.angular);
  const auto kept = [&](double drag) {  // Padé's approximation of exp(-x), which stays positive.
    const float x = static_cast<float>(drag) * time;
    return 1 / (1 + x + 0.5f * x * x);
  };
  // What it gained by falling has been resisted for only half of the time.
  velocity.linear += world.motions[index].fall * (0.5f * static_cast<float>(settings.drag) * time * time);
  return {velocity.linear * kept(settings.drag), velocity.angular * kept(settings.angular_drag)};
}

// Makes the attractors' pull at the body's new place a part of its fall, and returns the change.
Vec follow_attractors(World& world, int index) {
  Motion& motion = world.motions[index];
  if (!motion.resisted) return {};
  Vec lure{};
  for (const Field& field : world.fields) {
    if (field.type == Field::Type::kAttractor) lure += field.kick(world.poses[index].centre(), {}, 1);
  }
  const Vec change = lure - std::exchange(motion.lure, lure);
  motion.fall += change;
  return change;
}

Twist<double> acceleration(const World& world, int index) {
  const Body& body = world.bodies[index];
  if (body.settings.kind != Kind::kDynamic || body.settings.waiting) return {};
  const Pose& pose = world.poses[index];
  const Vec64 linear = world.gravity * body.settings.gravity_scale + body.force * pose.inverse_mass;
  const auto limit = [](double value) {
    return std::clamp<double>(value, -kTopAcceleration, kTopAcceleration);
  };
  return {{limit(linear.x), limit(linear.y)}, limit(body.torque * pose.inverse_inertia)};
}

// From its mean velocity over the step, and that which it had before.
void time_stillness(World& world, int index, Move mean, const Twist<double>& earlier) {
  Body& body = world.bodies[index];
  const Motion& motion = world.motions[index];
  const Shape& shape = *world.shapes[index];
  const double time = world.step_time;
  const bool held = motion.dynamic() && (!motion.free || !world.joints_of[index].empty());
  const float weighed = kFreeStillness + kStillTime * length(motion.fall);
  const bool is_heaped = held && world.neighbours[index].size() >= kFewestInHeap;
  const float limit = held ? min(max(kStillness * motion.allowance, is_heaped ? shape.radius : 0), weighed)
                      : motion.dynamic() ? kFreeStillness
                                         : 0;
  const auto is_below = [&](Move velocity, float most) {
    return squared_size(velocity, shape.radius) <= most * most;
  };
  const bool may_tremble = is_heaped && is_below(world.velocities[index], kTremble * limit);
  auto& [rising_time, drift] = body.trend;
  drift =
      mean + (drift - mean) * static_cast<float>(may_tremble ? kTremblingTime / (kTremblingTime + time) : 0);
  const bool still = (is_below(mean, limit) && is_below(world.velocities[index], limit)) ||
                     (may_tremble && is_below(drift, limit));
  const auto speed_of = [&](Twist<double> twist) {
    return std::sqrt(squared_size<double>(twist, shape.radius));
  };
  const auto is_dynamic = [&](Neighbour each) { return world.motions[each.body].dynamic(); };
  const bool rises =
      still && body.still_time < kTimeToSleep &&
      (!world.joints_of[index].empty() || std::ranges::none_of(world.neighbours[index], is_dynamic)) &&
      speed_of({body.velocity, body.spin * kRadian}) > speed_of(earlier) + kSlowestStart * time;
  rising_time = rises ? rising_time + static_cast<float>(time) : 0;
  body.still_time = still && rising_time < kStartingTime ? body.still_time + static_cast<float>(time) : 0;
}

void finish_body(World& world, int index, bool has_coasted) {
  Body& body = world.bodies[index];
  Motion& motion = world.motions[index];
  Pose& pose = world.poses[index];
  Velocity& velocity = world.velocities[index];
  const double time = world.step_time;
  const Twist<double> earlier{body.velocity, body.spin * kRadian};
  body.remember_pose();
  // Without gravity, one that is pushed out of an overlap can be left with just the velocity that it had.
  if (motion.ballistic && (motion.free || has_coasted) && same(velocity, motion.unconstrained)) {
    const Twist<double> gain = acceleration(world, index) * time;
    body.centre += (body.velocity + gain.linear * 0.5) * time;
    body.degrees += (body.spin + gain.angular / kRadian * 0.5) * time;
    body.velocity += gain.linear;
    body.spin += gain.angular / kRadian;
    velocity = Move{narrow(body.velocity), static_cast<float>(body.spin * kRadian)};
  } else {
    body.centre = pose.exact_centre();
    body.degrees += motion.turned * (1 / kRadian);
    motion.ballistic = false;
  }
  if (const Move capped = bounded(velocity); !motion.ballistic || !same(capped, velocity)) {
    velocity = capped;
    const Move shown = world.has_joints() ? velocity + world.leads[index] : capped;
    body.velocity = widen(shown.linear);
    body.spin = shown.angular * (1 / kRadian);
  }
  body.centre = {std::clamp(body.centre.x, -kFarthest, kFarthest),
                 std::clamp(body.centre.y, -kFarthest, kFarthest)};
  const Shape& shape = *world.shapes[index];
  const double turned = (body.degrees - body.previous_degrees) * kRadian;
  if (turned != 0) {
    body.turn = std::abs(turned) < kSlightTurn ? rotate(body.turn, small_turn(turned))
                                               : turn_of_degrees(body.degrees);
    pose.turn = narrow(body.turn);
    body.origin = body.centre - rotate(body.turn, shape.blueprint.centroid * shape.scale);
  } else {
    body.origin += body.centre - body.previous_centre;
  }
  load_pose(world, index);

  const Move mean = narrow(Twist<double>{body.centre - body.previous_centre, turned} * (1 / time));
  time_stillness(world, index, mean, earlier);
  body.last_gain = Twist<double>{body.velocity, body.spin * kRadian} - earlier;
  body.last_force = std::exchange(body.force, {});
  body.torque = 0;
}

}  // namespace

void load_pose(World& world, int index) {
  const Body& body = world.bodies[index];
  Pose& pose = world.poses[index];
  pose.base = narrow(body.centre);
  pose.offset = narrow(body.centre - widen(pose.base));
  world.motions[index].turned = 0;
}

void load_forces(World& world, int index) {
  const BodySettings& settings = world.bodies[index].settings;
  Motion& motion = world.motions[index];
  const Twist<double> forced = acceleration(world, index);
  motion.fall = narrow(forced.linear);
  motion.pull = motion.lure = motion.scrape = {};
  motion.angular_acceleration = static_cast<float>(forced.angular);
  motion.resisted = motion.dynamic() && !settings.waiting &&
                    (settings.drag > 0 || settings.angular_drag > 0 || settings.upright ||
                     settings.ground_friction > 0 || !world.fields.empty());
  follow_attractors(world, index);
}

void Strays::prepare(const World& world) { lists_.resize(district_count(world) + 1); }

void Strays::list(World& world, int district) {
  std::vector<int>& own = lists_[district].bodies;
  JOUNCE_KERNEL(list_stray_bodies)(world, residents(world, district), own);
  for (const int body : own) world.velocities[body] = bounded(world.velocities[body]);
}

void Strays::take(std::vector<int>& bodies) {
  for (List& list : lists_) {
    if (list.bodies.empty()) continue;  // Writing would take it from its core.
    for (const int body : list.bodies) bodies.push_back(body);
    list.bodies.clear();
  }
}

Outset begin_bodies(World& world, Strays& strays) {
  const float time = static_cast<float>(world.step_time);
  std::atomic<bool> resists = false, scrapes = false, was_pinched = false;
  for_commons_and_districts(world, [&](int district) {
    Outset own;
    for (const int body : residents(world, district)) {
      Motion& motion = world.motions[body];
      own.was_pinched |= std::exchange(motion.pinched, false);
      load_forces(world, body);
      own.resists |= motion.resisted;
      own.scrapes |= motion.resisted && world.bodies[body].settings.ground_friction > 0;
      motion.struck = false;
      motion.ballistic = !motion.resisted;
      motion.unconstrained = world.velocities[body];
      motion.strayed += std::exchange(motion.plan, {}) * time;
      const Move travel = motion.strayed + expected_velocity(world, body) * time;
      if (std::exchange(motion.due, false) || world.bodies[body].edited || motion.has_strayed() ||
          squared_size(travel, motion.reach) > motion.allowance * motion.allowance) {
        strays.add(district, body);
      }
    }
    if (own.resists) resists = true;
    if (own.scrapes) scrapes = true;
    if (own.was_pinched) was_pinched = true;
  });
  return {resists, scrapes, was_pinched};
}

void accelerate(World& world, int district, bool resists) {
  const std::span<const int> bodies = residents(world, district);
  JOUNCE_KERNEL(accelerate_bodies)(world, bodies);
  if (!resists) return;
  for (const int body : bodies) {
    Motion& motion = world.motions[body];
    if (!motion.resisted) continue;
    const Vec unresisted = motion.unconstrained.linear;
    world.velocities[body] = motion.unconstrained = resisted(world, body, motion.unconstrained);
    // A free body will move as if it had gained all of its fall. What was resisted is made up, as far as
    // that fall goes: its contacts do not see this shift.
    const Vec lost = unresisted - motion.unconstrained.linear;
    const float share = min(length(motion.fall) * world.substep_time / (length(lost) + kTiny), 1.0f);
    if (motion.free) world.poses[body].offset += lost * (0.5f * share * world.substep_time);
  }
}

// Coulomb's, with the weight spread evenly. Sliding and spinning share it, as on an ellipsoidal limit
// surface.
void scrape_ground(World& world) {
  for_each_awake(world, [&](int index) {
    const Body& body = world.bodies[index];
    Motion& motion = world.motions[index];
    if (body.settings.ground_friction == 0 || !motion.resisted) return;
    Velocity& velocity = world.velocities[index];
    const float speed =
        std::sqrt(squared_size(velocity, static_cast<float>(std::sqrt(body.inertia / body.mass))));
    const float lost =
        min(static_cast<float>(body.settings.ground_friction) * world.substep_time / (speed + kTiny), 1.0f);
    motion.scrape = velocity.linear * (-lost / world.substep_time);
    velocity = velocity * (1 - lost);
  });
}

// A held body moves by its new velocity, which so lags its pose by half a substep; a free body's does not.
// Passing from one to the other would gain or lose the work of gravity over that time.
void restagger(World& world, int body) {
  Motion& motion = world.motions[body];
  motion.free = !motion.free;
  motion.ballistic &= motion.free;
  Vec& velocity = world.velocities[body].linear;
  const float squared_speed = dot(velocity, velocity);
  const float slowest = max(kSlowestRestagger, kRestaggerKicks * world.substep_time * length(motion.fall));
  if (squared_speed < slowest * slowest) return;
  const float time = motion.free ? world.substep_time : -world.substep_time;
  velocity += velocity * (0.5f * time * dot(motion.fall, velocity) / squared_speed);
}

void advance_poses(World& world, Shifts& shifts) {
  for_commons_and_districts(world, [&](int district) {
    JOUNCE_KERNEL(advance_bodies)(world, residents(world, district));
    if (world.fields.empty()) return;
    for (const int body : residents(world, district)) {  // The velocity Verlet method, as in laws.hpp.
      const Vec change = follow_attractors(world, body);
      if (world.motions[body].free) world.velocities[body].linear += change * (0.5f * world.substep_time);
    }
  });
  shifts.drain([&](int index, Move shift) {
    const Move move = bounded(shift);
    Pose& pose = world.poses[index];
    pose.offset += move.linear;
    pose.turn = rotate(pose.turn, turn_of(move.angular));
    world.motions[index].turned += move.angular;
    world.motions[index].ballistic = false;
    world.moves[index] = {move, kFar};  // It has moved twice, so its contacts must be measured.
  });
}

void finish_bodies(World& world, bool has_coasted) {
  for_each_awake(world, [&](int index) { finish_body(world, index, has_coasted); });
}

void correct_body(World& world, int index, Vec64 centre, double degrees, const Twist<double>& velocity) {
  Body& body = world.bodies[index];
  const Shape& shape = *world.shapes[index];
  const Vec64 turn = body.turn = turn_of_degrees(degrees);
  body.centre = {std::clamp(centre.x, -kFarthest, kFarthest), std::clamp(centre.y, -kFarthest, kFarthest)};
  body.degrees = degrees;
  body.origin = body.centre - rotate(turn, shape.blueprint.centroid * shape.scale);
  const Move capped = world.velocities[index] = bounded(narrow(velocity));
  const Twist<double> kept = same(capped, narrow(velocity)) ? velocity : widen(capped);
  body.last_gain += kept - Twist<double>{body.velocity, body.spin * kRadian};
  body.velocity = kept.linear;
  body.spin = kept.angular / kRadian;
  Pose& pose = world.poses[index];
  pose.turn = narrow(turn);
  if (pose.inverse_inertia > 0) pose.inverse_inertia = static_cast<float>(1 / body.inertia);
  load_pose(world, index);
}

}  // namespace jounce::physics
