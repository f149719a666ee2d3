// The liquid at the nodes of a mesh, during one substep.
#pragma once

#include "liquid/transfer.hpp"

namespace jounce::liquid {

// Volumes are in cells, and masses in cells of density 1.
struct Parcel {
  Vec start;     // The velocity that its drops brought.
  Vec velocity;  // As it is now.
  float mass;
  float density, viscosity;
  float pressure;
  float fill;    // The share of the room round it that is taken: a half at the surface.
  float excess;  // The volume that it has no room for.

  bool is_liquid() const { return fill > 0.5f; }
};

class Parcels {
 public:
  void gather(const Mesh& mesh, std::span<const Drop> drops, std::span<const Substance> substances);

  Parcel& operator[](int node) { return all[node]; }
  const Parcel& operator[](int node) const { return all[node]; }

  std::vector<Parcel> all;
  std::vector<Eight> sums, blurred, spare;  // A row for each node. Later stages use them too.

 private:
  std::vector<Eight> traits_;
};

}  // namespace jounce::liquid
