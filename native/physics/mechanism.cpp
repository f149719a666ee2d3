#include "physics/mechanism.hpp"

namespace jounce::physics {
namespace {

constexpr double kMostSlices = 16;      // More would make one blow cost as much as many steps.
constexpr double kSlicingBudget = 400;  // Slices times pairs. In a heap, something is always being struck.
// A slice may be this many times too long before the substep is taken again. At 1 that would happen often.
constexpr double kTolerableLength = 1.5;

}  // namespace

void Mechanism::solve(World& world, const Shifts& shifts) {
  slices_ = 1;
  const double most = std::clamp(std::floor(kSlicingBudget / static_cast<double>(assembly.pairs.size() + 1)),
                                 1.0, kMostSlices);
  for (double excess = run(world, shifts); excess > kTolerableLength && slices_ < most;
       excess = run(world, shifts)) {
    slices_ = static_cast<int>(min(std::ceil(slices_ * excess), most));
  }
  for (std::size_t i = 0; i < assembly.bodies.size(); ++i) {
    Velocity& velocity = world.velocities[assembly.bodies[i]];
    const Move solved = mean_velocity(world, i);
    world.supports[assembly.bodies[i]] = solved - velocity;
    velocity = solved;
  }
  auto point = progress_.points.begin();
  for (const int index : assembly.pairs) {
    const Pair& pair = world.pairs[index];
    for (int i = 0; i < pair.points; ++i) world.contacts.set_impulse(pair, i, (point++)->total);
  }
}

Move Mechanism::mean_velocity(const World& world, std::size_t body) const {
  const Progress::Mover& mover = progress_.bodies[body];
  return bounded(narrow(mover.travelled * (1 / double{world.substep_time}) - mover.gliding));
}

// Takes the whole substep. Returns how many times too long the worst slice was.
double Mechanism::run(const World& world, const Shifts& shifts) {
  const double time = world.substep_time;
  const double share = 1.0 / slices_;
  progress_.elapsed = 0;
  progress_.bodies.clear();
  for (const int body : assembly.bodies) {
    const Motion& motion = world.motions[body];
    const Twist<double> velocity = widen(world.velocities[body]);
    const Twist<double> gained = widen(Move{motion.fall, motion.angular_acceleration}) * time;
    progress_.bodies.push_back({velocity, velocity - gained, widen(shifts.of(body)) * (1 / time), {}});
  }
  progress_.loads.clear();
  for (const int joint : assembly.joints) progress_.loads.emplace_back(world.joints[joint].load).scale(share);
  progress_.joint_impulses.assign(assembly.joints.size(), {});
  progress_.points.clear();
  for (const int index : assembly.pairs) {
    const Pair& pair = world.pairs[index];
    for (int i = 0; i < pair.points; ++i)
      progress_.points.push_back({world.contacts.impulse(pair, i) * static_cast<float>(share), {}});
  }
  double excess = 0;
  for (int slice = 0; slice < slices_; ++slice)
    excess = max(excess, slice_.take(world, assembly, progress_, time * share));
  return excess;
}

void Mechanism::commit(World& world, Shifts& shifts) const {
  for (std::size_t i = 0; i < assembly.joints.size(); ++i) {
    Joint& joint = world.joints[assembly.joints[i]];
    joint.load = progress_.loads[i];
    joint.load.scale(slices_);
    joint.add_reaction(world, progress_.joint_impulses[i]);
  }
  for (std::size_t i = 0; i < assembly.bodies.size(); ++i) {
    const int body = assembly.bodies[i];
    const Move surplus = mean_velocity(world, i) - bounded(narrow(progress_.bodies[i].velocity));
    if (same(surplus, {})) continue;
    world.velocities[body] -= surplus;
    world.supports[body] -= surplus;
    shifts.add(body, surplus * world.substep_time);
  }
}

void Mechanism::note_velocities(const World& world) {
  noted_.clear();
  for (const int body : assembly.bodies) noted_.push_back(world.velocities[body]);
}

void Mechanism::spread_changes(World& world) {
  changes_.clear();
  for (std::size_t i = 0; i < noted_.size(); ++i)
    changes_.push_back(widen(world.velocities[assembly.bodies[i]] - noted_[i]));
  if (std::ranges::all_of(changes_, [](const Twist<double>& change) { return same(narrow(change), {}); }))
    return;
  assembly.system.constrain(changes_);
  for (std::size_t i = 0; i < noted_.size(); ++i) {
    const int body = assembly.bodies[i];
    const Move spread = noted_[i] + narrow(changes_[i]);
    world.supports[body] += spread - world.velocities[body];
    world.velocities[body] = spread;
  }
}

}  // namespace jounce::physics
