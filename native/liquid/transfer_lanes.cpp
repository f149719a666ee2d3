#include "liquid/transfer.hpp"

#include "base/lanes.hpp"

namespace jounce::JOUNCE_LANES {

using liquid::Drop;
using liquid::Mesh;
using liquid::Spot;
using physics::Eight;

JOUNCE_FLATTEN void spread_drops(const Mesh& mesh, std::span<const Drop> drops, const Eight* traits,
                                 Eight* nodes) {
  constexpr float kPlain[] = {1, 1, 0, 0, 0, 1, 0, 0}, kByX[] = {0, 0, 1, 0, 0, 0, 0, 0};
  constexpr float kByY[] = {0, 0, 0, 1, 0, 0, 0, 0}, kByPressure[] = {0, 0, 0, 0, 1, 0, 0, 0};
  for (std::size_t i = 0; i < drops.size(); ++i) {
    const Spot spot = mesh.spots[i];
    if (spot.element == liquid::kNone) continue;
    const Drop& drop = drops[i];
    const F8 brought = F8::load(traits[drop.substance].lane) *
                       (F8::load(kPlain) + F8::load(kByX) * drop.velocity.x +
                        F8::load(kByY) * drop.velocity.y + F8::load(kByPressure) * drop.pressure);
    const std::array<float, 4> weights = spot.weights();
    const std::array<int, 4> corners = mesh.elements[spot.element].nodes;
    for (int corner = 0; corner < 4; ++corner) {
      float* sums = nodes[corners[corner]].lane;
      (F8::load(sums) + brought * weights[corner]).store(sums);
    }
  }
}

JOUNCE_FLATTEN void blur_nodes(const Mesh& mesh, const Eight* from, Eight* spare, Eight* to) {
  constexpr float kShare = 1.0f / 6;  // Of each neighbour, beside the whole of a node's own.
  const auto along = [&](int axis, const Eight* source, Eight* target) {
    std::copy_n(source, mesh.nodes.size(), target);
    const auto mix = [&](int node, int other) {
      (F8::load(target[node].lane) + F8::load(source[other].lane) * kShare).store(target[node].lane);
    };
    for (const liquid::Edge edge : mesh.edges[axis]) mix(edge.from, edge.to), mix(edge.to, edge.from);
  };
  along(0, from, spare);
  along(1, spare, to);
}

JOUNCE_FLATTEN void sample_nodes(const Mesh& mesh, std::span<const Spot> spots, const Eight* nodes,
                                 Eight* samples) {
  for (std::size_t i = 0; i < spots.size(); ++i) {
    if (spots[i].element == liquid::kNone) continue;
    const std::array<float, 4> weights = spots[i].weights();
    const std::array<int, 4> corners = mesh.elements[spots[i].element].nodes;
    const auto part = [&](int corner) { return F8::load(nodes[corners[corner]].lane) * weights[corner]; };
    ((part(0) + part(1)) + (part(2) + part(3))).store(samples[i].lane);
  }
}

}  // namespace jounce::JOUNCE_LANES
