// Each pair's contact points, kept from step to step in the batches of its district.
#pragma once

#include <span>
#include <vector>

#include "base/prefetch.hpp"
#include "physics/batches.hpp"

namespace jounce::physics {

class ContactStore {
 public:
  // Replaces a pair's points.
  void assign(std::span<Pair> pairs, int index, std::span<const Point> points, Home home,
              const Seated<Motion>& motions);
  // Gives them another home or district, and multiplies their impulses.
  void move(std::span<Pair> pairs, int index, Home home, float factor, const Seated<Motion>& motions);
  void scale_impulses(float factor);
  // After bodies have changed seats.
  void follow_seats(std::span<const Pair> pairs, const Seated<Motion>& motions);

  // Where the contact solver would keep the pair's points.
  static int district_of(const Pair& pair, const Seated<Motion>& motions) {
    const Motion &a = motions[pair.a], &b = motions[pair.b];
    if (!a.dynamic()) return b.district;
    return !b.dynamic() || a.district == b.district ? a.district : kCommons;
  }
  static Home home_of(const Pair& pair) {
    return pair.points > 0 ? Batches::home_of(pair.slots[0].group) : Home::kSwept;
  }
  Feature<float> feature(const Pair& pair, int point) const {
    return lane_of(group_of(pair, point).features[index_of(pair, point)], lane(pair, point));
  }
  Row<float> row(const Pair& pair, int point) const {
    return lane_of(group_of(pair, point).rows[index_of(pair, point)], lane(pair, point));
  }
  Vec impulse(const Pair& pair, int point) const {
    const auto& wide = group_of(pair, point).rows[index_of(pair, point)].impulse;
    return {wide.x[lane(pair, point)], wide.y[lane(pair, point)]};
  }
  // What finding them again will read. In a large pile it has left the cache.
  void prefetch_points(const Pair& pair) const {
    for (int point = 0; point < pair.points; ++point) {
      const Group& group = group_of(pair, point);
      const auto* feature = reinterpret_cast<const char*>(&group.features[index_of(pair, point)]);
      constexpr std::size_t kCacheLine = 64;
      for (std::size_t at = 0; at < sizeof(Feature<Eight>); at += kCacheLine) prefetch(feature + at);
      prefetch(&group.rows[index_of(pair, point)].impulse);
    }
  }
  bool is_pressed(const Pair& pair) const {
    for (int point = 0; point < pair.points; ++point) {
      if (impulse(pair, point).x > 0) return true;
    }
    return false;
  }
  // Different pairs may be written at the same time.
  void set_impulse(const Pair& pair, int point, Vec impulse) {
    auto& wide = group_of(pair, point).rows[index_of(pair, point)].impulse;
    wide.x[lane(pair, point)] = impulse.x;
    wide.y[lane(pair, point)] = impulse.y;
  }
  float& bias(const Pair& pair, int point) {
    return group_of(pair, point).rows[index_of(pair, point)].bias[lane(pair, point)];
  }

  // Calls visit(pair) once for each pair that is coupled.
  template <class Visit>
  void for_each_coupled(std::span<const Pair> pairs, const Visit& visit) const {
    for (const int number : {2 * Batches::kCoupled, 2 * Batches::kCoupled + 1}) {
      const Group& group = districts[kCommons].groups[number];
      for (int at = 0; at < group.end; ++at) {
        const int pair = group.batches[at / 8].pair[at % 8];
        if (pairs[pair].slots[0].group == number && pairs[pair].slots[0].index == at) visit(pair);
      }
    }
  }

  // Calls visit(number, group) for each group that has units and is not parked.
  template <class Visit>
  void for_each_used(const Visit& visit) {
    for (Batches& batches : districts) {
      for (const int number : batches.used()) visit(number, batches.groups[number]);
    }
  }
  bool any_used() {
    return std::ranges::any_of(districts, [](Batches& batches) { return !batches.used().empty(); });
  }

  template <class Archive>
  void serialize(Archive& archive) {
    archive(districts);
  }

  // See districts.hpp. What is coupled or parked is in the commons.
  std::vector<Batches> districts = std::vector<Batches>(1);

 private:
  const Group& group_of(const Pair& pair, int point) const {
    return districts[pair.district].groups[pair.slots[point / 2].group];
  }
  Group& group_of(const Pair& pair, int point) {
    return districts[pair.district].groups[pair.slots[point / 2].group];
  }
  static int lane(const Pair& pair, int point) { return pair.slots[point / 2].index % 8; }
  static int index_of(const Pair& pair, int point) {
    const Slot slot = pair.slots[point / 2];
    return slot.index / 8 * Batches::width(slot.group) + point % 2;
  }
  void overwrite(const Pair& pair, std::span<const Point> points);
};

}  // namespace jounce::physics
