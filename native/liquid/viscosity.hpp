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

  // The rigid motion that is nearest to that of a connected part of the liquid, and of the walls that grip
  // it.
  struct Whirl {
    double mass = 0, inertia = 0, moment = 0;  // The last two are about the origin.
    physics::Vec64 place{}, momentum{};

    void add(Vec at, Vec velocity, float weight);
    // Without its drift.
    Vec velocity_at(Vec at) const;
  };

  void find_whirls(const Mesh& mesh, const Parcels& parcels);
  void find_grips(const Mesh& mesh, const Parcels& parcels, const Solids& solids, float time);
  void diffuse(const Mesh& mesh, Parcels& parcels, float time, int threads);

  std::vector<Grip> grips_;
  std::vector<float> burdens_, b_, x_;
  Sets parts_;
  std::vector<Whirl> whirls_;
  std::vector<Vec> turning_;  // The velocity that each node has from its whirl.
  Laplacian laplacian_;
  Gradients gradients_;
};

}  // namespace jounce::liquid
