#include "physics/contact_passes.hpp"

#include <atomic>

#include "base/threads.hpp"
#include "base/vector_path.hpp"
#include "physics/impacts.hpp"

namespace jounce::physics {
namespace {

// The soft contact: its frequency in radians for each ordinary substep, and its damping ratio. Softer, and
// tall stacks buckle; stiffer, and piles shiver.
constexpr float kStiffness = 2, kDamping = 1.5f;
constexpr int kBatchesPerBlock = 48;
constexpr int kLeastRows = 40;  // Of eight points, for a thread. With fewer, cores that lie far apart lose.
constexpr float kCalmShare = 0.6f;  // Of the slowest speed that can bounce. At 1, a bounce could be missed.
// A violent step repeats its passes, or a heavy bullet drives a light plank through the wall behind it. So
// does one with few batches, which steadies a heavy body on a light one. What comes to rest is the same.
constexpr int kRepeats = 3;
constexpr std::size_t kFewBatches = 24;

bool is_coupled(int group) { return ContactStore::home_of(group) == Home::kCoupled; }

}  // namespace

ContactPasses::ContactPasses(World& world) : world_(world), kernel_(JOUNCE_KERNEL(solve_contacts)) {}

void ContactPasses::set_tempo() {
  const float time = world_.substep_time;
  const float omega = kStiffness * static_cast<float>(world_.ordinary_substeps() / world_.step_time);
  const float damper = 2 * kDamping + time * omega;
  const float firmness = time * omega * damper;
  input_ = {.poses = world_.poses.data(),
            .velocities = world_.velocities.data(),
            .moves = world_.moves.data(),
            .time = time,
            .push_rate = omega / damper,
            .mass_share = firmness / (1 + firmness),
            .impulse_leakage = 1 / (1 + firmness),
            .top_overshoot = static_cast<float>(length(world_.gravity)) * time,
            .slack = impact_slack(world_),
            .least_rebound = least_rebound(world_),
            .reports = world_.reports_touches,
            .calm = 0};
}

void ContactPasses::measure_changed() {
  world_.contacts.take_changed(changed_);
  std::atomic<bool> closing = false;
  parallel_for(world_.threads, static_cast<int>(changed_.size()), kBatchesPerBlock, [&](int begin, int end) {
    for (int i = begin; i < end; ++i) {
      if (run(Pass::kMeasure, changed_[i])) closing.store(true, std::memory_order_relaxed);
    }
  });
  world_.any_closing |= closing.load(std::memory_order_relaxed);
}

bool ContactPasses::any_coupled_changed() const {
  return std::ranges::any_of(changed_, [](Slot batch) { return is_coupled(batch.group); });
}

void ContactPasses::push_changed() {
  for (const Slot batch : changed_) {
    if (!is_coupled(batch.group)) run(Pass::kPush, batch);
  }
}

void ContactPasses::push_all() {
  for (int left = repeats(); left > 0; --left) run(Pass::kPush);
}

void ContactPasses::relax(bool step_ends) {
  measure_changed();
  for (const Slot slot : changed_) world_.contacts.groups[slot.group].batches[slot.index / 8].is_fresh = true;
  // The last substep measures every point, so that no error gathers.
  input_.calm = step_ends ? 0 : kCalmShare * input_.least_rebound * input_.time;
  for (int left = repeats(); left > 0; --left) {
    run(Pass::kRelax);
    input_.calm = 0;
  }
}

int ContactPasses::repeats() {
  std::size_t batches = 0;
  for (const int group : world_.contacts.used()) {
    if (!is_coupled(group)) batches += world_.contacts.groups[group].batches.size();
  }
  return (world_.is_violent() && batches > 0) || (batches > 1 && batches <= kFewBatches) ? kRepeats : 1;
}

void ContactPasses::run(Pass pass) {
  std::atomic<bool> closing = false;
  int last_colour = -1;
  for (const int number : world_.contacts.used()) {
    if (is_coupled(number) && (pass == Pass::kWarmStart || pass == Pass::kPush)) break;
    if (std::exchange(last_colour, number / 2) == number / 2) continue;
    // A thread takes the same share of both groups of every colour, and so meets the same bodies again.
    const Pass own_pass = is_coupled(number) ? Pass::kMeasure : pass;
    Group* const groups = &world_.contacts.groups[number - number % 2];
    const auto rows = static_cast<int>(groups[0].rows.size() + groups[1].rows.size());
    const int shares = ContactStore::overflows(number) ? 1 : std::clamp(rows / kLeastRows, 1, world_.threads);
    parallel_for(shares, shares, 1, [&](int share, int next) {
      for (const int width : {1, 2}) {
        Group& group = groups[width - 1];
        const auto count = static_cast<int>(group.batches.size());
        if (count > 0 &&
            kernel_(own_pass, input_, group, width, count * share / shares, count * next / shares))
          closing.store(true, std::memory_order_relaxed);
      }
    });
  }
  world_.any_closing |= closing.load(std::memory_order_relaxed);
}

bool ContactPasses::run(Pass pass, Slot batch) {
  const int index = batch.index / 8;
  return kernel_(pass, input_, world_.contacts.groups[batch.group], ContactStore::width(batch.group), index,
                 index + 1);
}

}  // namespace jounce::physics
