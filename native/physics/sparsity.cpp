#include "physics/sparsity.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <numeric>
#include <queue>
#include <utility>

#include "base/sort.hpp"

namespace jounce::physics {

void Sparsity::set(int nodes, std::span<const Edge> edges) {
  if (nodes == size && std::ranges::equal(edges, edges_)) return;
  size = nodes;
  edges_.assign(edges.begin(), edges.end());
  if (std::ssize(neighbours_) < size) neighbours_.resize(size);
  const std::span graph(neighbours_.data(), size);
  for (auto& list : graph) list.clear();
  for (const auto [first, second] : edges) {
    graph[first].push_back(second);
    graph[second].push_back(first);
  }
  for (auto& list : graph) {
    sort_numbers(list);
    list.erase(std::unique(list.begin(), list.end()), list.end());
  }
  eliminate();
  list_rows();
}

// The neighbours that a node has when its turn comes are the rows of its column.
void Sparsity::eliminate() {
  using Turn = std::pair<std::size_t, int>;  // A score, and a node that had it.
  std::priority_queue<Turn, std::vector<Turn>, std::greater<>> queue;
  std::vector<std::size_t> scores(size);
  // Twice the entries that its turn would add, if only so many of its neighbours are coupled already.
  const auto score = [&](int node, std::size_t coupled) {
    const std::size_t degree = neighbours_[node].size();
    scores[node] = degree * (degree - 1) - coupled * (coupled - 1);
    queue.emplace(scores[node], node);
  };
  for (int node = 0; node < size; ++node) score(node, 0);
  places.assign(size, -1);
  column_starts.assign(1, 0);
  row_of.clear();
  std::vector<int> merged;
  while (!queue.empty()) {
    const Turn turn = queue.top();
    queue.pop();
    const int node = turn.second;
    const std::vector<int>& clique = neighbours_[node];
    if (places[node] >= 0 || turn.first != scores[node]) continue;
    places[node] = static_cast<int>(column_starts.size()) - 1;
    for (const int row : clique) row_of.push_back(row);
    column_starts.push_back(static_cast<int>(row_of.size()));
    for (const int other : clique) {
      merged.clear();
      std::ranges::set_union(neighbours_[other], clique, std::back_inserter(merged));
      std::erase_if(merged, [&](int each) { return each == node || each == other; });
      neighbours_[other] = merged;
      score(other, clique.size() - 1);
    }
  }
  for (int& row : row_of) row = places[row];
  for (int column = 0; column < size; ++column) {
    sort_numbers({row_of.begin() + column_starts[column], row_of.begin() + column_starts[column + 1]});
  }
}

void Sparsity::list_rows() {
  row_starts.assign(size + 1, 0);
  for (const int row : row_of) ++row_starts[row];
  std::partial_sum(row_starts.begin(), row_starts.end(), row_starts.begin());
  row_entries.resize(row_of.size());
  for (int column = size - 1; column >= 0; --column) {
    for (int entry = column_starts[column]; entry < column_starts[column + 1]; ++entry) {
      row_entries[--row_starts[row_of[entry]]] = {column, entry};
    }
  }
}

int Sparsity::find(int first, int second) const {
  const auto [column, row] = std::minmax(first, second);
  const auto rows = row_of.begin();
  return static_cast<int>(
      std::lower_bound(rows + column_starts[column], rows + column_starts[column + 1], row) - rows);
}

}  // namespace jounce::physics
