// A soft body during one step: its nodes in the scene's axes.
#pragma once

#include "soft/jelly.hpp"

namespace jounce::soft {

// Its nodes, taken as a rigid body.
struct Bulk {
  Vec centre;
  Move velocity;
  float mass, inertia;
};

class alignas(64) Flesh {
 public:
  Jelly* jelly = nullptr;
  Vec64 base{};                         // Places are from here.
  std::vector<Vec> places, velocities;  // Each ends in one to four spares.
  float mass_by_area = 1;               // Of its tissue, which is at a scale of 1.
  float pressing = 0;  // The impulse from other bodies and joints in this step, whatever its direction.
  bool is_unstrained = false;  // It has its rest shape and nothing is near, so it has no forces to find.
  bool is_touched = false;     // A contact or a joint has pushed it in this step.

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
  // Finds the bulk again. What absurd forces have made too fast, or not a number, is bounded.
  void end_substep();
  // Leaves the body as its nodes are.
  void store(World& world);

  float inverse_mass(int node) const { return mobilities_[node].x; }
  bool keeps_angle() const { return keeps_angle_; }
  // Whether it bears far more than its own weight, besides this force.
  bool is_burdened(float besides) const;
  // Of the nodes as they now are: their bulk, and the turn that best takes them there from rest.
  Bulk find_bulk() const;
  Vec best_turn() const;
  double elastic_energy() const;
  double flutter_energy() const;

 private:
  Straining straining(float relaxing) const;
  void set_damping(const World& world);
  void survey();
  // Returns the square of the farthest that a node has moved within the bulk.
  float take_bends(Vec centre, Vec turn, Move velocity);

  std::vector<Vec> forces_, mobilities_;
  float scale_ = 1;
  float relaxing_time_ = 1;
  float kept_ = 1;  // The share of its flutters that outlasts the step.
  float still_time_ = 0;
  Vec first_centre_{};
  Move gain_{};  // Of velocity, in each slice.
  bool keeps_angle_ = false;
  float held_spin_ = 0;      // What brings it back to that angle.
  bool is_carried_ = false;  // It is not dynamic, so its foot goes with the world's body.
  std::vector<Vec> foot_velocities_;
};

}  // namespace jounce::soft
