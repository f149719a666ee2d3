// A sparse, symmetric, positive definite matrix with a 3×3 block for each body and each pair of linked
// bodies, and its LDLᵀ factors.
#pragma once

#include <array>
#include <span>
#include <vector>

namespace jounce::physics {

using Triple = std::array<double, 3>;

class BlockMatrix {
 public:
  using Edge = std::array<int, 2>;

  // Chooses the order of elimination, by minimum degree. The same graph as last time costs nothing.
  void set_pattern(int size, std::span<const Edge> edges);
  // Where a node stands in that order. All that follows takes places, not nodes.
  int place(int node) const { return places_[node]; }
  // The block that couples two places.
  int find(int first, int second) const;

  // Leaves nothing but this diagonal.
  void reset(std::span<const Triple> diagonal);
  // Adds weight × u uᵀ, for a vector u that is zero outside one place, or outside two.
  void add(double weight, int place, const Triple& part);
  void add(double weight, int first, const Triple& first_part, int second, const Triple& second_part, int block);

  void factor();
  // Replaces the right-hand side by the solution.
  void solve(std::span<Triple> values) const;

 private:
  using Block = std::array<Triple, 3>;  // By columns.

  // A block below the diagonal, as its row sees it.
  struct RowEntry {
    int column, block;
  };

  void eliminate();
  void list_rows();
  void factor_column(int column);

  int size_ = 0;
  std::vector<Edge> edges_;
  std::vector<int> places_;
  std::vector<int> column_starts_, row_of_;  // The blocks below the diagonal, column by column.
  std::vector<int> row_starts_;
  std::vector<RowEntry> row_entries_;
  std::vector<Block> diagonal_, below_;
  std::vector<Triple> pivots_, inverse_pivots_;
  std::vector<int> block_in_column_;           // By row, for the column that is being factored.
  std::vector<std::vector<int>> neighbours_;  // The graph, while it is being eliminated.
};

}  // namespace jounce::physics
