// The broad phase: which bodies are near each other.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "base/prefetch.hpp"
#include "physics/shifts.hpp"
#include "physics/world.hpp"

namespace jounce::physics {

bool may_meet(const World& world, int a, int b);
// The same, less what a Partner sees to.
bool may_pair(const World& world, int a, int b);
// Gives the body a new box in the grid, where it is now.
void fit_box(World& world, int body);
// Has the next step look at the body's neighbours and contacts, whether or not it is awake.
void mark_edited(World& world, int body);

bool are_paired(const World& world, int a, int b);
void create_pair(World& world, int a, int b);
// Replaces a pair's contact points, and hands them to whoever solves them.
void set_points(World& world, int index, std::span<const Point> points);
void drop_pair(World& world, int index);

// For a loop that has come to pairs[at]. In a large pile, waiting for each pair would take a tenth of a step.
inline void prefetch_ahead(const World& world, std::span<const int> pairs, int at) {
  constexpr int kAhead = 8;
  if (at + kAhead >= std::ssize(pairs)) return;
  const Pair& pair = world.pairs[pairs[at + kAhead]];
  prefetch(&pair.a);
  prefetch(&pair.slots);
}

class PairFinder {
 public:
  // Plans each body's path to the end of the step, pairs it with its new neighbours there, and lists all the
  // pairs of these bodies, each once. No body may be given twice.
  void gather(World& world, std::span<const int> bodies, const Shifts& shifts, std::vector<int>& pairs);

 private:
  struct alignas(64) Block {
    std::vector<std::array<int, 2>> neighbours;
  };

  void pair_with_new_neighbours(World& world);

  std::vector<std::optional<Box>> boxes_;  // For each body that was given: its box, if it is relocated.
  std::vector<int> relocated_;             // The bodies whose boxes have changed.
  std::vector<Block> blocks_;              // What each range of those has found.
  std::vector<std::uint8_t> listed_;       // For each body: its pairs have been listed.
};

}  // namespace jounce::physics
