#include "soft/patch.hpp"

namespace jounce::soft {
namespace {

Fit fit_near(const Jelly& jelly, Vec point) {
  return fit_of(*jelly.tissue, Patch(*jelly.tissue, point).nodes(),
                [&](int node) { return jelly.node(node); });
}

}  // namespace

// It grows through the elements from the nearest node, so that it never spans a gap.
Patch::Patch(const Tissue& tissue, Vec point) {
  const auto distance = [&](int node) { return dot(tissue.rest[node] - point, tissue.rest[node] - point); };
  nodes_[0] = std::ranges::min(tissue.all, {}, distance);
  std::vector<int> near;
  for (const auto& element : tissue.mesh->elements) {
    if (std::ranges::count(element, nodes_[0]) > 0) near.insert(near.end(), element.begin(), element.end());
  }
  std::ranges::sort(near, {}, [&](int node) { return std::pair(distance(node), node); });
  near.erase(std::unique(near.begin(), near.end()), near.end());
  std::copy_n(near.begin(), min(near.size(), nodes_.size()), nodes_.begin());
}

Vec64 bent(const Jelly& jelly, Vec64 point) {
  const Vec rest = narrow(point) - jelly.tissue->centroid;
  return point + widen(fit_near(jelly, rest).carry(rest) - rest);
}

Vec64 unbent(const Jelly& jelly, Vec64 point) {
  constexpr int kRounds = 3;
  const Tissue& tissue = *jelly.tissue;
  const Vec place = narrow(point) - tissue.centroid;
  Vec rest =
      tissue
          .rest[std::ranges::min(tissue.all, {}, [&](int node) { return length(jelly.node(node) - place); })];
  for (int round = 0; round < kRounds; ++round) rest = fit_near(jelly, rest).carry_back(place);
  return point + widen(rest - place);
}

}  // namespace jounce::soft
