// How far some bodies move in this substep besides what their velocities say.
#pragma once

#include <utility>
#include <vector>

#include "physics/math.hpp"

namespace jounce::physics {

class Shifts {
 public:
  // `since` is the time within the substep from which the body is where its shift and velocity put it.
  void add(int body, Move shift, float since = 0) {
    if (body >= std::ssize(entries_)) entries_.resize(body + 1);
    if (!std::exchange(entries_[body].listed, true)) bodies_.push_back(body);
    entries_[body].shift += shift;
    entries_[body].since = since;
  }
  bool empty() const { return bodies_.empty(); }
  bool has(int body) const {
    return !bodies_.empty() && body < std::ssize(entries_) && entries_[body].listed;
  }
  Move of(int body) const { return has(body) ? entries_[body].shift : Move{}; }
  float since(int body) const { return has(body) ? entries_[body].since : 0; }

  // Calls visit(body, shift) for each, and forgets it.
  template <class Visit>
  void drain(const Visit& visit) {
    for (const int body : bodies_) visit(body, std::exchange(entries_[body], {}).shift);
    bodies_.clear();
  }

 private:
  struct Entry {
    Move shift{};
    float since = 0;
    bool listed = false;
  };
  std::vector<Entry> entries_;
  std::vector<int> bodies_;
};

}  // namespace jounce::physics
