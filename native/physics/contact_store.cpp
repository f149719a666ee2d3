#include "physics/contact_store.hpp"

namespace jounce::physics {

void ContactStore::assign(std::span<Pair> pairs, int index, std::span<const Point> points, Home home,
                          const Seated<Motion>& motions) {
  Pair& pair = pairs[index];
  const int count = static_cast<int>(points.size());
  const int district = home == Home::kSwept ? district_of(pair, motions) : kCommons;
  const int kept = home_of(pair) != home || pair.district != district ? 0
                   : count == pair.points                             ? pair.slot_count()
                                                                      : min<int>(count, pair.points) / 2;
  for (int unit = pair.slot_count() - 1; unit >= kept; --unit)
    districts[pair.district].erase(pairs, pair.slots[unit]);
  pair.points = static_cast<std::uint8_t>(count);
  pair.district = static_cast<std::uint8_t>(district);
  Batches& batches = districts[district];
  for (int unit = kept; unit < pair.slot_count(); ++unit) {
    pair.slots[unit] = batches.insert(pair, index, min(2, count - 2 * unit), home, motions);
  }
  overwrite(pair, points);
  for (int unit = 0; unit < pair.slot_count(); ++unit) batches.mark_changed(pair.slots[unit]);
}

void ContactStore::move(std::span<Pair> pairs, int index, Home home, float factor,
                        const Seated<Motion>& motions) {
  const Pair& pair = pairs[index];
  Point points[kMaxPoints];
  for (int i = 0; i < pair.points; ++i) points[i] = {feature(pair, i), impulse(pair, i) * factor};
  assign(pairs, index, std::span(points, pair.points), home, motions);
}

void ContactStore::overwrite(const Pair& pair, std::span<const Point> points) {
  const Material<float> material = pair.acting_material();
  for (int point = 0; point < pair.points; ++point) {
    const Slot slot = pair.slots[point / 2];
    Group& group = group_of(pair, point);
    const int at = lane(pair, point);
    set_lane(group.features[index_of(pair, point)], at, points[point].feature);
    set_impulse(pair, point, points[point].impulse);
    if (point % 2 == 0) set_lane(group.batches[slot.index / 8].material, at, material);
  }
}

void ContactStore::follow_seats(std::span<const Pair> pairs, const Seated<Motion>& motions) {
  for (const Pair& pair : pairs) {
    for (const Slot slot : std::span(pair.slots).first(pair.slot_count())) {
      Batch& batch = districts[pair.district].at(slot);
      batch.a[slot.index % 8] = motions.seat_of(pair.a);
      batch.b[slot.index % 8] = motions.seat_of(pair.b);
    }
  }
}

void ContactStore::scale_impulses(float factor) {
  for_each_used([&](int, Group& group) {
    for (Batch& batch : group.batches) {
      for (float& impulse : batch.rolling_impulse.lane) impulse *= factor;
    }
    for (auto& row : group.rows) {
      for (float& impulse : row.impulse.x.lane) impulse *= factor;
      for (float& impulse : row.impulse.y.lane) impulse *= factor;
    }
  });
}

}  // namespace jounce::physics
