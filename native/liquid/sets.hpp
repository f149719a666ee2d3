// Disjoint sets of numbers, each named by its least member.
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace jounce::liquid {

class Sets {
 public:
  void reset(int count) {
    parents_.resize(count);
    std::iota(parents_.begin(), parents_.end(), 0);
  }
  void join(int a, int b) {
    a = least(a), b = least(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }
  // Numbers the sets in the order of their least members, and returns how many there are. It ends the
  // joining.
  int number() {
    int count = 0;
    for (int i = 0; i < std::ssize(parents_); ++i)
      parents_[i] = parents_[i] == i ? count++ : parents_[parents_[i]];
    return count;
  }
  int operator[](int member) const { return parents_[member]; }

 private:
  int least(int member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  std::vector<int> parents_;
};

}  // namespace jounce::liquid
