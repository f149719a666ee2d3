// Carries eight numbers at a time between drops and nodes.
#pragma once

#include "liquid/mesh.hpp"

namespace jounce::liquid {

// What drops bring to nodes. The last is a node's own, and is there to be blurred with the rest.
enum Brought : std::uint8_t { kVolume, kMass, kMomentumX, kMomentumY, kPressure, kViscosity, kCapacity };

// Adds up, at each node, its share of what its drops have. `traits` gives a substance's numbers for a drop of
// unit velocity and pressure.
using SpreadDrops = void(const Mesh& mesh, std::span<const Drop> drops, const Eight* traits, Eight* nodes);
// Mixes each node with those that edges join it to, along one axis and then the other.
using BlurNodes = void(const Mesh& mesh, const Eight* from, Eight* spare, Eight* to);
// The values at each spot that has an element.
using SampleNodes = void(const Mesh& mesh, std::span<const Spot> spots, const Eight* nodes, Eight* samples);

}  // namespace jounce::liquid

namespace jounce::portable {
liquid::SpreadDrops spread_drops;
liquid::BlurNodes blur_nodes;
liquid::SampleNodes sample_nodes;
}  // namespace jounce::portable
namespace jounce::avx2 {
liquid::SpreadDrops spread_drops;
liquid::BlurNodes blur_nodes;
liquid::SampleNodes sample_nodes;
}  // namespace jounce::avx2
