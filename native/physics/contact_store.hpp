// The contact points, laid out for vector lanes and threads, and kept from step to step.
//
// A pair's points are kept two to a unit, and eight units make a batch. Units are coloured so that no two of
// one colour move the same body: a colour can be solved in any order, on any number of threads, with the same
// result. Contacts with static bodies come last, so that they have the last word.
#pragma once

#include <array>
#include <cstring>
#include <span>
#include <vector>

#include "physics/body.hpp"
#include "physics/contact.hpp"

namespace jounce::physics {

struct Point {
  Feature<float> feature;
  Vec impulse;
};

struct Batch {
  int a[8], b[8];  // Empty lanes hold body 0, which never moves.
  Eight inverse_mass_a, inverse_inertia_a, inverse_mass_b, inverse_inertia_b;
  Material<Eight> material;
  int pair[8];
  std::uint8_t moves_a, moves_b;    // A bit for each lane whose body is dynamic.
  std::uint8_t bouncing, arriving;  // A bit for each lane that may bounce, or meet, in the next substep.
  bool changed;
  bool is_fresh;  // It was found after the bodies last moved.

  template <class Archive>
  void serialize(Archive& archive) {
    archive(a, b, inverse_mass_a, inverse_inertia_a, inverse_mass_b, inverse_inertia_b, material, pair,
            moves_a, moves_b, bouncing, arriving, changed, is_fresh);
  }
};

struct Group {
  std::vector<Batch> batches;
  std::vector<Feature<Eight>> features;  // One or two for each batch, as are the rows.
  std::vector<Row<Eight>> rows;
  int end = 0;              // One past the last lane in use.
  bool is_stirred = false;  // Units have come or gone since it was ordered.
};

// Reads and writes one lane of a structure of Eights.
template <template <class> class Of>
Of<float> lane_of(const Of<Eight>& wide, int lane) {
  Of<float> one;
  for (std::size_t at = 0; at < sizeof one; at += sizeof(float)) {
    std::memcpy(reinterpret_cast<char*>(&one) + at,
                reinterpret_cast<const char*>(&wide) + 8 * at + lane * sizeof(float), sizeof(float));
  }
  return one;
}

template <template <class> class Of>
void set_lane(Of<Eight>& wide, int lane, const Of<float>& one) {
  for (std::size_t at = 0; at < sizeof one; at += sizeof(float)) {
    std::memcpy(reinterpret_cast<char*>(&wide) + 8 * at + lane * sizeof(float),
                reinterpret_cast<const char*>(&one) + at, sizeof(float));
  }
}

// Who looks after a pair's points.
enum class Home : std::uint8_t {
  kSwept,    // The contact solver, colour by colour.
  kCoupled,  // A mechanism. The contact solver only measures them.
  kParked,   // Nobody, since the bodies sleep.
};

class ContactStore {
 public:
  // There are two groups for each colour: of units with one point, and with two. A unit that finds no free
  // colour goes to an overflow colour, where it has a batch to itself and is solved on one thread.
  static constexpr int kSharedOverflow = 48, kAnchoredOverflow = 65, kCoupled = 66, kParked = 67,
                       kGroups = 2 * 68;
  static int width(int group) { return 1 + group % 2; }
  static bool overflows(int group) { return group / 2 == kSharedOverflow || group / 2 == kAnchoredOverflow; }
  static Home home_of(int group) {
    return group / 2 < kCoupled ? Home::kSwept : (group / 2 == kCoupled ? Home::kCoupled : Home::kParked);
  }

  // Replaces a pair's points.
  void assign(std::span<Pair> pairs, int index, std::span<const Point> points, Home home,
              std::span<const Motion> motions);
  // Gives them another home, and multiplies their impulses.
  void move(std::span<Pair> pairs, int index, Home home, float factor, std::span<const Motion> motions);
  void scale_impulses(float factor);
  // Puts the units of each large group roughly in the order of their bodies. A thread's share of every colour
  // then has the same bodies, which would otherwise pass from core to core in each pass.
  void order_by_body(std::span<Pair> pairs);

  static Home home_of(const Pair& pair) {
    return pair.points > 0 ? home_of(pair.slots[0].group) : Home::kSwept;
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
  bool is_pressed(const Pair& pair) const {
    for (int point = 0; point < pair.points; ++point) {
      if (impulse(pair, point).x > 0) return true;
    }
    return false;
  }
  // Different pairs may be written at the same time.
  void set_impulse(const Pair& pair, int point, Vec impulse) {
    auto& wide = groups[pair.slots[point / 2].group].rows[index_of(pair, point)].impulse;
    wide.x[lane(pair, point)] = impulse.x;
    wide.y[lane(pair, point)] = impulse.y;
  }
  float& bias(const Pair& pair, int point) {
    return groups[pair.slots[point / 2].group].rows[index_of(pair, point)].bias[lane(pair, point)];
  }

  // Calls visit(pair) once for each pair that is coupled.
  template <class Visit>
  void for_each_coupled(std::span<const Pair> pairs, const Visit& visit) const {
    for (const int number : {2 * kCoupled, 2 * kCoupled + 1}) {
      for (int at = 0; at < groups[number].end; ++at) {
        const int pair = groups[number].batches[at / 8].pair[at % 8];
        if (pairs[pair].slots[0].group == number && pairs[pair].slots[0].index == at) visit(pair);
      }
    }
  }

  // The groups that have units and are not parked, in order.
  std::span<const std::uint8_t> used();
  // The batches that were written since the last call. Their rows are not yet linearised.
  void take_changed(std::vector<Slot>& batches);

  template <class Archive>
  void serialize(Archive& archive) {
    archive(groups, colours_, changed_, used_, used_is_stale_);
  }

  std::array<Group, kGroups> groups;

 private:
  const Group& group_of(const Pair& pair, int point) const { return groups[pair.slots[point / 2].group]; }
  static int lane(const Pair& pair, int point) { return pair.slots[point / 2].index % 8; }
  static int index_of(const Pair& pair, int point) {
    const Slot slot = pair.slots[point / 2];
    return slot.index / 8 * width(slot.group) + point % 2;
  }
  Slot insert(const Pair& pair, int index, int points, Home home, std::span<const Motion> motions);
  void overwrite(const Pair& pair, std::span<const Point> points);
  void erase(std::span<Pair> pairs, Slot slot);
  void swap_units(std::span<Pair> pairs, Slot first, Slot second);
  void mark_changed(Slot slot);

  std::vector<std::uint64_t> colours_;  // For each body, a bit for each colour that moves it.
  std::vector<Slot> changed_;
  std::vector<std::uint8_t> used_;
  bool used_is_stale_ = false;
};

}  // namespace jounce::physics
