// A soft body during one step: its nodes in the scene's axes.
#pragma once

#include "soft/jelly.hpp"

namespace jounce::soft {

// Some nodes, taken as a rigid body.
struct Bulk {
  Vec centre;
  Move velocity;
  float mass, inertia;
};

// How some nodes lie: the rigid motion that best takes them there from rest.
struct Fit {
  Vec rest_centre, centre, turn;

  Vec carry(Vec rest) const { return centre + rotate(turn, rest - rest_centre); }
  Vec carry_back(Vec place) const { return rest_centre + unrotate(turn, place - centre); }
};

// `place(node)` is where each lies.
template <class Place>
Fit fit_of(const Tissue& tissue, std::span<const int> nodes, const Place& place) {
  Fit fit{};
  float mass = 0;
  for (const int node : nodes) {
    mass += tissue.masses[node];
    fit.rest_centre += tissue.rest[node] * tissue.masses[node];
    fit.centre += place(node) * tissue.masses[node];
  }
  fit.rest_centre = fit.rest_centre * (1 / mass);
  fit.centre = fit.centre * (1 / mass);
  for (const int node : nodes)
    fit.turn += unrotate(tissue.rest[node] - fit.rest_centre, place(node) - fit.centre) * tissue.masses[node];
  fit.turn = direction(fit.turn * (1 / (mass * tissue.size)));
  return fit;
}

class alignas(64) Flesh {
 public:
  Jelly* jelly = nullptr;
  Vec64 base{};                         // Places are from here.
  std::vector<Vec> places, velocities;  // There is a spare place at the end.
  std::vector<float> inverse_masses;
  float pressing = 0;       // The impulse from other bodies in this step, whatever its direction.
  bool is_touched = false;  // A contact or a joint has pushed it in this step.

  // As of the start of the substep.
  Bulk bulk{};
  Box box{};
  float spread = 0;   // The greatest speed of a node, less the velocity of the centre.
  float flutter = 0;  // And less the bulk's spinning too.

  void load(const World& world, Jelly& loaded);
  // The world's step has changed the bulk's velocity by `change`, which is spread over the slices.
  void begin_substep(const World& world, Move change, int slices);
  // The halves of a slice. Contacts and joints come between them.
  void kick(float time);
  void drift(float time);
  // Between those, once contacts and joints have given their last impulses again.
  void hold();
  void survey();
  // Leaves the body as its nodes are.
  void store(World& world, bool is_knotted);

  bool is_held() const { return !held_.empty(); }
  // Whether it bears far more than its own weight.
  bool is_burdened() const;
  bool is_inside_out() const;
  Fit fit(std::span<const int> nodes) const {
    return fit_of(*jelly->tissue, nodes, [&](int node) { return places[node]; });
  }
  Bulk bulk_of(std::span<const int> nodes) const;
  void add_velocity(std::span<const int> nodes, Vec centre, Move change);
  // Elastic, and of its nodes' motion within the bulk.
  double inner_energy() const;

 private:
  Straining straining(float relaxing) const;
  void unknot(float time);
  // Returns the square of the farthest that a node has moved within the bulk.
  float take_bends(Vec centre, Vec turn, Move velocity);

  std::vector<Vec> forces_;
  float scale_ = 1, mass_by_area_ = 1;
  float relaxing_time_ = 1;
  float kept_ = 1;  // The share of its flutters that outlasts the step.
  float still_time_ = 0;
  Vec first_centre_{};
  Move gain_{};                // Of velocity, in each slice.
  std::span<const int> held_;  // The nodes whose motion as a whole is given.
  Move goal_{};                // That motion.
  bool is_carried_ = false;    // They are its foot, and not all of a body that only keeps its angle.
};

}  // namespace jounce::soft
