// One step: find the contacts that may matter, then take substeps, looking again wherever a body strays from
// the path for which its contacts were found.
#include <atomic>

#include "base/threads.hpp"
#include "base/vector_path.hpp"
#include "physics/contact_solver.hpp"
#include "physics/world.hpp"

namespace jounce::physics {
namespace {

constexpr double kSubstepRate = 480;
constexpr int kFewestSubsteps = 4, kMostExtraSubsteps = 120;
// Substeps are shortened so that neighbours close and turn no more than this in one, in px and radians.
constexpr float kLongestApproach = 8, kLongestTurn = 0.2f;
// The soft contact: its frequency in radians for each ordinary substep, and its damping ratio. Softer, and
// tall stacks buckle; stiffer, and piles shiver.
constexpr float kStiffness = 2, kDamping = 1.5f;
constexpr int kBatchesPerBlock = 48;
constexpr float kCalmShare = 0.6f;  // Of the slowest speed that can bounce.
constexpr int kMaxRounds = 4;
constexpr std::size_t kFewBatches = 24;

int ordinary_substeps(const World& world) {
  return std::max(kFewestSubsteps, static_cast<int>(std::ceil(kSubstepRate * world.step_time - 1e-6)));
}

class Stepper {
 public:
  explicit Stepper(World& world) : world_(world), scratch_(world.scratch) {}

  void run() {
    const bool forced = begin();
    if (!scratch_.joints_are_linked) link_joints(world_);
    const bool coasting = !forced && world_.contacts.used().empty() && scratch_.system.joints.empty() &&
                          scratch_.short_lived.empty();
    if (!coasting) {
      for (const JointRows& rows : scratch_.system.joints) world_.joints[rows.joint].reaction = {};
      measure_joints(world_);
      for (int i = 0; i < world_.substeps; ++i) substep(i);
    } else {
      for (const int body : world_.awake) {
        Motion& motion = world_.motions[body];
        motion.strayed += (expected_velocity(world_, body) - motion.plan) * world_.time_left();
      }
    }
    world_.now = 0;
    finish_bodies(world_);
    ++world_.steps;
    release_waiting();
    update_touches(world_);
    finish_joints(world_);
    put_islands_to_sleep(world_);
  }

 private:
  // Returns whether drag or a field acts on any body.
  bool begin() {
    const float time = static_cast<float>(world_.step_time);
    bool forced = false;
    scratch_.bodies.clear();
    scratch_.short_lived.clear();
    for (const int body : world_.edited) {
      if (world_.bodies[body].id != 0 && !world_.motions[body].awake()) scratch_.bodies.push_back(body);
    }
    for (const int body : world_.awake) {
      Motion& motion = world_.motions[body];
      load_forces(world_, body);
      forced |= motion.resisted;
      motion.ballistic = !motion.resisted;
      motion.unconstrained = world_.velocities[body];
      motion.strayed += std::exchange(motion.plan, {}) * time;
      const Move travel = motion.strayed + expected_velocity(world_, body) * time;
      if (std::exchange(motion.due, false) || world_.bodies[body].edited ||
          max(squared_size(travel, motion.reach), squared_size(motion.strayed, motion.reach)) >
              motion.allowance * motion.allowance) {
        scratch_.bodies.push_back(body);
      }
    }
    gather_pairs(world_);
    for (const int body : world_.edited) world_.bodies[body].edited = false;
    world_.edited.clear();
    const bool new_tempo = choose_substeps();
    refresh_pairs(world_, true);
    set_input();
    if (new_tempo) solve(Pass::kMeasure);
    measure_changed();
    return forced;
  }

  // Returns whether the number has changed.
  bool choose_substeps() {
    float rate = 0;
    for (const int index : scratch_.pairs) {
      const Pair& pair = world_.pairs[index];
      if (pair.sensing) continue;
      const Move a = world_.velocities[pair.a], b = world_.velocities[pair.b];
      const float reach_a = world_.motions[pair.a].reach, reach_b = world_.motions[pair.b].reach;
      const float spin_a = reach_a > 0 ? std::abs(a.angular) : 0,
                  spin_b = reach_b > 0 ? std::abs(b.angular) : 0;
      const float speed = length(b.linear - a.linear) + spin_a * reach_a + spin_b * reach_b;
      rate = max(rate, max(speed / kLongestApproach, max(spin_a, spin_b) / kLongestTurn));
    }
    const int ordinary = ordinary_substeps(world_);
    const int count = static_cast<int>(
        std::clamp<double>(std::ceil(rate * world_.step_time), ordinary, ordinary + kMostExtraSubsteps));
    if (count == world_.substeps) return false;
    const float factor = static_cast<float>(world_.substeps) / static_cast<float>(count);
    world_.contacts.scale_impulses(factor);
    for (Joint& joint : world_.joints) {
      for (double& impulse : joint.impulses) impulse *= factor;
    }
    world_.substeps = count;
    world_.substep_time = static_cast<float>(world_.step_time / count);
    return true;
  }

  void set_input() {
    const float time = world_.substep_time;
    const float omega = kStiffness * static_cast<float>(ordinary_substeps(world_) / world_.step_time);
    const float damper = 2 * kDamping + time * omega, firmness = time * omega * damper;
    input_ = {world_.poses.data(),    world_.velocities.data(),
              world_.moves.data(),    time,
              omega / damper,         firmness / (1 + firmness),
              1 / (1 + firmness),     static_cast<float>(length(world_.gravity)) * time,
              impact_slack(world_),   least_rebound(world_),
              world_.reports_touches, 0};
  }

  void substep(int index) {
    world_.now = static_cast<float>(index) * world_.substep_time;
    for (int round = 0; round < kMaxRounds && resolve_impacts(world_); ++round) {
      scratch_.bodies = scratch_.struck;
      for (const int body : scratch_.bodies) world_.motions[body].due = true;
      look_again();
    }
    allow_for_bounces(world_);
    accelerate(world_);
    solve(Pass::kWarmStart);
    warm_start_joints(world_);
    push();
    list_strays(world_);
    look_again();
    if (violent() && !scratch_.batches.empty()) {
      solve(Pass::kMeasure);
      allow_for_bounces(world_);
      push();
    } else {  // Only the contacts that have just been found still have to act.
      for (const Slot slot : scratch_.batches) solve_batch(Pass::kPush, slot);
    }
    advance_poses(world_);
    measure_joints(world_);
    solve_joints(world_, false);
    // The last substep measures every point, so that no error gathers.
    input_.calm = index + 1 < world_.substeps ? kCalmShare * input_.least_rebound * input_.time : 0;
    for (int pass = passes(); pass > 0; --pass) {
      solve(Pass::kRelax);
      input_.calm = 0;
    }
  }

  // A violent step needs more, or a heavy bullet drives a light plank through the wall behind it. A few
  // contacts can afford more, which steadies a heavy body on a light one. What comes to rest is the same.
  int passes() {
    std::size_t batches = 0;
    for (const int number : world_.contacts.used()) batches += world_.contacts.groups[number].batches.size();
    return violent() || (batches > 1 && batches <= kFewBatches) ? 3 : 1;
  }

  void push() {
    for (int pass = passes(); pass > 0; --pass) {
      solve_joints(world_, true);
      solve(Pass::kPush);
    }
  }

  bool violent() const { return world_.substeps > ordinary_substeps(world_); }

  // Brings the contacts of `scratch.bodies`, and those that are running out, up to date.
  void look_again() {
    scratch_.batches.clear();
    if (scratch_.bodies.empty() && scratch_.short_lived.empty()) return;
    gather_pairs(world_);
    std::erase_if(scratch_.short_lived, [&](int index) {
      Pair& pair = world_.pairs[index];
      if (pair.a < 0 || pair.until > 1e29f) return true;
      if (pair.until - world_.now >= 2 * world_.substep_time) return false;
      if (std::exchange(pair.stamp, world_.stamp) != world_.stamp) scratch_.pairs.push_back(index);
      return true;
    });
    refresh_pairs(world_, false);
    if (!scratch_.joints_are_linked) {
      link_joints(world_);
      measure_joints(world_);
    }
    measure_changed();
  }

  bool solve_batch(Pass pass, Slot slot) {
    const int batch = slot.index / 8;
    return kernel_(pass, input_, world_.contacts.groups[slot.group], ContactStore::width(slot.group), batch,
                   batch + 1);
  }

  void measure_changed() {
    world_.contacts.take_changed(scratch_.batches);
    std::atomic<bool> closing = false;
    parallel_for(world_.threads, static_cast<int>(scratch_.batches.size()), kBatchesPerBlock,
                 [&](int begin, int end) {
                   for (int i = begin; i < end; ++i) {
                     if (solve_batch(Pass::kMeasure, scratch_.batches[i]))
                       closing.store(true, std::memory_order_relaxed);
                   }
                 });
    world_.any_closing |= closing.load(std::memory_order_relaxed);
  }

  void solve(Pass pass) {
    std::atomic<bool> closing = false;
    for (const int number : world_.contacts.used()) {
      Group& group = world_.contacts.groups[number];
      const int threads = ContactStore::overflows(number) ? 1 : world_.threads;
      parallel_for(threads, static_cast<int>(group.batches.size()), kBatchesPerBlock,
                   [&](int begin, int end) {
                     if (kernel_(pass, input_, group, ContactStore::width(number), begin, end)) {
                       closing.store(true, std::memory_order_relaxed);
                     }
                   });
    }
    world_.any_closing |= closing.load(std::memory_order_relaxed);
  }

  void release_waiting() {
    for (std::size_t i = 0; i < world_.awake.size(); ++i) {
      const int index = world_.awake[i];
      if (!world_.bodies[index].settings.waiting) continue;
      const Body& body = world_.bodies[index];
      if (squared_size(world_.velocities[index], world_.shapes[index]->radius) > 1) {
        set_velocity(world_, index, body.velocity, body.spin);
      } else {
        world_.velocities[index] = Move{};
        world_.bodies[index].velocity = {}, world_.bodies[index].spin = 0;
      }
    }
  }

  World& world_;
  Scratch& scratch_;
  SolverInput input_{};
  decltype(&portable::solve_contacts) kernel_ = JOUNCE_KERNEL(solve_contacts);
};

}  // namespace

void step(World& world) { Stepper(world).run(); }

}  // namespace jounce::physics
