// How far some bodies move in this substep besides what their velocities say.
#pragma once

#include <utility>
#include <vector>

#include "physics/math.hpp"

namespace jounce::physics {

class Shifts {
 public:
  void add(int body, Move shift) {
    if (body >= std::ssize(entries_)) entries_.resize(body + 1);
    if (!std::exchange(entries_[body].listed, true)) bodies_.push_back(body);
    entries_[body].shift += shift;
  }
  Move of(int body) const { return bodies_.empty() || body >= std::ssize(entries_) ? Move{} : entries_[body].shift; }

  // Calls visit(body, shift) for each, and forgets it.
  template <class Visit>
  void drain(const Visit& visit) {
    for (const int body : bodies_) visit(body, std::exchange(entries_[body], {}).shift);
    bodies_.clear();
  }

 private:
  struct Entry {
    Move shift{};
    bool listed = false;
  };
  std::vector<Entry> entries_;
  std::vector<int> bodies_;
};

}  // namespace jounce::physics
