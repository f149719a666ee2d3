#include "physics/contact_passes.hpp"

#include "base/vector_path.hpp"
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
  input_ = {.poses = world_.poses.by_seat(),
            .velocities = world_.velocities.by_seat(),
            .moves = world_.moves.by_seat(),
            .time = time,
            .push_rate = omega / damper,
            .impulse_leakage = 1 / (1 + time * omega * damper),
            .top_overshoot = static_cast<float>(length(world_.gravity)) * time,
            .slack = impact_slack(world_),
            .least_rebound = least_rebound(world_),
            .reports = world_.reports_touches,
            .calm = kCalmShare * least_rebound(world_) * time};
}

template <class Visit>
void ContactPasses::flag_in_districts(const Visit& visit) {
  for_commons_and_districts(world_, [this, visit](int district) {
    if (visit(district)) closing_.store(true, std::memory_order_relaxed);
  });
  if (!closing_.load(std::memory_order_relaxed)) return;
  closing_.store(false, std::memory_order_relaxed);
  world_.any_closing = true;
}

void ContactPasses::measure_all() {
  flag_in_districts([&](int district) { return run(Pass::kMeasure, district); });
}

void ContactPasses::measure_changed(bool has_moved) {
  std::vector<Batches>& districts = world_.contacts.districts;
  any_changed_ = std::ranges::any_of(districts, &Batches::any_changed);
  if (!any_changed_) return;
  changed_.resize(districts.size());
  flag_in_districts([&](int district) {
    districts[district].take_changed(changed_[district].batches);
    bool closing = false;
    for (const Slot slot : changed_[district].batches) {
      closing |= run(Pass::kMeasure, district, slot);
      districts[district].at(slot).is_due = has_moved;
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
  for_commons_and_districts(world_, [&](int district) {
    for (const Slot slot : changed_[district].batches) {
      if (!is_coupled(slot.group)) run(Pass::kPush, district, slot);
    }
  });
}

void ContactPasses::relax(bool step_ends) {
  measure_changed(true);
  // The last substep measures every point, so that no error gathers.
  Pass pass = step_ends ? Pass::kRelax : Pass::kRelaxCalm;
  for (int left = repeats(); left > 0; --left, pass = Pass::kRelax)
    flag_in_districts([this, pass](int district) { return run(pass, district); });
}

int ContactPasses::repeats() {
  std::size_t count = 0;
  for (Batches& batches : world_.contacts.districts) {
    for (const int number : batches.used()) {
      if (!is_coupled(number)) count += batches.groups[number].batches.size();
      if (count > kFewBatches) return world_.is_violent() ? kRepeats : 1;
    }
  }
  return count > (world_.is_violent() ? 0 : 1) ? kRepeats : 1;
}

bool ContactPasses::run(Pass pass, int district) {
  Batches& batches = world_.contacts.districts[district];
  bool closing = false;
  for (const int number : batches.used()) {
    if (is_coupled(number) && (pass == Pass::kWarmStart || pass == Pass::kPush)) break;
    Group& group = batches.groups[number];
    const int count = static_cast<int>(group.batches.size());
    const int at_once = Batches::overflows(number) ? 1 : count;  // Those share bodies.
    for (int first = 0; first < count; first += at_once) {
      closing |= kernel_(is_coupled(number) ? Pass::kMeasure : pass, input_, group, Batches::width(number),
                         first, first + at_once);
    }
  }
  return closing;
}

bool ContactPasses::run(Pass pass, int district, Slot slot) {
  const int index = slot.index / 8;
  Group& group = world_.contacts.districts[district].groups[slot.group];
  return kernel_(pass, input_, group, Batches::width(slot.group), index, index + 1);
}

}  // namespace jounce::physics
