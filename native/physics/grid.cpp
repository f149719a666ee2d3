#include "physics/grid.hpp"

namespace jounce::physics {

void Grid::place(int item, const Box& box, bool crowded) {
  if (item >= std::ssize(entries_)) entries_.resize(item + 1);
  if (buckets_.size() < entries_.size()) {
    buckets_.assign(std::bit_ceil(entries_.size()), {});
    for (const Level& level : levels_) {
      for (const int member : level.members) list(member);
    }
  }
  const float extent = std::max(box.high.x - box.low.x, box.high.y - box.low.y);
  int level = 0;
  while (level < kLevels - 1 && cell_size(level) < extent) ++level;
  if (crowded) level += kLevels;
  const Cell cell = cell_of(box.centre(), level);
  Entry& entry = entries_[item];
  entry.box = box;
  if (entry.cell == cell) {
    buckets_[bucket_of(cell)][entry.listing_index].box = box;
  } else {
    remove(item);
    entry.cell = cell;
    entry.member_index = static_cast<int>(levels_[level].members.size());
    levels_[level].members.push_back(item);
    occupied_ |= 1u << level;
    list(item);
  }
  levels_[level].largest = max(levels_[level].largest, extent);
}

void Grid::remove(int item) {
  if (item >= std::ssize(entries_) || entries_[item].cell.level < 0) return;
  Entry& entry = entries_[item];
  std::vector<Listing>& bucket = buckets_[bucket_of(entry.cell)];
  entries_[bucket.back().item].listing_index = entry.listing_index;
  bucket[entry.listing_index] = bucket.back();
  bucket.pop_back();
  constexpr std::size_t kMostSpare = 64;  // Or a crowd on the move would leave room for itself everywhere.
  if (bucket.empty() && bucket.capacity() > kMostSpare) bucket = std::vector<Listing>();
  auto& [members, largest] = levels_[entry.cell.level];
  entries_[members.back()].member_index = entry.member_index;
  members[entry.member_index] = members.back();
  members.pop_back();
  if (members.empty()) {
    occupied_ &= ~(1u << entry.cell.level);
    largest = 0;
  }
  entry.cell = {};
}

void Grid::list(int item) {
  Entry& entry = entries_[item];
  std::vector<Listing>& bucket = buckets_[bucket_of(entry.cell)];
  entry.listing_index = static_cast<int>(bucket.size());
  bucket.push_back({entry.box, item});
}

}  // namespace jounce::physics
