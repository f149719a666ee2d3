#include "liquid/parcels.hpp"

#include "base/vector_path.hpp"

namespace jounce::liquid {
namespace {

constexpr float kHoney = 60000;  // Its kinematic viscosity, in px²/s.
// The share of its neighbours' drops that a node counts. It matters only to one that has none itself.
constexpr float kBorrowed = 0.01f;

}  // namespace

void Parcels::gather(const Mesh& mesh, std::span<const Drop> drops, std::span<const Substance> substances) {
  traits_.clear();
  for (const Substance& substance : substances) {
    const float side = substance.drop_size / mesh.cells.size, volume = side * side;
    const float mass = volume * substance.density, thick = substance.viscosity;
    traits_.push_back({{volume, mass, mass, mass, volume, mass * kHoney * thick * thick * thick}});
  }
  const std::size_t count = mesh.nodes.size();
  sums.assign(count, {});
  blurred.resize(count);
  spare.resize(count);
  for (std::size_t node = 0; node < count; ++node) {
    // Drops also fill the standoff, which the mesh leaves out.
    const Node& at = mesh.nodes[node];
    sums[node][kCapacity] = at.area + (at.wall != kNone ? kStandoff * length(at.wall_normal) : 0);
  }
  JOUNCE_KERNEL(spread_drops)(mesh, drops, traits_.data(), sums.data());
  JOUNCE_KERNEL(blur_nodes)(mesh, sums.data(), spare.data(), blurred.data());

  all.resize(count);
  for (std::size_t node = 0; node < count; ++node) {
    const auto near = [&](Brought what) { return sums[node][what] + blurred[node][what] * kBorrowed; };
    const float per_mass = 1 / (near(kMass) + physics::kTinyLength);
    const float per_volume = 1 / (near(kVolume) + physics::kTinyLength);
    const Vec velocity = Vec{near(kMomentumX), near(kMomentumY)} * per_mass;
    const float fill = blurred[node][kVolume] / blurred[node][kCapacity];
    all[node] = {.start = velocity,
                 .velocity = velocity,
                 .mass = near(kMass),
                 .density = (near(kMass) + physics::kTinyLength) * per_volume,
                 .viscosity = near(kViscosity) * per_mass,
                 .pressure = near(kPressure) * per_volume,
                 .fill = fill,
                 .excess = (fill - 1) * sums[node][kCapacity]};
  }
}

}  // namespace jounce::liquid
