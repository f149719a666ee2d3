// The contact points of one district, laid out for vector lanes.
//
// A pair's points are kept two to a unit, and eight units make a batch. Units are coloured so that no two of
// one colour move the same body: a colour can be solved in any order, with the same result. Contacts
// with static bodies come last, so that they have the last word.
#pragma once

#include <array>
#include <cstring>
#include <span>
#include <vector>

#include "physics/body.hpp"
#include "physics/contact.hpp"
#include "physics/seated.hpp"

namespace jounce::physics {

struct Point {
  Feature<float> feature;
  Vec impulse;
};

struct Batch {
  Seat a[8], b[8];  // Empty lanes hold the seat of body 0, which never moves.
  Eight inverse_mass_a, inverse_inertia_a, inverse_mass_b, inverse_inertia_b;
  Material<Eight> material;
  Eight rolling_impulse;  // The angular impulse of rolling resistance on b, over the substep.
  int pair[8];
  std::uint8_t moves_a, moves_b;    // A bit for each lane whose body is dynamic.
  std::uint8_t bouncing, arriving;  // A bit for each lane that may bounce, or meet, in the next substep.
  bool changed;
  bool is_due;  // It is measured in the next relaxing pass however calm it is, or has been in this one.

  // Without the seats, which ContactStore::follow_seats fills in.
  template <class Archive>
  void serialize(Archive& archive) {
    archive(inverse_mass_a, inverse_inertia_a, inverse_mass_b, inverse_inertia_b, material, rolling_impulse,
            pair, moves_a, moves_b, bouncing, arriving, changed, is_due);
  }
};

struct Group {
  std::vector<Batch> batches;
  std::vector<Feature<Eight>> features;  // One or two for each batch, as are the rows.
  std::vector<Row<Eight>> rows;
  int end = 0;  // One past the last lane in use.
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

class alignas(64) Batches {
 public:
  // There are two groups for each colour: of units with one point, and with two. A unit that finds no free
  // colour goes to an overflow colour, where it has a batch to itself.
  static constexpr int kSharedOverflow = 48, kAnchoredOverflow = 65, kCoupled = 66, kParked = 67,
                       kGroups = 2 * 68;
  static int width(int group) { return 1 + group % 2; }
  static bool overflows(int group) { return group / 2 == kSharedOverflow || group / 2 == kAnchoredOverflow; }
  static Home home_of(int group) {
    return group / 2 < kCoupled ? Home::kSwept : (group / 2 == kCoupled ? Home::kCoupled : Home::kParked);
  }

  // Makes room for one unit of the pair with this index.
  Slot insert(const Pair& pair, int index, int points, Home home, const Seated<Motion>& motions);
  void erase(std::span<Pair> pairs, Slot slot);
  void mark_changed(Slot slot);

  Batch& at(Slot slot) { return groups[slot.group].batches[slot.index / 8]; }
  // The groups that have units and are not parked, in order.
  std::span<const std::uint8_t> used();
  bool any_changed() const { return !changed_.empty(); }
  // The batches that were written since the last call. Their rows are not yet linearised.
  void take_changed(std::vector<Slot>& batches);

  template <class Archive>
  void serialize(Archive& archive) {
    archive(groups, colours_, changed_, used_, used_is_stale_);
  }

  std::array<Group, kGroups> groups;

 private:
  std::vector<std::uint64_t> colours_;  // For each body, a bit for each colour that moves it.
  std::vector<Slot> changed_;
  std::vector<std::uint8_t> used_;
  bool used_is_stale_ = false;
};

}  // namespace jounce::physics
