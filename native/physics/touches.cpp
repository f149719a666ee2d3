#include "physics/touches.hpp"

#include "base/vector_path.hpp"
#include "physics/collide.hpp"
#include "physics/pairs.hpp"

namespace jounce::physics {
namespace {

constexpr float kTouchingGap = 0.02f;  // In px.
constexpr float kArrivingSpeed =
    0.5f;  // In px/s. What closes faster is reported as an impact, in the next step.
// In margins. Parting takes a wider gap than meeting, so that a resting body does not flicker.
constexpr float kPartingGap = 0.5f;
// Of a substep. At 1, what ends a step just on a sensor's edge could enter it twice.
constexpr float kWatchedShare = 0.99f;

void report(World& world, const Pair& pair, EventType type, Vec point, Vec normal, float speed,
            float impulse = 0) {
  if (!world.reports_touches) return;
  const bool flip = world.bodies[pair.b].settings.sensor || world.shapes[pair.a]->is_wall();
  world.events.push_back({type, world.bodies[flip ? pair.b : pair.a].id,
                          world.bodies[flip ? pair.a : pair.b].id, point, flip ? -normal : normal, speed,
                          impulse});
}

void update_contact(World& world, Pair& pair) {
  if (pair.cored) return;
  Touch<float> closest{{}, {}, {}, kFar};
  const bool pressed = world.contacts.is_pressed(pair);
  const Pose &a = world.poses[pair.a], &b = world.poses[pair.b];
  for (int i = 0; i < pair.points; ++i) {
    const Touch<float> touch = measure(world.contacts.feature(pair, i), {a.to(b), a.turn, b.turn, {}, {}});
    if (touch.separation < closest.separation) closest = touch;
  }
  const float parted = kPartingGap * min(world.shapes[pair.a]->margin, world.shapes[pair.b]->margin);
  const float approach = dot(closest.normal, world.velocities[pair.a].at(closest.arm_a) -
                                                 world.velocities[pair.b].at(closest.arm_b));
  if (!pair.touching && (pressed || (closest.separation < kTouchingGap && approach < kArrivingSpeed))) {
    begin_touch(world, pair, a.centre() + closest.arm_a, closest.normal, 0);
  } else if (pair.touching && !pressed && closest.separation > parted) {
    end_touch(world, pair);
  }
}

// Whether the two overlap now, or as b goes on by `travel`.
bool overlap(const World& world, const Pair& pair, Vec travel) {
  const Pose &a = world.poses[pair.a], &b = world.poses[pair.b];
  Manifold manifold(0);
  const Sweep sweep{unrotate(a.turn, a.to(b)), unrotate(a.turn, b.turn), {unrotate(a.turn, travel), 0}, 0};
  JOUNCE_KERNEL(collide)(*world.shapes[pair.a], *world.shapes[pair.b], sweep, manifold);
  return manifold.met;
}

void update_sensor(World& world, Pair& pair) {
  const Body &a = world.bodies[pair.a], &b = world.bodies[pair.b];
  const bool inside = overlap(world, pair, {}), has_passed = std::exchange(pair.has_passed, false);
  if (!pair.touching && (inside || has_passed)) {
    const Vec64 approach = a.velocity - b.velocity;
    begin_touch(world, pair, narrow((a.settings.sensor ? b : a).centre),
                narrow(direction(b.centre - a.centre)), static_cast<float>(length(approach)));
  }
  if (pair.touching && !inside) end_touch(world, pair);
}

void update_sensors(World& world) {
  for (const int sensor : world.sensors) {
    const auto& neighbours = world.neighbours[sensor];
    for (std::size_t i = neighbours.size(); i-- > 0;) {
      Pair& pair = world.pairs[neighbours[i].pair];
      if (!pair.stale && !world.motions[pair.a].awake() && !world.motions[pair.b].awake()) continue;
      if (world.reports_touches) update_sensor(world, pair);
      pair.stale = false;
      if (!world.grid.box(pair.a).overlaps(world.grid.box(pair.b))) drop_pair(world, neighbours[i].pair);
    }
  }
}

}  // namespace

void begin_touch(World& world, Pair& pair, Vec point, Vec normal, float speed, float impulse) {
  pair.touching = true;
  report(world, pair, pair.sensing ? EventType::kEnter : EventType::kCollision, point, normal, speed,
         impulse);
}

void end_touch(World& world, Pair& pair) {
  pair.touching = false;
  const Vec a = world.poses[pair.a].centre(), b = world.poses[pair.b].centre();
  const bool wall = world.shapes[pair.a]->is_wall();
  report(world, pair, pair.sensing ? EventType::kLeave : EventType::kSeparation,
         world.bodies[pair.b].settings.sensor ? a : b,
         wall ? -perp(world.poses[pair.a].turn) : direction(b - a), 0);
}

bool is_any_sensor_near(const World& world) {
  return std::ranges::any_of(world.sensors, [&](int sensor) { return !world.neighbours[sensor].empty(); });
}

void watch_sensors(World& world, const Shifts& shifts) {
  if (!world.reports_touches) return;
  const auto travel = [&](int body) {
    return world.velocities[body].linear * world.substep_time + shifts.of(body).linear;
  };
  for (const int sensor : world.sensors) {
    for (const auto [index, other] : world.neighbours[sensor]) {
      Pair& pair = world.pairs[index];
      if (!pair.touching && !pair.has_passed &&
          (world.motions[sensor].awake() || world.motions[other].awake()))
        pair.has_passed = overlap(world, pair, (travel(pair.b) - travel(pair.a)) * kWatchedShare);
    }
  }
}

void update_touches(World& world) {
  update_sensors(world);
  if (!world.reports_touches) return;
  for (const int body : world.awake) {
    for (const Neighbour neighbour : world.neighbours[body]) {
      Pair& pair = world.pairs[neighbour.pair];
      const bool seen_from_a = body == pair.b && world.motions[pair.a].awake();
      if (!seen_from_a && !pair.sensing && (pair.points > 0 || pair.touching)) update_contact(world, pair);
    }
  }
}

// What already touches when reports are switched on is not news.
void report_touches(World& world, bool wanted) {
  if (std::exchange(world.reports_touches, wanted) == wanted) return;
  const std::size_t reported = world.events.size();
  for (Pair& pair : world.pairs) {
    pair.touching = false;
    if (wanted && pair.a >= 0) pair.sensing ? update_sensor(world, pair) : update_contact(world, pair);
  }
  world.events.resize(reported);
}

}  // namespace jounce::physics
