// The broad phase: a hashed grid for each power of four. A box sits in one cell, by its centre, of the finest
// grid whose cells are as large as it is. Boxes that do not move cost nothing.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "physics/math.hpp"

namespace jounce::physics {

class Grid {
 public:
  // Crowded items have grids of their own, which a query can pass over.
  void place(int item, const Box& box, bool crowded = false);
  void remove(int item);
  const Box& box(int item) const { return entries_[item].box; }

  // Calls visit(item) for each box that overlaps `region`.
  template <class Visit>
  void query(const Box& region, const Visit& visit, bool crowded_too = true) const {
    const unsigned levels = crowded_too ? occupied_ : occupied_ & ((1u << kLevels) - 1);
    for (unsigned rest = levels; rest != 0; rest &= rest - 1) {
      const int level = std::countr_zero(rest);
      const Level& grid = levels_[level];
      const Box wider = region.grown(0.5f * grid.largest);
      const Cell low = cell_of(wider.low, level), high = cell_of(wider.high, level);
      const double cells = (high.x - low.x + 1.0) * (high.y - low.y + 1.0);
      if (level % kLevels == kLevels - 1 || cells >= static_cast<double>(grid.members.size())) {
        for (const int item : grid.members) {
          if (entries_[item].box.overlaps(region)) visit(item);
        }
        continue;
      }
      for (Cell cell = low; cell.y <= high.y; ++cell.y) {
        for (cell.x = low.x; cell.x <= high.x; ++cell.x) search(cell, region, visit);
      }
    }
  }

  template <class Archive>
  void serialize(Archive& archive) {
    archive(entries_, buckets_, occupied_, levels_);
  }

 private:
  static constexpr int kLevels = 13;  // The last takes whatever is larger, and is searched in full.

  static constexpr float kFarthestCell = 1e9f;  // It fits an int.

  struct Cell {
    int x = 0, y = 0, level = -1;
    bool operator==(const Cell&) const = default;
  };
  struct Entry {
    Box box{};
    Cell cell;
    int listing_index = 0, member_index = 0;
  };
  struct Listing {
    Box box;
    int item;
  };
  struct Level {
    std::vector<int> members;
    float largest = 0;  // No member is wider or higher.
  };

  // Few of a cell's boxes overlap, and no processor can foresee which, so they are sifted without a branch.
  template <class Visit>
  void search(Cell cell, const Box region, const Visit& visit) const {
    constexpr std::size_t kAtOnce = 32;
    for (std::span<const Listing> rest = buckets_[bucket_of(cell)]; !rest.empty();) {
      const std::size_t some = min(kAtOnce, rest.size());
      int found[kAtOnce];
      int count = 0;
      for (const Listing& listing : rest.first(some)) {
        found[count] = listing.item;
        count += listing.box.overlaps(region) ? 1 : 0;
      }
      for (const int item : std::span(found, count)) {
        if (entries_[item].cell == cell) visit(item);
      }
      rest = rest.subspan(some);
    }
  }

  static float cell_size(int level) { return static_cast<float>(4 << 2 * (level % kLevels)); }
  static Cell cell_of(Vec point, int level) {
    const auto index = [scale = 1 / cell_size(level)](float at) {
      const float scaled = std::clamp(at * scale, -kFarthestCell, kFarthestCell);
      const int whole = static_cast<int>(scaled);
      return whole - (scaled < static_cast<float>(whole) ? 1 : 0);
    };
    return {index(point.x), index(point.y), level};
  }
  std::size_t bucket_of(Cell cell) const {
    const auto row = (static_cast<std::uint32_t>(cell.y) * 32 + cell.level) * 0x9e3779b1u;
    return (static_cast<std::uint32_t>(cell.x) + (row >> 8)) & (buckets_.size() - 1);
  }
  void list(int item);

  std::vector<Entry> entries_;
  std::vector<std::vector<Listing>> buckets_;
  std::array<Level, 2 * kLevels> levels_;
  unsigned occupied_ = 0;  // A bit for each level with members.
};

}  // namespace jounce::physics
