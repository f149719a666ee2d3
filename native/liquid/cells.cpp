#include "liquid/cells.hpp"

#include <bit>
#include <utility>

namespace jounce::liquid {

void Cells::sort(std::vector<Drop>& drops, float side) {
  size = side;
  const int number = static_cast<int>(drops.size());
  sites_.resize(number);
  Site low{kBias, kBias}, high{-low.column, -low.row};
  for (int i = 0; i < number; ++i) {
    const Vec at = drops[i].position * (1 / size);
    const Site site = sites_[i] = {floor_of(at.x), floor_of(at.y)};
    low = {min(low.column, site.column), min(low.row, site.row)};
    high = {max(high.column, site.column), max(high.row, site.row)};
  }
  const Key width = high.column - low.column + 1;
  entries_.resize(number);
  for (int i = 0; i < number; ++i)
    entries_[i] = {(sites_[i].row - low.row) * width + (sites_[i].column - low.column), i};
  order(width * (high.row - low.row + 1));

  sorted_.resize(number);
  wide_.clear();
  for (int i = 0; i < number; ++i) {
    sorted_[i] = drops[entries_[i].drop];
    const Key key = entries_[i].rank = key_of(sites_[entries_[i].drop]);
    for (Key next = wide_.empty() ? key - 1 : max(key - 1, wide_.back() + 1); next <= key + 1; ++next)
      wide_.push_back(next);
  }
  drops.swap(sorted_);
  surround();
}

// A radix sort, in as few passes as the number of entries is worth.
void Cells::order(Key ranks) {
  constexpr int kFewestBits = 8;
  const auto bits = static_cast<int>(std::bit_width(ranks));
  const int widest = max(kFewestBits, static_cast<int>(std::bit_width(entries_.size())));
  const int passes = (bits + widest - 1) / widest, digit = (bits + passes - 1) / passes;
  const Key mask = (Key{1} << digit) - 1;
  spare_.resize(entries_.size());
  for (int shift = 0; shift < bits; shift += digit) {
    counts_.assign(mask + 1, 0);
    for (const Entry& entry : entries_) ++counts_[entry.rank >> shift & mask];
    for (int total = 0; int& each : counts_) total += std::exchange(each, total);
    for (const Entry& entry : entries_) spare_[counts_[entry.rank >> shift & mask]++] = entry;
    entries_.swap(spare_);
  }
}

// Adds the cells above and below those of `wide_`, which already has those to each side of the drops.
void Cells::surround() {
  keys_ = wide_;
  for (const Key shift : {Key{0} - kRow, 2 * kRow}) {
    for (Key& key : wide_) key += shift;
    merged_.resize(keys_.size() + wide_.size());
    merged_.erase(std::ranges::set_union(keys_, wide_, merged_.begin()).out, merged_.end());
    keys_.swap(merged_);
  }
  starts.resize(count() + 1);
  above.assign(count(), kNone);
  below.assign(count(), kNone);
  int drop = 0;
  for (int cell = 0, lower = 0; cell < count(); ++cell) {
    starts[cell] = drop;
    while (drop < std::ssize(entries_) && entries_[drop].rank == keys_[cell]) ++drop;
    while (lower + 1 < count() && keys_[lower] < keys_[cell] + kRow) ++lower;
    if (keys_[lower] == keys_[cell] + kRow) below[cell] = lower, above[lower] = cell;
  }
  starts.back() = drop;
}

int Cells::find(Site site) const {
  const Key key = key_of(site);
  int first = 0;
  for (int left = count(); left > 1; left -= left / 2) first += keys_[first + left / 2] <= key ? left / 2 : 0;
  return keys_[first] == key ? first : kNone;
}

}  // namespace jounce::liquid
