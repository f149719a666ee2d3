// Decides which bodies are solved together. A machine is the bodies that rigid joints connect; a mechanism is
// one or more machines, and guests that touch them.
#pragma once

#include <span>
#include <vector>

#include "physics/mechanism.hpp"

namespace jounce::physics {

// A body this many times as heavy as another, and fast, would press it well into the ground.
constexpr float kPinchingRatio = 16;

// The contact solver cannot stop a heavy body in time through a light one. This has a mechanism do so for one
// step, wherever a body is about to be pinched against something fixed: by one that is grabbed or, if few
// bodies are awake, by one of these pairs.
void mark_pinched(World& world, std::span<const int> pairs);
// Gives a mechanism to an edited body that presses a dynamic one and has another velocity. If that is set in
// every step, it hits the other anew in each.
void mark_driven(World& world, int body);

class Grouping {
 public:
  // Sets Motion::mechanism for all that are awake, fills the lists of the first mechanisms, and returns
  // those.
  std::span<Mechanism> group(World& world);
  // If so, bodies that are in no mechanism had a say, and nothing tells when those change.
  bool has_split_heap() const { return !heap_.empty(); }

 private:
  struct Machine {
    float mass = 0;
    bool jointed = false;  // If not, it is one guest.
    bool anchored = false;

    bool is_burdened_by(const Machine& other) const;
  };

  void choose_bodies(const World& world);
  void split_heap(World& world);
  void weigh(const World& world, int first);
  bool needs_contact(int a, int b) const;
  void gather(World& world, int first, bool in_heap);

  std::vector<Mechanism> all_;  // The first `count_` are in use. The rest keep their memory.
  int count_ = 0;
  std::vector<int> chosen_, heap_, parts_;
  // For each body:
  std::vector<bool> is_chosen_, is_weighed_;
  std::vector<Machine> machines_;  // The one that it is part of, if it is in the heap.
};

}  // namespace jounce::physics
