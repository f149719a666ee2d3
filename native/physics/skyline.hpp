// A symmetric, positive definite system whose rows each begin at some column near the diagonal.
#pragma once

#include <span>
#include <vector>

namespace jounce::physics {

class Skyline {
 public:
  void clear() { rows_.clear(), values_.clear(); }
  // Appends a row of zeros from the column `first` to the diagonal.
  void add_row(int first);
  void zero();
  double& at(int row, int column) { return values_[rows_[row].base + column]; }

  // Replaces the matrix by its LDLᵀ factors. A row with no positive pivot is left out.
  void factor();
  void solve(std::span<double> values) const;

 private:
  struct Extent {
    int first, base;  // Column c is at values_[base + c].
  };
  std::vector<Extent> rows_;
  std::vector<double> values_;
};

}  // namespace jounce::physics
