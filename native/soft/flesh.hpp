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

class alignas(64) Flesh {
 public:
  Jelly* jelly = nullptr;
  Vec64 base{};                         // Places are from here.
  std::vector<Vec> places, velocities;  // There is a spare place at the end.
  std::vector<float> inverse_masses;
  float mass_by_area = 1;   // Of its tissue, which is at a scale of 1.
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
  // Whether it bears far more than its own weight, besides this force.
  bool is_burdened(float besides) const;
  bool is_inside_out() const;
  // Elastic, and of its nodes' motion within the bulk.
  double inner_energy() const;

 private:
  // The rigid motion that best takes some nodes from rest to where they lie.
  struct Fit {
    Vec rest_centre, centre, turn;
  };

  Fit fit(std::span<const int> nodes) const;
  Bulk bulk_of(std::span<const int> nodes) const;
  Straining straining(float relaxing) const;
  void unknot(float time);
  // Returns the square of the farthest that a node has moved within the bulk.
  float take_bends(Vec centre, Vec turn, Move velocity);

  std::vector<Vec> forces_;
  float scale_ = 1;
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
