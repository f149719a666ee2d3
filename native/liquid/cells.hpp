// The squares of a grid that hold drops or lie beside one that does. Nothing is kept for any other.
#pragma once

#include <vector>

#include "liquid/drop.hpp"

namespace jounce::liquid {

struct Site {
  int column, row;
};

inline int floor_of(float value) {
  const int whole = static_cast<int>(value);
  return whole - (value < static_cast<float>(whole) ? 1 : 0);
}

constexpr int kNone = -1;  // As any index.

class Cells {
 public:
  // Puts the drops in the order of their cells, row by row.
  void sort(std::vector<Drop>& drops, float side);

  int count() const { return static_cast<int>(keys_.size()); }
  int find(Site site) const;
  Site site(int cell) const {
    return {static_cast<int>(keys_[cell] % kRow - kBias), static_cast<int>(keys_[cell] / kRow - kBias)};
  }
  Vec corner(int cell) const {
    return Vec{static_cast<float>(site(cell).column), static_cast<float>(site(cell).row)} * size;
  }
  int right_of(int cell) const {
    return cell + 1 < count() && keys_[cell + 1] == keys_[cell] + 1 ? cell + 1 : kNone;
  }

  float size = 1;
  std::vector<int> starts;  // Each cell's first drop, and then their number.
  std::vector<int> above, below;

 private:
  using Key = std::uint64_t;
  static constexpr Key kRow = Key{1} << 32, kBias = Key{1} << 24;
  struct Entry {
    Key rank;
    int drop;
  };

  static Key key_of(Site site) { return (kBias + site.row) * kRow + (kBias + site.column); }
  void order(Key ranks);
  void surround();

  std::vector<Key> keys_, wide_, merged_;
  std::vector<Site> sites_;  // Of the drops, in their old order.
  std::vector<Entry> entries_, spare_;
  std::vector<int> counts_;
  std::vector<Drop> sorted_;
};

}  // namespace jounce::liquid
