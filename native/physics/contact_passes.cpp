#include "physics/contact_passes.hpp"

#include <atomic>

#include "base/vector_path.hpp"
#include "physics/districts.hpp"
#include "physics/impacts.hpp"

namespace jounce::physics {
namespace {

// The soft contact: its frequency in radians for each ordinary substep, and its damping ratio. Softer, and
// tall stacks buckle; stiffer, and piles shiver.
constexpr float kStiffness = 2, kDamping = 1.5f;
constexpr float kCalmShare = 0.6f;  // Of the slowest speed that can bounce. At 1, a bounce could be missed.
// A violent step repeats its passes, or a heavy bullet drives a light plank through the wall behind it. So
// does one with few batches, which steadies a heavy body on a light one. What comes to rest is the same.
constexpr int kRepeats = 3;
constexpr std::size_t kFewBatches = 24;

bool is_coupled(int group) { return Batches::home_of(group) == Home::kCoupled; }

}  // namespace

ContactPasses::ContactPasses(World& world) : world_(world), kernel_(JOUNCE_KERNEL(solve_contacts)) {}

void ContactPasses::set_tempo() {
  const float time = world_.substep_time;
  const float omega = kStiffness * static_cast<float>(world_.ordinary_substeps() / world_.step_time);
  const float damper = 2 * kDamping + time * omega;
  const float firmness = time * omega * damper;
  input_ = {.poses = world_.poses.by_seat(),
            .velocities = world_.velocities.by_seat(),
            .moves = world_.moves.by_seat(),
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

template <class Visit>
void ContactPasses::visit_districts(const Visit& visit) {
  std::vector<Batches>& districts = world_.contacts.districts;
  changed_.resize(districts.size());
  std::atomic<bool> closing = visit(districts[kCommons], changed_[kCommons].batches);
  for_each_district(world_, world_.threads, [&](int number) {
    if (visit(districts[number], changed_[number].batches)) closing.store(true, std::memory_order_relaxed);
  });
  world_.any_closing |= closing.load(std::memory_order_relaxed);
}

void ContactPasses::measure_changed(bool has_moved) {
  any_changed_ = std::ranges::any_of(world_.contacts.districts, &Batches::any_changed);
  if (!any_changed_) return;
  visit_districts([&](Batches& batches, std::vector<Slot>& changed) {
    batches.take_changed(changed);
    bool closing = false;
    for (const Slot slot : changed) {
      closing |= run(Pass::kMeasure, batches, slot);
      batches.at(slot).is_fresh = has_moved;
    }
    return closing;
  });
  any_changed_ = std::ranges::any_of(changed_, [](const Changed& each) { return !each.batches.empty(); });
}

bool ContactPasses::any_coupled_changed() const {
  return any_changed_ &&
         std::ranges::any_of(changed_[kCommons].batches, [](Slot batch) { return is_coupled(batch.group); });
}

void ContactPasses::push_changed() {
  if (!any_changed_) return;
  visit_districts([&](Batches& batches, std::span<const Slot> changed) {
    for (const Slot slot : changed) {
      if (!is_coupled(slot.group)) run(Pass::kPush, batches, slot);
    }
    return false;
  });
}

void ContactPasses::push_all() {
  for (int left = repeats(); left > 0; --left) run(Pass::kPush);
}

void ContactPasses::relax(bool step_ends) {
  measure_changed(true);
  // The last substep measures every point, so that no error gathers.
  input_.calm = step_ends ? 0 : kCalmShare * input_.least_rebound * input_.time;
  for (int left = repeats(); left > 0; --left) {
    run(Pass::kRelax);
    input_.calm = 0;
  }
}

int ContactPasses::repeats() {
  std::size_t batches = 0;
  world_.contacts.for_each_used([&](int number, const Group& group) {
    if (!is_coupled(number)) batches += group.batches.size();
  });
  return (world_.is_violent() && batches > 0) || (batches > 1 && batches <= kFewBatches) ? kRepeats : 1;
}

void ContactPasses::run(Pass pass) {
  visit_districts([&](Batches& batches, std::span<const Slot>) {
    bool closing = false;
    for (const int number : batches.used()) {
      if (is_coupled(number) && (pass == Pass::kWarmStart || pass == Pass::kPush)) break;
      Group& group = batches.groups[number];
      closing |= kernel_(is_coupled(number) ? Pass::kMeasure : pass, input_, group, Batches::width(number), 0,
                         static_cast<int>(group.batches.size()));
    }
    return closing;
  });
}

bool ContactPasses::run(Pass pass, Batches& batches, Slot slot) {
  const int index = slot.index / 8;
  return kernel_(pass, input_, batches.groups[slot.group], Batches::width(slot.group), index, index + 1);
}

}  // namespace jounce::physics
