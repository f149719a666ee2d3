#include "liquid/settling.hpp"

namespace jounce::liquid {
namespace {

// Its rate in 1/s, and the speed in px/s at which that has doubled; the least and the most that it is, as
// shares of gravity; and the speed below which it fades.
constexpr float kSettling = 0.08f, kChoppySpeed = 12;
constexpr float kLeastSettling = 0.0004f, kMostSettling = 0.015f, kSettlingSpeed = 1;
constexpr float kSlowestVessel = 15;  // In px/s. A slower one counts as still, so that a swing ends too.

float force_on_wall(const Node& node, const Parcel& parcel) {
  return node.wall != kNone && parcel.pressure > 0 ? parcel.pressure * length(node.wall_normal) : 0;
}

}  // namespace

void Settling::apply(const Mesh& mesh, Parcels& parcels, Solids& solids, float gravity, float time) {
  find_vessels(mesh, parcels, solids);
  const float size = mesh.cells.size;
  for (int node = 0; node < std::ssize(mesh.nodes); ++node) {
    Parcel& parcel = parcels[node];
    Vessel* vessel = vessel_of(node);
    const Vec slip = vessel != nullptr ? parcel.velocity - vessel->velocity : parcel.velocity;
    const float speed = length(slip);
    const float borne = std::clamp(parcel.pressure / (parcel.density * size), 0.0f, gravity);
    const float friction =
        min(kSettling * speed * (1 + speed / kChoppySpeed) + kLeastSettling * borne, kMostSettling * borne);
    const Vec lost = slip * min(friction * time / (speed + kSettlingSpeed), 1.0f);
    parcel.velocity -= lost;
    if (vessel != nullptr) vessel->impulse += lost * (parcel.mass * size * size);
  }
  for (int node = 0; node < std::ssize(mesh.nodes); ++node) {
    const Vessel* vessel = vessel_of(node);
    const float force = vessel != nullptr ? force_on_wall(mesh.nodes[node], parcels[node]) : 0;
    if (force == 0) continue;
    Solid& solid = solids[mesh.nodes[node].wall];
    const Move impulse =
        wrench(mesh.position(node) - solid.place.centre, vessel->impulse * (force / vessel->force));
    solid.received += impulse;
    solid.velocity += solid.response(impulse);
  }
}

void Settling::find_vessels(const Mesh& mesh, const Parcels& parcels, const Solids& solids) {
  vessels_.clear();
  if (mesh.movers.empty()) return;
  parts_.reset(static_cast<int>(mesh.nodes.size()));
  for (const auto& edges : mesh.edges) {
    for (const Edge& edge : edges) {
      if (parcels[edge.from].is_liquid() || parcels[edge.to].is_liquid()) parts_.join(edge.from, edge.to);
    }
  }
  vessels_.resize(parts_.number());
  for (int node = 0; node < std::ssize(mesh.nodes); ++node) {
    const float force = force_on_wall(mesh.nodes[node], parcels[node]);
    if (force == 0) continue;
    const int wall = mesh.nodes[node].wall;
    Vessel& vessel = vessels_[parts_[node]];
    vessel.is_still |= wall == 0;
    vessel.force += force;
    vessel.velocity +=
        (solids[wall].velocity_at(mesh.position(node)) - vessel.velocity) * (force / vessel.force);
  }
}

Settling::Vessel* Settling::vessel_of(int node) {
  if (vessels_.empty()) return nullptr;
  Vessel& vessel = vessels_[parts_[node]];
  return vessel.is_still || dot(vessel.velocity, vessel.velocity) < kSlowestVessel * kSlowestVessel ? nullptr
                                                                                                    : &vessel;
}

}  // namespace jounce::liquid
