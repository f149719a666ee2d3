#include "physics/skyline.hpp"

#include <algorithm>

namespace jounce::physics {

void Skyline::add_row(int first) {
  const int row = static_cast<int>(rows_.size()), size = static_cast<int>(values_.size());
  rows_.push_back({first, size - first});
  values_.resize(size + row - first + 1);
}

void Skyline::zero() { std::ranges::fill(values_, 0.0); }

// The diagonal ends up holding the inverse of D.
void Skyline::factor() {
  for (int i = 0; i < std::ssize(rows_); ++i) {
    const int first = rows_[i].first;
    for (int j = first + 1; j < i; ++j) {
      double sum = at(i, j);
      for (int k = std::max(first, rows_[j].first); k < j; ++k) sum -= at(i, k) * at(j, k);
      at(i, j) = sum;
    }
    double pivot = at(i, i);
    for (int j = first; j < i; ++j) {
      const double scaled = at(i, j) * at(j, j);
      pivot -= scaled * at(i, j);
      at(i, j) = scaled;
    }
    at(i, i) = pivot > 1e-13 * at(i, i) && pivot > 0 ? 1 / pivot : 0;
  }
}

void Skyline::solve(std::span<double> values) const {
  const int count = static_cast<int>(rows_.size());
  for (int i = 0; i < count; ++i) {
    double sum = values[i];
    for (int j = rows_[i].first; j < i; ++j) sum -= values_[rows_[i].base + j] * values[j];
    values[i] = sum;
  }
  for (int i = 0; i < count; ++i) values[i] *= values_[rows_[i].base + i];
  for (int i = count - 1; i > 0; --i) {
    for (int j = rows_[i].first; j < i; ++j) values[j] -= values_[rows_[i].base + j] * values[i];
  }
}

}  // namespace jounce::physics
