#include "soft/patch.hpp"

namespace jounce::soft {
namespace {

constexpr std::size_t kFewestMembers = 6;
constexpr float kAsNear =
    1.15f;  // Nodes within this factor of the farthest one are taken too, to keep it even.

Patch::Fit fit_at(const Jelly& jelly, Vec rest) {
  return Patch(*jelly.tissue, rest).fit([&](int node) { return jelly.node(node); });
}

}  // namespace

// Near the art it keeps to the elements round the nearest node, so that it never spans a gap. Further off,
// the lever would twist those out, so it takes a part of the art that is about as wide as the lever is long.
Patch::Patch(const Tissue& tissue, Vec point) {
  const auto distance = [&](int node) { return length(tissue.rest[node] - point); };
  const int nearest = std::ranges::min(tissue.all, {}, distance);
  std::vector<int> nodes;
  for (const auto& element : tissue.mesh->elements) {
    if (std::ranges::count(element, nearest) > 0) nodes.insert(nodes.end(), element.begin(), element.end());
  }
  const bool is_far = distance(nearest) > 2 * tissue.spacing;
  if (is_far || nodes.empty()) nodes = tissue.all;
  std::ranges::sort(nodes, {}, [&](int node) { return std::pair(distance(node), node); });
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
  const float radius = max(kAsNear * distance(nodes[min(nodes.size(), kFewestMembers) - 1]),
                           is_far ? 2 * distance(nearest) : 0);
  std::erase_if(nodes, [&](int node) { return distance(node) > radius; });

  Vec centre{};
  for (const int node : nodes) mass_ += tissue.masses[node];
  for (const int node : nodes) centre += tissue.rest[node] * (tissue.masses[node] / mass_);
  for (const int node : nodes) {
    const Member& member =
        members_.emplace_back(Member{node, tissue.masses[node] / mass_, tissue.rest[node] - centre});
    gyration_ += member.share * dot(member.arm, member.arm);
  }
  arm_ = point - centre;
}

Vec64 bent(const Jelly& jelly, Vec64 point) {
  const Vec rest = narrow(point) - jelly.tissue->centroid;
  return point + widen(fit_at(jelly, rest).point - rest);
}

Vec64 unbent(const Jelly& jelly, Vec64 point) {
  constexpr int kRounds = 3;
  const Tissue& tissue = *jelly.tissue;
  const Vec place = narrow(point) - tissue.centroid;
  Vec rest =
      tissue
          .rest[std::ranges::min(tissue.all, {}, [&](int node) { return length(jelly.node(node) - place); })];
  for (int round = 0; round < kRounds; ++round) {
    const auto [found, turn] = fit_at(jelly, rest);
    rest += unrotate(turn, place - found) * (1 / (dot(turn, turn) + kTinyLength));
  }
  return point + widen(rest - place);
}

void bend_anchors(std::span<const Jelly> jellies, physics::JointSettings& settings) {
  const auto bend = [&](int slot, Vec64 anchor) {
    const Jelly* jelly = find_in(jellies, slot);
    return jelly != nullptr ? bent(*jelly, anchor) - anchor : Vec64{};
  };
  settings.bends = {bend(settings.a, settings.anchor_a), bend(settings.b, settings.anchor_b)};
}

}  // namespace jounce::soft
