#include "physics/block_matrix.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <numeric>
#include <queue>
#include <utility>

namespace jounce::physics {
namespace {

// A pivot keeps at least this share of its diagonal entry. Below it there is only rounding, which could
// make it negative.
constexpr double kLeastPivot = 1e-14;

void add_scaled(Triple& to, const Triple& from, double factor) {
  for (int i = 0; i < 3; ++i) to[i] += from[i] * factor;
}

double dot(const Triple& a, const Triple& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

Triple times(const std::array<Triple, 3>& block, const Triple& vector) {
  Triple product;
  for (int i = 0; i < 3; ++i) {
    product[i] = block[0][i] * vector[0] + block[1][i] * vector[1] + block[2][i] * vector[2];
  }
  return product;
}

void add_outer(std::array<Triple, 3>& block, double weight, const Triple& rows, const Triple& columns) {
  for (int i = 0; i < 3; ++i) add_scaled(block[i], rows, weight * columns[i]);
}

}  // namespace

void BlockMatrix::set_pattern(int size, std::span<const Edge> edges) {
  if (size == size_ && std::ranges::equal(edges, edges_)) return;
  size_ = size;
  edges_.assign(edges.begin(), edges.end());
  if (std::ssize(neighbours_) < size) neighbours_.resize(size);
  const std::span graph(neighbours_.data(), size);
  for (auto& list : graph) list.clear();
  for (const auto [first, second] : edges) {
    graph[first].push_back(second);
    graph[second].push_back(first);
  }
  for (auto& list : graph) {
    std::ranges::sort(list);
    list.erase(std::unique(list.begin(), list.end()), list.end());
  }
  eliminate();
  list_rows();
  diagonal_.resize(size);
  below_.resize(row_of_.size());
  pivots_.resize(size);
  inverse_pivots_.resize(size);
  block_in_column_.resize(size);
}

// The neighbours that a node has when its turn comes are the rows of its column.
void BlockMatrix::eliminate() {
  using Turn = std::pair<std::size_t, int>;  // A degree, and a node that had it.
  std::priority_queue<Turn, std::vector<Turn>, std::greater<>> queue;
  for (int node = 0; node < size_; ++node) queue.emplace(neighbours_[node].size(), node);
  places_.assign(size_, -1);
  column_starts_.assign(1, 0);
  row_of_.clear();
  std::vector<int> merged;
  while (!queue.empty()) {
    const Turn turn = queue.top();
    queue.pop();
    const int node = turn.second;
    const std::vector<int>& clique = neighbours_[node];
    if (places_[node] >= 0 || turn.first != clique.size()) continue;
    places_[node] = static_cast<int>(column_starts_.size()) - 1;
    row_of_.insert(row_of_.end(), clique.begin(), clique.end());
    column_starts_.push_back(static_cast<int>(row_of_.size()));
    for (const int other : clique) {
      merged.clear();
      std::ranges::set_union(neighbours_[other], clique, std::back_inserter(merged));
      std::erase_if(merged, [&](int each) { return each == node || each == other; });
      if (merged.size() != neighbours_[other].size()) queue.emplace(merged.size(), other);
      neighbours_[other] = merged;
    }
  }
  for (int& row : row_of_) row = places_[row];
  for (int column = 0; column < size_; ++column) {
    std::sort(row_of_.begin() + column_starts_[column], row_of_.begin() + column_starts_[column + 1]);
  }
}

void BlockMatrix::list_rows() {
  row_starts_.assign(size_ + 1, 0);
  for (const int row : row_of_) ++row_starts_[row];
  std::partial_sum(row_starts_.begin(), row_starts_.end(), row_starts_.begin());
  row_entries_.resize(row_of_.size());
  for (int column = size_ - 1; column >= 0; --column) {
    for (int block = column_starts_[column]; block < column_starts_[column + 1]; ++block) {
      row_entries_[--row_starts_[row_of_[block]]] = {column, block};
    }
  }
}

int BlockMatrix::find(int first, int second) const {
  const auto [column, row] = std::minmax(first, second);
  const auto rows = row_of_.begin();
  return static_cast<int>(std::lower_bound(rows + column_starts_[column], rows + column_starts_[column + 1], row) - rows);
}

void BlockMatrix::reset(std::span<const Triple> diagonal) {
  std::ranges::fill(below_, Block{});
  for (int place = 0; place < size_; ++place) {
    const Triple& values = diagonal[place];
    diagonal_[place] = {{{values[0], 0, 0}, {0, values[1], 0}, {0, 0, values[2]}}};
  }
}

void BlockMatrix::add(double weight, int place, const Triple& part) {
  add_outer(diagonal_[place], weight, part, part);
}

void BlockMatrix::add(double weight, int first, const Triple& first_part, int second, const Triple& second_part, int block) {
  add(weight, first, first_part);
  add(weight, second, second_part);
  if (first > second) {
    add_outer(below_[block], weight, first_part, second_part);
  } else {
    add_outer(below_[block], weight, second_part, first_part);
  }
}

void BlockMatrix::factor() {
  for (int column = 0; column < size_; ++column) factor_column(column);
}

// Left-looking: the column takes what it is owed by the earlier ones, and is then divided by its pivots.
void BlockMatrix::factor_column(int column) {
  const int begin = column_starts_[column];
  const int end = column_starts_[column + 1];
  for (int block = begin; block < end; ++block) block_in_column_[row_of_[block]] = block;
  Block own = diagonal_[column];
  const Triple least{kLeastPivot * own[0][0], kLeastPivot * own[1][1], kLeastPivot * own[2][2]};

  for (int entry = row_starts_[column]; entry < row_starts_[column + 1]; ++entry) {
    const auto [earlier, shared] = row_entries_[entry];
    Block weights;  // -D Lᵀ, of the block that the earlier column has in this one's row.
    for (int i = 0; i < 3; ++i) {
      for (int k = 0; k < 3; ++k) weights[i][k] = -pivots_[earlier][k] * below_[shared][k][i];
    }
    const auto update = [&weights](Block& target, const Block source) {
      for (int i = 0; i < 3; ++i) add_scaled(target[i], times(source, weights[i]), 1);
    };
    update(own, below_[shared]);
    for (int block = shared + 1; block < column_starts_[earlier + 1]; ++block) {
      update(below_[block_in_column_[row_of_[block]]], below_[block]);
    }
  }

  Triple& inverse = inverse_pivots_[column];
  for (int k = 0; k < 3; ++k) {
    pivots_[column][k] = std::max(least[k], own[k][k]);
    inverse[k] = 1 / pivots_[column][k];
    for (int i = 2; i > k; --i) {
      const double scaled = own[k][i] * inverse[k];
      for (int j = k + 1; j <= i; ++j) own[j][i] -= scaled * own[k][j];
      own[k][i] = scaled;
    }
  }
  diagonal_[column] = own;
  for (Block& block : std::span(below_).subspan(begin, end - begin)) {
    add_scaled(block[1], block[0], -own[0][1]);
    add_scaled(block[2], block[0], -own[0][2]);
    add_scaled(block[2], block[1], -own[1][2]);
    for (int k = 0; k < 3; ++k) {
      for (double& value : block[k]) value *= inverse[k];
    }
  }
}

void BlockMatrix::solve(std::span<Triple> values) const {
  for (int column = 0; column < size_; ++column) {
    const Block& own = diagonal_[column];
    Triple value = values[column];
    value[1] -= own[0][1] * value[0];
    value[2] -= own[0][2] * value[0] + own[1][2] * value[1];
    for (int block = column_starts_[column]; block < column_starts_[column + 1]; ++block) {
      add_scaled(values[row_of_[block]], times(below_[block], value), -1);
    }
    for (int k = 0; k < 3; ++k) values[column][k] = value[k] * inverse_pivots_[column][k];
  }
  for (int column = size_ - 1; column >= 0; --column) {
    const Block& own = diagonal_[column];
    Triple value = values[column];
    for (int block = column_starts_[column]; block < column_starts_[column + 1]; ++block) {
      for (int k = 0; k < 3; ++k) value[k] -= dot(below_[block][k], values[row_of_[block]]);
    }
    value[1] -= own[1][2] * value[2];
    value[0] -= own[0][1] * value[1] + own[0][2] * value[2];
    values[column] = value;
  }
}

}  // namespace jounce::physics
