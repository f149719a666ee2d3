#include "physics/grid.hpp"

namespace jounce::physics {

void Grid::place(int item, const Box& box, bool crowded) {
  if (item >= std::ssize(entries_)) entries_.resize(item + 1);
  if (buckets_.size() < 4 * entries_.size()) {
    buckets_.assign(std::bit_ceil(4 * entries_.size()), -1);
    for (const auto& members : members_) {
      for (const int member : members) link(member);
    }
  }
  const float extent = std::max(box.high.x - box.low.x, box.high.y - box.low.y);
  int level = 0;
  while (level < kLevels - 1 && cell_size(level) < extent) ++level;
  if (crowded) level += kLevels;
  const Cell cell = cell_of(box.centre(), level);
  Entry& entry = entries_[item];
  entry.box = box;
  if (entry.cell == cell) return;
  remove(item);
  entry.cell = cell;
  entry.member_index = static_cast<int>(members_[level].size());
  members_[level].push_back(item);
  occupied_ |= std::uint64_t{1} << level;
  link(item);
}

void Grid::remove(int item) {
  if (item >= std::ssize(entries_) || entries_[item].cell.level < 0) return;
  Entry& entry = entries_[item];
  (entry.previous >= 0 ? entries_[entry.previous].next : buckets_[bucket_of(entry.cell)]) = entry.next;
  if (entry.next >= 0) entries_[entry.next].previous = entry.previous;
  auto& members = members_[entry.cell.level];
  entries_[members.back()].member_index = entry.member_index;
  members[entry.member_index] = members.back();
  members.pop_back();
  if (members.empty()) occupied_ &= ~(std::uint64_t{1} << entry.cell.level);
  entry.cell = {};
}

void Grid::link(int item) {
  Entry& entry = entries_[item];
  int& head = buckets_[bucket_of(entry.cell)];
  entry.previous = -1;
  entry.next = head;
  if (head >= 0) entries_[head].previous = item;
  head = item;
}

}  // namespace jounce::physics
