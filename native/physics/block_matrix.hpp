// A sparse, symmetric, positive definite matrix with a block for each body and each pair of linked bodies,
// and its LDLᵀ factors.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "physics/sparsity.hpp"

namespace jounce::physics {

using Triple = std::array<double, 3>;  // For a body: x, y and its angle.

// It covers the first kSize of each body's three unknowns, and leaves the other alone. Every call takes the
// same Sparsity.
template <int kSize>
class BlockMatrix {
 public:
  // Leaves nothing but this diagonal.
  void reset(const Sparsity& sparsity, std::span<const Triple> diagonal);
  // Adds weight × u uᵀ, for a vector u that is zero outside one place, or outside two.
  void add(double weight, int place, const Triple& part);
  void add(double weight, int first, const Triple& first_part, int second, const Triple& second_part,
           int entry);

  void factor(const Sparsity& sparsity);
  // Replaces the right-hand side by the solution.
  void solve(const Sparsity& sparsity, std::span<Triple> values) const;

 private:
  using Column = std::array<double, kSize>;
  using Block = std::array<Column, kSize>;

  void subtract_earlier_columns(const Sparsity& sparsity, int column);
  void divide_by_pivots(const Sparsity& sparsity, int column, const Column& least);

  std::vector<Block> diagonal_, below_;
  std::vector<Column> pivots_, inverse_pivots_;
  std::vector<int> entry_in_column_;  // By row, for the column that is being factored.
};

}  // namespace jounce::physics
