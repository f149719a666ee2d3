#include "physics/mechanisms.hpp"

#include "base/sort.hpp"
#include "base/threads.hpp"

namespace jounce::physics {
namespace {

constexpr int kBodiesForThreads = 48;  // Fewer take less time than waking a thread.
// The share of the usual rate at which the contact solver pushes a jointed body out of an overlap. The joints
// take that speed away before relaxing can, so the push gathers in the impulse; at over a half, heaps shiver.
constexpr float kBorderPush = 0.5f;

}  // namespace

void Mechanisms::link(World& world) {
  world.mechanisms_changed = false;
  list_joints(world);
  all_ = grouping_.group(world);
  bodies_.clear();
  for (const int body : world.awake) {
    if (world.motions[body].coupled()) {
      bodies_.push_back(body);
    } else {
      world.supports[body] = world.leads[body] = {};
    }
  }
  sort_numbers(bodies_);  // The order of World::awake changes without notice.
  list_border(world);

  for (Mechanism& mechanism : all_) {
    mechanism.assembly.connect(world);
    for (const int pair : mechanism.assembly.pairs) {
      if (ContactStore::home_of(world.pairs[pair]) == Home::kCoupled) continue;
      world.contacts.move(world.pairs, pair, Home::kCoupled, 1, world.motions);
    }
  }
  released_.clear();
  world.contacts.for_each_coupled(world.pairs, [&](int pair) {
    if (!world.is_coupled(world.pairs[pair])) released_.push_back(pair);
  });
  // Their impulses are dropped, since the contact solver would take them as given in this substep.
  for (const int pair : released_) world.contacts.move(world.pairs, pair, Home::kSwept, 0, world.motions);
}

void Mechanisms::list_border(const World& world) {
  border_.clear();
  for (const int body : bodies_) {
    if (!world.motions[body].jointed) continue;
    for (const auto [pair, other] : world.neighbours[body]) {
      if (world.pairs[pair].points == 0 || world.is_coupled(world.pairs[pair])) continue;
      if (body < other || !world.motions[other].jointed) border_.push_back(pair);
    }
  }
}

void Mechanisms::list_joints(const World& world) {
  joints_.clear();
  springs_.clear();
  for (int index = 0; index < std::ssize(world.joints); ++index) {
    const JointSettings& settings = world.joints[index].settings;
    if (world.joints[index].id == 0) continue;
    if (!world.motions[settings.a].moving() && !world.motions[settings.b].moving()) continue;
    joints_.push_back(index);
    if (settings.pulls()) springs_.push_back(index);
  }
}

void Mechanisms::ease_border(World& world) const {
  for (const int index : border_) {
    const Pair& pair = world.pairs[index];
    for (int point = 0; point < pair.points; ++point) {
      float& bias = world.contacts.bias(pair, point);
      bias = max(bias, kBorderPush * bias);
    }
  }
}

void Mechanisms::lend_support(World& world) const {
  for (const int body : bodies_) world.velocities[body] += world.supports[body];
}

void Mechanisms::withdraw_support(World& world) const {
  for (const int body : bodies_) {
    world.velocities[body] -= world.supports[body];
    world.motions[body].strayed -= world.supports[body] * world.substep_time;
  }
}

void Mechanisms::solve(World& world, const Shifts& shifts, std::vector<int>& strays) {
  const int threads = std::ssize(bodies_) < kBodiesForThreads ? 1 : world.threads;
  parallel_for(threads, static_cast<int>(all_.size()), 1,
               [&](int index, int) { all_[index].solve(world, shifts); });
  strays.clear();
  for (const int body : bodies_) {
    Motion& motion = world.motions[body];
    motion.strayed += world.supports[body] * world.substep_time;
    if (motion.has_strayed()) strays.push_back(body);
  }
}

void Mechanisms::commit(World& world, Shifts& shifts) const {
  for (const Mechanism& mechanism : all_) mechanism.commit(world, shifts);
}

void Mechanisms::note_velocities(const World& world) {
  for (Mechanism& mechanism : all_) mechanism.note_velocities(world);
}

void Mechanisms::spread_changes(World& world) {
  for (Mechanism& mechanism : all_) mechanism.spread_changes(world);
}

void Mechanisms::set_leads(World& world, const Leads& leads) const {
  for (const Mechanism& mechanism : all_) leads.set(world, mechanism.assembly.bodies);
  for (const int spring : springs_) {
    for (const int body : {world.joints[spring].settings.a, world.joints[spring].settings.b}) {
      if (world.motions[body].moving() && !world.motions[body].coupled()) leads.set(world, {&body, 1});
    }
  }
}

}  // namespace jounce::physics
