#include "physics/mechanisms.hpp"

#include "base/threads.hpp"

namespace jounce::physics {
namespace {

constexpr int kBodiesForThreads = 48;    // Fewer take less time than waking a thread.
constexpr std::size_t kMostGuests = 32;  // A body costs several times as much in a mechanism as outside.
// A body this many times as heavy, at this many px/s, would press another well into the ground.
constexpr float kPinchingRatio = 16, kPinchingSpeed = 120;
constexpr std::size_t kMostBodiesForPinching =
    64;  // In a large pile it happens all the time, and costs too much.

bool is_moving(const Motion& motion) { return motion.dynamic() && motion.awake(); }

}  // namespace

void mark_pinched(World& world, std::span<const int> pairs) {
  if (world.awake.size() > kMostBodiesForPinching) return;
  for (const int index : pairs) {
    const Pair& pair = world.pairs[index];
    if (pair.points == 0 || pair.tangled != 0) continue;
    const auto [heavy, light] = std::minmax(pair.a, pair.b, [&](int a, int b) {
      return world.poses[a].inverse_mass < world.poses[b].inverse_mass;
    });
    if (!is_moving(world.motions[heavy]) || !is_moving(world.motions[light])) continue;
    if (world.poses[light].inverse_mass < kPinchingRatio * world.poses[heavy].inverse_mass) continue;
    const auto is_anvil = [&, heavy = heavy, light = light](Neighbour anvil) {
      if (world.pairs[anvil.pair].points == 0 || world.motions[anvil.body].dynamic()) return false;
      const Vec arm = world.poses[anvil.body].to(world.poses[light]);
      const Vec velocity = world.velocities[heavy].linear - world.velocities[anvil.body].at(arm);
      return dot(velocity, velocity) > kPinchingSpeed * kPinchingSpeed;
    };
    if (std::ranges::none_of(world.neighbours[light], is_anvil)) continue;
    world.motions[light].pinched = true;
    world.mechanisms_changed = true;
  }
}

void Mechanisms::link(World& world) {
  world.mechanisms_changed = false;
  list_joints(world);
  choose_bodies(world);
  count_ = 0;
  bodies_.clear();
  for (const int body : world.awake) {
    if (!belongs_[body]) world.supports[body] = world.leads[body] = {};
    if (!belongs_[body] || world.motions[body].coupled) continue;
    if (count_ == std::ssize(all_)) all_.emplace_back();
    Assembly& assembly = all_[count_++].assembly;
    gather(world, body, assembly);
    assembly.connect(world);
    bodies_.insert(bodies_.end(), assembly.bodies.begin(), assembly.bodies.end());
    for (const int pair : assembly.pairs) {
      if (ContactStore::home_of(world.pairs[pair]) == Home::kCoupled) continue;
      world.contacts.move(world.pairs, pair, Home::kCoupled, 1, world.motions);
    }
  }

  std::ranges::sort(bodies_);  // The order of World::awake changes without notice.

  released_.clear();
  world.contacts.for_each_coupled(world.pairs, [&](int pair) {
    if (!world.is_coupled(world.pairs[pair])) released_.push_back(pair);
  });
  // Their impulses are dropped, since the contact solver would take them as given in this substep.
  for (const int pair : released_) world.contacts.move(world.pairs, pair, Home::kSwept, 0, world.motions);
}

// Those that need one, those that touch them, and as many further layers as are cheap. Where a mechanism and
// the contact solver share a body they take turns, which is less exact.
void Mechanisms::choose_bodies(World& world) {
  belongs_.assign(world.bodies.size(), false);
  chosen_.clear();
  const auto choose = [&](int body) {
    belongs_[body] = true;
    chosen_.push_back(body);
  };
  for (const int body : world.awake) {
    world.motions[body].coupled = false;
    if (world.motions[body].needs_mechanism()) choose(body);
  }
  const std::size_t most = chosen_.size() + kMostGuests;
  for (std::size_t begin = 0, end = chosen_.size(); begin < end; begin = std::exchange(end, chosen_.size())) {
    for (std::size_t i = begin; i < end; ++i) {
      const int body = chosen_[i];
      for (const auto [index, other] : world.neighbours[body]) {
        if (world.pairs[index].points > 0 && !belongs_[other] && is_moving(world.motions[other]))
          choose(other);
      }
    }
    if (begin == 0 || chosen_.size() <= most) continue;
    for (const int body : std::span(chosen_).subspan(end)) belongs_[body] = false;
    break;
  }
}

void Mechanisms::list_joints(const World& world) {
  joints_.clear();
  springs_.clear();
  for (int index = 0; index < std::ssize(world.joints); ++index) {
    const JointSettings& settings = world.joints[index].settings;
    if (world.joints[index].id == 0) continue;
    if (!is_moving(world.motions[settings.a]) && !is_moving(world.motions[settings.b])) continue;
    joints_.push_back(index);
    if (!settings.is_rigid()) springs_.push_back(index);
  }
}

void Mechanisms::gather(World& world, int first, Assembly& assembly) {
  assembly.clear();
  const auto take = [&](int body) {
    if (belongs_[body] && !std::exchange(world.motions[body].coupled, true)) assembly.bodies.push_back(body);
  };
  take(first);
  for (std::size_t next = 0; next < assembly.bodies.size(); ++next) {
    const int body = assembly.bodies[next];
    // What has both ends in the mechanism is listed from the one with the lower number.
    const auto is_mine = [&](int other) { return !belongs_[other] || body < other; };
    for (const int joint : world.joints_of[body]) {
      const JointSettings& settings = world.joints[joint].settings;
      if (!settings.is_rigid()) continue;
      take(settings.other(body));
      if (is_mine(settings.other(body))) assembly.joints.push_back(joint);
    }
    for (const auto [pair, other] : world.neighbours[body]) {
      if (world.pairs[pair].points == 0 || (world.motions[other].dynamic() && !belongs_[other])) continue;
      take(other);
      if (is_mine(other)) assembly.pairs.push_back(pair);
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
  parallel_for(threads, count_, 1, [&](int index, int) { all_[index].solve(world, shifts); });
  strays.clear();
  for (const int body : bodies_) {
    Motion& motion = world.motions[body];
    motion.strayed += world.supports[body] * world.substep_time;
    if (motion.has_strayed()) strays.push_back(body);
  }
}

void Mechanisms::commit(World& world, Shifts& shifts) const {
  for (const Mechanism& mechanism : std::span(all_).first(count_)) mechanism.commit(world, shifts);
}

void Mechanisms::set_leads(World& world, const Leads& leads) const {
  for (const Mechanism& mechanism : std::span(all_).first(count_))
    leads.set(world, mechanism.assembly.bodies);
  for (const int spring : springs_) {
    for (const int body : {world.joints[spring].settings.a, world.joints[spring].settings.b}) {
      if (is_moving(world.motions[body]) && !world.motions[body].coupled) leads.set(world, {&body, 1});
    }
  }
}

}  // namespace jounce::physics
