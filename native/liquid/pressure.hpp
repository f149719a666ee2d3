// The pressure that keeps liquid from being squeezed, found together with the motion of the bodies in it.
//
// The same equations then give a shift that undoes whatever volume has been lost or gained all the same. It
// moves drops without speeding them up, so it cannot make liquid boil.
#pragma once

#include "liquid/coupling.hpp"
#include "liquid/gradients.hpp"

namespace jounce::liquid {

class Pressure {
 public:
  // Changes the velocities of parcels and solids, and sets each parcel's pressure.
  void apply(physics::World& world, const Mesh& mesh, Parcels& parcels, Solids& solids, float time,
             bool is_first);

  std::vector<Vec> shifts;  // For each node, in cells.

 private:
  // An edge with liquid at either end.
  struct Channel {
    int from, to, axis;
    float conductance;
    float mass;  // For a unit of weight: its density times the share of it that is liquid.
  };

  void find_channels(const Mesh& mesh, const Parcels& parcels);
  void choose_unknowns(const Mesh& mesh, const Parcels& parcels, float suction);
  void let_sealed_parts_leak();
  void find_impulses(Solids& solids, float time, float enough, int threads);
  void find_shifts(const Mesh& mesh, const Parcels& parcels, int threads);
  void give_to_parcels(const Mesh& mesh, Parcels& parcels);

  std::vector<Channel> channels_;
  // For each node. An impulse is the pressure times the time, over the side of a cell.
  std::vector<float> flows_, impulses_, potentials_, drawn_, conductances_;
  std::vector<char> is_deep_;
  std::vector<float> fixed_, b_, x_;
  Sets parts_;
  std::vector<float> part_sizes_;
  Laplacian laplacian_;
  Coupling coupling_;
  Gradients gradients_;
};

}  // namespace jounce::liquid
