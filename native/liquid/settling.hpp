// A slight friction that lets waves end, in liquid that bears weight. It acts between each connected part of
// the liquid and its vessel.
#pragma once

#include "liquid/mesh.hpp"
#include "liquid/parcels.hpp"

namespace jounce::liquid {

class Settling {
 public:
  void apply(const Mesh& mesh, Parcels& parcels, Solids& solids, float gravity, float time);

 private:
  struct Vessel {
    Vec velocity{};  // The mean of its walls', by the force on them.
    float force = 0;
    bool is_still = false;  // One of its walls is.
    Vec impulse{};          // That the friction gives it.
  };

  void find_vessels(const Mesh& mesh, const Parcels& parcels, const Solids& solids);
  // Null if it is still.
  Vessel* vessel_of(int node);

  Sets parts_;
  std::vector<Vessel> vessels_;  // Empty if no solid moves.
};

}  // namespace jounce::liquid
