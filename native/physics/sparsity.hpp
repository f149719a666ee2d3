// Where the factors of a sparse, symmetric matrix have entries, in an order of elimination that keeps them
// few.
#pragma once

#include <array>
#include <span>
#include <vector>

namespace jounce::physics {

class Sparsity {
 public:
  using Edge = std::array<int, 2>;

  // An entry below the diagonal, as its row sees it.
  struct RowEntry {
    int column, entry;
  };

  // Orders the graph's nodes by approximate minimum fill (Rothberg and Eisenstat, 1998). The same graph as
  // last time costs nothing.
  void set(int nodes, std::span<const Edge> edges);
  // The entry that couples two places.
  int find(int first, int second) const;

  int size = 0;
  std::vector<int> places;  // Where each node stands in the order. Rows and columns are places.
  std::vector<int> column_starts, row_of;  // The entries below the diagonal, column by column.
  std::vector<int> row_starts;
  std::vector<RowEntry> row_entries;

 private:
  void eliminate();
  void list_rows();

  std::vector<Edge> edges_;
  std::vector<std::vector<int>> neighbours_;  // The graph, while it is being eliminated.
};

}  // namespace jounce::physics
