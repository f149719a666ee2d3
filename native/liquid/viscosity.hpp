// Friction within liquid, and against solids.
#pragma once

#include "liquid/gradients.hpp"
#include "liquid/laplacian.hpp"
#include "liquid/parcels.hpp"

namespace jounce::liquid {

class Viscosity {
 public:
  // Implicit, so honey takes the same steps as water.
  void apply(const Mesh& mesh, Parcels& parcels, Solids& solids, float time, int threads);

 private:
  struct Grip {
    int node;
    float mass;  // It acts as this much would that moved with the wall.
    Vec velocity;
  };

  void find_grips(const Mesh& mesh, const Parcels& parcels, const Solids& solids, float time);
  void diffuse(const Mesh& mesh, Parcels& parcels, float time, int threads);

  std::vector<Grip> grips_;
  std::vector<float> burdens_, b_, x_;
  Laplacian laplacian_;
  Gradients gradients_;
};

}  // namespace jounce::liquid
