#include "physics/contact_store.hpp"

#include <bit>
#include <numeric>
#include <utility>

namespace jounce::physics {
namespace {

constexpr std::uint64_t kSharedColours = (std::uint64_t{1} << ContactStore::kSharedOverflow) - 1;

int stride(int group) { return ContactStore::overflows(group) ? 8 : 1; }

std::uint64_t colour_bit(int group) {
  const int colour = group / 2;
  if (ContactStore::overflows(group) || colour >= ContactStore::kCoupled) return 0;
  return std::uint64_t{1} << (colour < ContactStore::kSharedOverflow ? colour : colour - 1);
}

void set_bit(std::uint8_t& mask, int lane, bool value) {
  mask = static_cast<std::uint8_t>((mask & ~(1u << lane)) | bits(value) << lane);
}

void set_bodies(Batch& batch, int lane, int pair, int a, int b, bool moves_a, bool moves_b) {
  batch.pair[lane] = pair;
  batch.a[lane] = a;
  batch.b[lane] = b;
  set_bit(batch.moves_a, lane, moves_a);
  set_bit(batch.moves_b, lane, moves_b);
  set_bit(batch.bouncing, lane, false);
  set_bit(batch.arriving, lane, false);
}

template <template <class> class Of>
void swap_lanes(Of<Eight>& first, int first_lane, Of<Eight>& second, int second_lane) {
  const Of<float> kept = lane_of(first, first_lane);
  set_lane(first, first_lane, lane_of(second, second_lane));
  set_lane(second, second_lane, kept);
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

void ContactStore::assign(std::span<Pair> pairs, int index, std::span<const Point> points, Home home,
                          std::span<const Motion> motions) {
  if (colours_.size() < motions.size()) colours_.resize(motions.size());
  Pair& pair = pairs[index];
  const int count = static_cast<int>(points.size());
  const int kept = home_of(pair) != home  ? 0
                   : count == pair.points ? pair.slot_count()
                                          : min<int>(count, pair.points) / 2;
  for (int unit = pair.slot_count() - 1; unit >= kept; --unit) erase(pairs, pair.slots[unit]);
  pair.points = static_cast<std::uint8_t>(count);
  for (int unit = kept; unit < pair.slot_count(); ++unit) {
    pair.slots[unit] = insert(pair, index, min(2, count - 2 * unit), home, motions);
  }
  overwrite(pair, points);
  for (int unit = 0; unit < pair.slot_count(); ++unit) mark_changed(pair.slots[unit]);
}

void ContactStore::move(std::span<Pair> pairs, int index, Home home, float factor,
                        std::span<const Motion> motions) {
  const Pair& pair = pairs[index];
  Point points[kMaxPoints];
  for (int i = 0; i < pair.points; ++i) points[i] = {feature(pair, i), impulse(pair, i) * factor};
  assign(pairs, index, std::span(points, pair.points), home, motions);
}

void ContactStore::overwrite(const Pair& pair, std::span<const Point> points) {
  const Material<float> material = pair.acting_material();
  for (int point = 0; point < pair.points; ++point) {
    const Slot slot = pair.slots[point / 2];
    Group& group = groups[slot.group];
    const int at = lane(pair, point);
    set_lane(group.features[index_of(pair, point)], at, points[point].feature);
    set_impulse(pair, point, points[point].impulse);
    if (point % 2 == 0) set_lane(group.batches[slot.index / 8].material, at, material);
  }
}

Slot ContactStore::insert(const Pair& pair, int index, int points, Home home,
                          std::span<const Motion> motions) {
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
  const int at = group.end;
  group.end += stride(number);
  if (at == 0) used_is_stale_ = true;
  if (at % 8 == 0) {
    group.batches.emplace_back();
    group.features.resize(group.features.size() + points);
    group.rows.resize(group.rows.size() + points);
  }
  set_bodies(group.batches.back(), at % 8, index, pair.a, pair.b, moves_a, moves_b);
  group.is_stirred = true;
  return slot_at(number, at);
}

void ContactStore::swap_units(std::span<Pair> pairs, Slot first, Slot second) {
  Group& group = groups[first.group];
  Batch &one = group.batches[first.index / 8], &other = group.batches[second.index / 8];
  const int i = first.index % 8, j = second.index % 8, points = width(first.group);
  std::swap(link_to(pairs[one.pair[i]], first), link_to(pairs[other.pair[j]], second));
  const int pair = one.pair[i], a = one.a[i], b = one.b[i];
  const bool moves_a = one.moves_a >> i & 1, moves_b = one.moves_b >> i & 1;
  set_bodies(one, i, other.pair[j], other.a[j], other.b[j], other.moves_a >> j & 1, other.moves_b >> j & 1);
  set_bodies(other, j, pair, a, b, moves_a, moves_b);
  swap_lanes(one.material, i, other.material, j);
  for (int point = 0; point < points; ++point) {
    const int here = first.index / 8 * points + point, there = second.index / 8 * points + point;
    swap_lanes(group.features[here], i, group.features[there], j);
    swap_lanes(group.rows[here], i, group.rows[there], j);
  }
  mark_changed(first);
  mark_changed(second);
}

// The American flag sort, by zones of bodies. It moves only what is out of place.
void ContactStore::order_by_body(std::span<Pair> pairs) {
  constexpr int kZones = 16, kFewestUnits = 64;
  const int bodies_per_zone = static_cast<int>(colours_.size()) / kZones + 1;
  for (const int number : used()) {
    Group& group = groups[number];
    if (group.end < kFewestUnits || colour_bit(number) == 0 || !std::exchange(group.is_stirred, false))
      continue;
    const auto zone_of = [&](int at) {
      const Batch& batch = group.batches[at / 8];
      return max(batch.a[at % 8], batch.b[at % 8]) / bodies_per_zone;
    };
    std::array<int, kZones> next{}, ends{};
    for (int at = 0; at < group.end; ++at) ++ends[zone_of(at)];
    std::exclusive_scan(ends.begin(), ends.end(), next.begin(), 0);
    std::inclusive_scan(ends.begin(), ends.end(), ends.begin());
    for (int zone = 0; zone < kZones; ++zone) {
      for (int& at = next[zone]; at < ends[zone]; ++at) {
        for (int own = zone_of(at); own != zone; own = zone_of(at)) {
          while (zone_of(next[own]) == own) ++next[own];
          swap_units(pairs, slot_at(number, at), slot_at(number, next[own]));
        }
      }
    }
  }
}

// The group's last unit fills the hole.
void ContactStore::erase(std::span<Pair> pairs, Slot slot) {
  Group& group = groups[slot.group];
  group.end -= stride(slot.group);
  const int points = width(slot.group), hole = slot.index, last = group.end;
  Batch &to = group.batches[hole / 8], &from = group.batches[last / 8];
  const int to_lane = hole % 8, from_lane = last % 8;
  if (to.moves_a >> to_lane & 1) colours_[to.a[to_lane]] &= ~colour_bit(slot.group);
  if (to.moves_b >> to_lane & 1) colours_[to.b[to_lane]] &= ~colour_bit(slot.group);
  if (hole != last) {
    set_bodies(to, to_lane, from.pair[from_lane], from.a[from_lane], from.b[from_lane],
               from.moves_a >> from_lane & 1, from.moves_b >> from_lane & 1);
    set_lane(to.material, to_lane, lane_of(from.material, from_lane));
    link_to(pairs[to.pair[to_lane]], slot_at(slot.group, last)) = slot;
    group.is_stirred = true;
    mark_changed(slot);
  }
  for (int point = 0; point < points; ++point) {
    const int to_index = hole / 8 * points + point, from_index = last / 8 * points + point;
    set_lane(group.features[to_index], to_lane, lane_of(group.features[from_index], from_lane));
    set_lane(group.rows[to_index], to_lane, lane_of(group.rows[from_index], from_lane));
    set_lane(group.features[from_index], from_lane, Feature<float>{});
    set_lane(group.rows[from_index], from_lane, Row<float>{});
  }
  set_bodies(from, from_lane, 0, 0, 0, false, false);
  if (from_lane == 0) {
    group.batches.pop_back();
    group.features.resize(group.features.size() - points);
    group.rows.resize(group.rows.size() - points);
  }
  if (last == 0) used_is_stale_ = true;
}

void ContactStore::mark_changed(Slot slot) {
  Batch& batch = groups[slot.group].batches[slot.index / 8];
  if (batch.changed || home_of(slot.group) == Home::kParked) return;
  batch.changed = true;
  changed_.push_back(slot);
}

void ContactStore::take_changed(std::vector<Slot>& batches) {
  batches.clear();
  for (const Slot slot : changed_) {
    auto& all = groups[slot.group].batches;
    if (slot.index / 8 >= std::ssize(all) || !all[slot.index / 8].changed) continue;
    all[slot.index / 8].changed = false;
    batches.push_back(slot);
  }
  changed_.clear();
}

void ContactStore::scale_impulses(float factor) {
  for (const int number : used()) {
    for (auto& row : groups[number].rows) {
      for (float& impulse : row.impulse.x.lane) impulse *= factor;
      for (float& impulse : row.impulse.y.lane) impulse *= factor;
    }
  }
}

std::span<const std::uint8_t> ContactStore::used() {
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
