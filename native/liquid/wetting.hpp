// How the pressure at each node pushes the solids that can move, found along their true outlines.
//
// Where an outline lies against another solid, it takes the pressures at the two ends of that stretch, as
// though liquid had seeped in. Otherwise a raft would stay on the floor like a suction cup.
#pragma once

#include "liquid/parcels.hpp"

namespace jounce::liquid {

struct Press {
  int node;
  Move wrench;  // For a unit of pressure, over the side of a cell.
};

// Only nodes of liquid are listed, and some of them more than once.
void find_presses(const physics::World& world, const Mesh& mesh, const Parcels& parcels, const Solids& solids,
                  int body, std::vector<Press>& presses);

}  // namespace jounce::liquid
