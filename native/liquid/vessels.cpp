#include "liquid/vessels.hpp"

namespace jounce::liquid {

void Vessels::find(const Mesh& mesh, const Parcels& parcels, const Solids& solids) {
  vessels_.clear();
  if (mesh.movers.empty()) return;
  const int count = static_cast<int>(mesh.nodes.size());
  parts_.reset(count);
  for (const auto& edges : mesh.edges) {
    for (const Edge& edge : edges) {
      if (parcels.all[edge.from].is_liquid() || parcels.all[edge.to].is_liquid())
        parts_.join(edge.from, edge.to);
    }
  }
  vessels_.resize(parts_.number());
  for (int node = 0; node < count; ++node) {
    const int wall = mesh.nodes[node].wall;
    const float force = parcels.all[node].pressure * length(mesh.nodes[node].wall_normal);
    if (wall == kNone || !(force > 0)) continue;
    Vessel& vessel = vessels_[parts_[node]];
    vessel.is_still |= wall == 0;
    vessel.force += force;
    vessel.velocity +=
        (solids[wall].velocity_at(mesh.position(node)) - vessel.velocity) * (force / vessel.force);
  }
  for (Vessel& vessel : vessels_) {
    if (vessel.is_still) vessel.velocity = {};
  }
}

}  // namespace jounce::liquid
