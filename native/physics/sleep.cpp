#include "physics/sleep.hpp"

#include "physics/districts.hpp"
#include "physics/motion.hpp"

namespace jounce::physics {
namespace {

constexpr int kStepsBetweenLooks = 4;

template <class Visit>
void for_each_link(const World& world, int body, const Visit& visit) {
  for (const auto [pair, other] : world.neighbours[body]) {
    if (world.pairs[pair].points > 0) visit(other);
  }
  for (const Bearing& bearing : world.soft_bearings_of(body)) visit(bearing.other);
  for (const int index : world.joints_of[body]) visit(world.joints[index].settings.other(body));
}

// Parked impulses are forces, because the substep may have another length when they are next used.
void set_parked(World& world, int index, bool parked) {
  const Pair& pair = world.pairs[index];
  if (pair.points == 0 || (ContactStore::home_of(pair) == Home::kParked) == parked) return;
  const float factor = parked ? 1 / world.substep_time : world.substep_time;
  world.contacts.move(world.pairs, index, parked ? Home::kParked : Home::kSwept, factor, world.motions);
}

void join_awake(World& world, int body) {
  Motion& motion = world.motions[body];
  motion.awake_index = static_cast<int>(world.awake.size());
  motion.ballistic = false;
  motion.unconstrained = world.velocities[body];
  world.awake.push_back(body);
  world.bodies[body].still_time = 0;
  load_forces(world, body);
  world.mechanisms_changed |= motion.pinched || !world.joints_of[body].empty() ||
                              std::ranges::any_of(world.neighbours[body], [&](Neighbour neighbour) {
                                return world.motions[neighbour.body].coupled();
                              });
}

void put_to_sleep(World& world, int index) {
  Body& body = world.bodies[index];
  body.stop();
  body.remember_pose();
  world.velocities[index] = Move{};
  leave_awake(world, index);  // It stays pinched, since it bears the same load when it wakes within a step.
  if (!world.motions[index].dynamic()) return;
  for (const Neighbour neighbour : world.neighbours[index]) set_parked(world, neighbour.pair, true);
}

}  // namespace

void leave_awake(World& world, int body) {
  Motion& motion = world.motions[body];
  if (!motion.awake()) return;
  evict(world, body);
  world.moves[body] = {};
  world.supports[body] = world.leads[body] = {};
  motion.fall = {};
  motion.angular_acceleration = 0;
  motion.plan = {};
  world.mechanisms_changed |=
      std::exchange(motion.mechanism, kNoMechanism) != kNoMechanism || !world.joints_of[body].empty();
}

void wake(World& world, int first) {
  if (world.motions[first].kind == Kind::kStatic) return;
  world.bodies[first].still_time = 0;
  if (world.motions[first].awake()) return;
  std::size_t next = world.awake.size();
  join_awake(world, first);
  if (!world.motions[first].yields()) return;
  for (; next < world.awake.size(); ++next) {
    const int body = world.awake[next];
    for (const Neighbour neighbour : world.neighbours[body]) set_parked(world, neighbour.pair, false);
    for_each_link(world, body, [&](int other) {
      if (world.motions[other].yields() && !world.motions[other].awake()) join_awake(world, other);
    });
  }
}

void wake_neighbours(World& world, int body) {
  for_each_link(world, body, [&](int other) {
    if (world.motions[other].yields()) wake(world, other);
  });
}

void wake_all(World& world) {
  for (int body = 0; body < std::ssize(world.bodies); ++body) {
    if (world.motions[body].dynamic()) wake(world, body);
  }
}

void put_islands_to_sleep(World& world) {
  if (!world.may_sleep || world.steps % kStepsBetweenLooks != 0) return;
  const auto drowsy = [&](int body) { return world.bodies[body].still_time >= kTimeToSleep; };
  if (std::ranges::none_of(world.awake, drowsy)) return;

  // Wakefulness spreads from the restless through every link; what it does not reach sleeps.
  std::vector<int> restless;
  std::vector<bool> reached(world.awake.size());
  const auto reach = [&](int body) {
    reached[world.motions[body].awake_index] = true;
    restless.push_back(body);
  };
  for (const int body : world.awake) {
    if (!drowsy(body)) reach(body);
  }
  for (std::size_t next = 0; next < restless.size(); ++next) {
    for_each_link(world, restless[next], [&](int other) {
      const Motion& motion = world.motions[other];
      if (motion.yields() && motion.awake() && !reached[motion.awake_index]) reach(other);
    });
  }
  for (std::size_t i = reached.size(); i-- > 0;) {
    if (!reached[i]) put_to_sleep(world, world.awake[i]);
  }
}

bool at_rest(const World& world) {
  return std::ranges::all_of(world.awake,
                             [&](int body) { return world.bodies[body].still_time >= kTimeToSleep; });
}

}  // namespace jounce::physics
