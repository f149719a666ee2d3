#include "physics/batches.hpp"

#include <bit>

namespace jounce::physics {
namespace {

constexpr std::uint64_t kSharedColours = (std::uint64_t{1} << Batches::kSharedOverflow) - 1;

int stride(int group) { return Batches::overflows(group) ? 8 : 1; }

std::uint64_t colour_bit(int group) {
  const int colour = group / 2;
  if (Batches::overflows(group) || colour >= Batches::kCoupled) return 0;
  return std::uint64_t{1} << (colour < Batches::kSharedOverflow ? colour : colour - 1);
}

void set_bit(std::uint8_t& mask, int lane, bool value) {
  mask = static_cast<std::uint8_t>((mask & ~(1u << lane)) | bits(value) << lane);
}

void set_bodies(Batch& batch, int lane, int pair, Seat a, Seat b, bool moves_a, bool moves_b) {
  batch.pair[lane] = pair;
  batch.a[lane] = a;
  batch.b[lane] = b;
  batch.rolling_impulse[lane] = 0;
  set_bit(batch.moves_a, lane, moves_a);
  set_bit(batch.moves_b, lane, moves_b);
  set_bit(batch.bouncing, lane, false);
  set_bit(batch.arriving, lane, false);
}

Slot slot_at(int group, int index) {
  return {static_cast<std::uint32_t>(group) & 0xff, static_cast<std::uint32_t>(index) & 0xffffff};
}

// Where the pair remembers that slot.
Slot& link_to(Pair& pair, Slot slot) {
  return *std::ranges::find_if(
      pair.slots, [&](Slot each) { return each.group == slot.group && each.index == slot.index; });
}

}  // namespace

Slot Batches::insert(const Pair& pair, int index, int points, Home home, const Seated<Motion>& motions) {
  if (const int last = max(pair.a, pair.b); last >= std::ssize(colours_)) colours_.resize(last + 1);
  const bool moves_a = motions[pair.a].dynamic(), moves_b = motions[pair.b].dynamic();
  const std::uint64_t taken = (moves_a ? colours_[pair.a] : 0) | (moves_b ? colours_[pair.b] : 0);
  const bool anchored = motions[pair.a].kind == Kind::kStatic || motions[pair.b].kind == Kind::kStatic;
  const int colour = home == Home::kParked    ? kParked
                     : home == Home::kCoupled ? kCoupled
                     : !anchored              ? std::countr_one(taken & kSharedColours)
                                              : std::countr_one(taken | kSharedColours) + 1;
  const int number = 2 * colour + points - 1;
  if (moves_a) colours_[pair.a] |= colour_bit(number);
  if (moves_b) colours_[pair.b] |= colour_bit(number);
  Group& group = groups[number];
  const int end = group.end;
  group.end += stride(number);
  if (end == 0) used_is_stale_ = true;
  if (end % 8 == 0) {
    group.batches.emplace_back();
    group.features.resize(group.features.size() + points);
    group.rows.resize(group.rows.size() + points);
  }
  set_bodies(group.batches.back(), end % 8, index, motions.seat_of(pair.a), motions.seat_of(pair.b), moves_a,
             moves_b);
  return slot_at(number, end);
}

// The group's last unit fills the hole.
void Batches::erase(std::span<Pair> pairs, Slot slot) {
  Group& group = groups[slot.group];
  group.end -= stride(slot.group);
  const int points = width(slot.group), hole = slot.index, last = group.end;
  Batch &to = group.batches[hole / 8], &from = group.batches[last / 8];
  const int to_lane = hole % 8, from_lane = last % 8;
  if (to.moves_a >> to_lane & 1) colours_[pairs[to.pair[to_lane]].a] &= ~colour_bit(slot.group);
  if (to.moves_b >> to_lane & 1) colours_[pairs[to.pair[to_lane]].b] &= ~colour_bit(slot.group);
  if (hole != last) {
    set_bodies(to, to_lane, from.pair[from_lane], from.a[from_lane], from.b[from_lane],
               from.moves_a >> from_lane & 1, from.moves_b >> from_lane & 1);
    set_lane(to.material, to_lane, lane_of(from.material, from_lane));
    to.rolling_impulse[to_lane] = from.rolling_impulse[from_lane];
    link_to(pairs[to.pair[to_lane]], slot_at(slot.group, last)) = slot;
    mark_changed(slot);
  }
  for (int point = 0; point < points; ++point) {
    const int to_index = hole / 8 * points + point, from_index = last / 8 * points + point;
    set_lane(group.features[to_index], to_lane, lane_of(group.features[from_index], from_lane));
    set_lane(group.rows[to_index], to_lane, lane_of(group.rows[from_index], from_lane));
    set_lane(group.features[from_index], from_lane, Feature<float>{});
    set_lane(group.rows[from_index], from_lane, Row<float>{});
  }
  set_bodies(from, from_lane, 0, {}, {}, false, false);
  if (from_lane == 0) {
    group.batches.pop_back();
    group.features.resize(group.features.size() - points);
    group.rows.resize(group.rows.size() - points);
  }
  if (last == 0) used_is_stale_ = true;
}

void Batches::mark_changed(Slot slot) {
  Batch& batch = at(slot);
  if (batch.changed || home_of(slot.group) == Home::kParked) return;
  batch.changed = true;
  changed_.push_back(slot);
}

void Batches::take_changed(std::vector<Slot>& batches) {
  batches.clear();
  for (const Slot slot : changed_) {
    auto& all = groups[slot.group].batches;
    if (slot.index / 8 >= std::ssize(all) || !all[slot.index / 8].changed) continue;
    all[slot.index / 8].changed = false;
    batches.push_back(slot);
  }
  changed_.clear();
}

std::span<const std::uint8_t> Batches::used() {
  if (used_is_stale_) {
    used_.clear();
    for (int number = 0; number < 2 * kParked; ++number) {
      if (groups[number].end > 0) used_.push_back(static_cast<std::uint8_t>(number));
    }
    used_is_stale_ = false;
  }
  return used_;
}

}  // namespace jounce::physics
