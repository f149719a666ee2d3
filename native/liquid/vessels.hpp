// How fast the vessel of each connected part of the liquid moves. Waves settle against that.
#pragma once

#include "liquid/mesh.hpp"
#include "liquid/parcels.hpp"

namespace jounce::liquid {

class Vessels {
 public:
  void find(const Mesh& mesh, const Parcels& parcels, const Solids& solids);
  Vec velocity_of(int node) const { return vessels_.empty() ? Vec{} : vessels_[parts_[node]].velocity; }

 private:
  struct Vessel {
    Vec velocity{};  // The mean of its walls', by the force on them.
    float force = 0;
    bool is_still = false;  // One of its walls is.
  };

  Sets parts_;
  std::vector<Vessel> vessels_;  // Empty if no solid moves.
};

}  // namespace jounce::liquid
