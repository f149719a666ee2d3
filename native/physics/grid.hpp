// The broad phase: a hashed grid for each power of two. A box sits in one cell, by its centre, of the finest
// grid whose cells are as large as it is. Boxes that do not move cost nothing.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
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
    const std::uint64_t levels = crowded_too ? occupied_ : occupied_ & ((std::uint64_t{1} << kLevels) - 1);
    for (std::uint64_t rest = levels; rest != 0; rest &= rest - 1) {
      const int level = std::countr_zero(rest);
      const Box wider = region.grown(0.5f * cell_size(level));
      const Cell low = cell_of(wider.low, level), high = cell_of(wider.high, level);
      const double cells = (high.x - low.x + 1.0) * (high.y - low.y + 1.0);
      if (level % kLevels == kLevels - 1 || cells >= static_cast<double>(members_[level].size())) {
        for (const int item : members_[level]) {
          if (entries_[item].box.overlaps(region)) visit(item);
        }
        continue;
      }
      for (Cell cell = low; cell.y <= high.y; ++cell.y) {
        for (cell.x = low.x; cell.x <= high.x; ++cell.x) {
          for (int item = buckets_[bucket_of(cell)]; item >= 0; item = entries_[item].next) {
            if (entries_[item].box.overlaps(region) && entries_[item].cell == cell) visit(item);
          }
        }
      }
    }
  }

  template <class Archive>
  void serialize(Archive& archive) {
    archive(entries_, buckets_, occupied_, members_);
  }

 private:
  static constexpr int kLevels = 24;  // The last takes whatever is larger, and is searched in full.

  static constexpr float kFarthestCell = 1e9f;  // It fits an int.

  struct Cell {
    int x = 0, y = 0, level = -1;
    bool operator==(const Cell&) const = default;
  };
  struct Entry {
    Box box{};
    Cell cell;
    int next = -1, previous = -1, member_index = 0;
  };

  static float cell_size(int level) { return static_cast<float>(4 << level % kLevels); }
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
  void link(int item);

  std::vector<Entry> entries_;
  std::vector<int> buckets_;
  std::array<std::vector<int>, 2 * kLevels> members_;
  std::uint64_t occupied_ = 0;  // A bit for each level with members.
};

}  // namespace jounce::physics
