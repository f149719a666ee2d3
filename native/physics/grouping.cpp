#include "physics/grouping.hpp"

#include <bit>

#include "base/sort.hpp"
#include "physics/springs.hpp"

namespace jounce::physics {
namespace {

constexpr std::size_t kMostGuests = 32;  // A body costs several times as much in a mechanism as outside.
// In a heap, a machine keeps its contacts with what is this many times as heavy, which would crush it.
constexpr float kBurdenRatio = 4;
constexpr float kDrivingSpeed = 20, kPinchingSpeed = 120;  // In px/s.
// A body this many times as heavy as another crushes it by its weight alone, under the usual gravity in
// px/s².
constexpr float kCrushingRatio = 150, kUsualGravity = 1000;
// A body with more neighbours does not count as crushing them: a bed of grit would take a hundred times as
// long.
constexpr std::size_t kMostCrushed = 8, kMostCrushedByGrab = 24;

bool lacks_mechanism(const Motion& motion) { return motion.needs_mechanism() && !motion.coupled(); }

// Its usual weight and a pull, as an acceleration. With no bound, even equals would count as crushed.
float load_of(float pull) { return kUsualGravity + std::clamp<float>(pull, 0, kGrabAcceleration); }

bool may_pinch(const World& world, const Pair& pair) {
  return pair.points != 0 && pair.tangled == 0 && world.motions[pair.a].moving() &&
         world.motions[pair.b].moving();
}

void mark_if_pinched(World& world, const Pair& pair, int heavy, float load) {
  const int light = pair.a == heavy ? pair.b : pair.a;
  const float ratio = world.poses[light].inverse_mass / world.poses[heavy].inverse_mass;
  const bool crushes = ratio * load > kCrushingRatio * kUsualGravity;
  if (!crushes && ratio < kPinchingRatio) return;
  const auto is_anvil = [&](Neighbour anvil) {
    if (world.pairs[anvil.pair].points == 0 || world.motions[anvil.body].dynamic()) return false;
    const Vec arm = world.poses[anvil.body].to(world.poses[light]);
    const Vec velocity = world.velocities[heavy].linear - world.velocities[anvil.body].at(arm);
    return crushes || dot(velocity, velocity) > kPinchingSpeed * kPinchingSpeed;
  };
  if (std::ranges::none_of(world.neighbours[light], is_anvil)) return;
  world.motions[light].pinched = true;
  world.motions[light].due |= crushes;  // So that its pairs are listed again, though it rests.
  world.mechanisms_changed = true;
}

}  // namespace

void mark_pinched(World& world, std::span<const int> pairs) {
  for (const Joint& joint : world.joints) {
    if (joint.id == 0 || joint.settings.type != JointType::kGrab) continue;
    const int grabbed = joint.settings.a;
    if (world.neighbours[grabbed].size() > kMostCrushedByGrab) continue;
    const float load = load_of(grab_strain(world, joint.settings));
    for (const Neighbour neighbour : world.neighbours[grabbed]) {
      const Pair& pair = world.pairs[neighbour.pair];
      if (may_pinch(world, pair)) mark_if_pinched(world, pair, grabbed, load);
    }
  }
  if (world.awake.size() > kFewBodies) return;
  for (const int index : pairs) {
    const Pair& pair = world.pairs[index];
    if (!may_pinch(world, pair)) continue;
    const int heavy = world.poses[pair.a].inverse_mass <= world.poses[pair.b].inverse_mass ? pair.a : pair.b;
    const float pull = length(smooth_acceleration(world, heavy).linear) - length(narrow(world.gravity));
    mark_if_pinched(world, pair, heavy, world.neighbours[heavy].size() <= kMostCrushed ? load_of(pull) : 0);
  }
}

void mark_driven(World& world, int body) {
  Motion& motion = world.motions[body];
  if (world.awake.size() > kFewBodies || !motion.moving() || motion.soft) return;
  for (const auto [index, other] : world.neighbours[body]) {
    const Pair& pair = world.pairs[index];
    const Vec velocity = world.velocities[body].linear - world.velocities[other].linear;
    if (world.motions[other].dynamic() && pair.tangled == 0 && world.contacts.is_pressed(pair) &&
        dot(velocity, velocity) > kDrivingSpeed * kDrivingSpeed)
      motion.pinched = world.mechanisms_changed = true;
  }
}

std::span<Mechanism> Grouping::group(World& world) {
  for (const int body : world.awake) world.motions[body].mechanism = kNoMechanism;
  choose_bodies(world);
  // Made afresh, since the code that moves mechanisms would cost a page 1 KB.
  if (all_.size() < chosen_.size()) all_ = std::vector<Mechanism>(std::bit_ceil(chosen_.size()));
  count_ = 0;
  heap_.clear();
  for (const int body : world.awake) {
    if (!lacks_mechanism(world.motions[body])) continue;
    gather(world, body, false);
    if (all_[count_ - 1].assembly.is_heap()) split_heap(world);
  }
  return std::span(all_).first(count_);
}

// Those that need a mechanism, those that touch them, and as many further layers as are cheap. Where a
// mechanism and the contact solver share a body they take turns, which is less exact.
void Grouping::choose_bodies(const World& world) {
  is_chosen_.assign(world.bodies.size(), false);
  chosen_.clear();
  const auto choose = [&](int body) {
    is_chosen_[body] = true;
    chosen_.push_back(body);
  };
  for (const int body : world.awake) {
    if (world.motions[body].needs_mechanism()) choose(body);
  }
  const std::size_t most = chosen_.size() + kMostGuests;
  for (std::size_t begin = 0, end = chosen_.size(); begin < end; begin = std::exchange(end, chosen_.size())) {
    for (std::size_t i = begin; i < end; ++i) {
      for (const auto [pair, other] : world.neighbours[chosen_[i]]) {
        if (world.pairs[pair].points > 0 && !is_chosen_[other] && world.motions[other].moving())
          choose(other);
      }
    }
    if (begin == 0 || chosen_.size() <= most) continue;
    for (const int body : std::span(chosen_).subspan(end)) is_chosen_[body] = false;
    break;
  }
}

// Replaces the last mechanism by smaller ones. As one, a heap of ragdolls would take ten times as long.
void Grouping::split_heap(World& world) {
  heap_ = all_[--count_].assembly.bodies;
  machines_.resize(world.bodies.size());
  is_weighed_.assign(world.bodies.size(), false);
  for (const int body : heap_) {
    world.motions[body].mechanism = kNoMechanism;
    if (!is_weighed_[body]) weigh(world, body);
  }
  for (const int body : heap_) {
    if (lacks_mechanism(world.motions[body])) gather(world, body, true);
  }
}

void Grouping::weigh(const World& world, int first) {
  Machine machine{.jointed = world.motions[first].needs_mechanism()};
  parts_.assign(1, first);
  is_weighed_[first] = true;
  for (std::size_t next = 0; next < parts_.size(); ++next) {
    machine.anchored |= world.motions[parts_[next]].pinched;
    world.for_each_rigid_joint(parts_[next], [&](int, int other) {
      if (!world.motions[other].dynamic()) {
        machine.anchored = true;
      } else if (!is_weighed_[other]) {
        is_weighed_[other] = true;
        parts_.push_back(other);
      }
    });
  }
  sort_numbers(parts_);  // So that the sum does not depend on which came first.
  for (const int body : parts_) machine.mass += 1 / world.poses[body].inverse_mass;
  for (const int body : parts_) machines_[body] = machine;
}

// What is anchored can resist any load, however light its links.
bool Grouping::Machine::is_burdened_by(const Machine& other) const {
  return jointed && (anchored || other.mass > kBurdenRatio * mass);
}

bool Grouping::needs_contact(int a, int b) const {
  return machines_[a].is_burdened_by(machines_[b]) || machines_[b].is_burdened_by(machines_[a]);
}

// Adds the mechanism that this body is part of.
void Grouping::gather(World& world, int first, bool in_heap) {
  const int mechanism = count_++;
  Assembly& assembly = all_[mechanism].assembly;
  assembly.clear();
  const auto take = [&](int body) {
    if (!is_chosen_[body] || world.motions[body].coupled()) return;
    world.motions[body].mechanism = mechanism;
    assembly.bodies.push_back(body);
  };
  take(first);
  for (std::size_t next = 0; next < assembly.bodies.size(); ++next) {
    const int body = assembly.bodies[next];
    assembly.follow_joints(world, body, take);
    for (const auto [pair, other] : world.neighbours[body]) {
      if (world.pairs[pair].points > 0 && (!in_heap || needs_contact(body, other))) take(other);
    }
  }
  for (const int body : assembly.bodies) {
    for (const auto [pair, other] : world.neighbours[body]) {
      const Motion& motion = world.motions[other];
      const bool is_mine = motion.mechanism == mechanism ? body < other : !motion.dynamic();
      if (is_mine && world.pairs[pair].points > 0) assembly.pairs.push_back(pair);
    }
  }
}

}  // namespace jounce::physics
