#include "particles/system.hpp"

#include <bit>

#include "base/threads.hpp"

namespace jounce::particles {
namespace {

// Particles for a thread to take at a time: enough to outweigh waking it.
constexpr int kGlidingGrain = 16384, kGrain = 512;

// Returns the indices of those that died.
std::vector<int> move_all(Swarm& swarm, const physics::World& world) {
  const Motion motion(swarm, world, 1);
  std::vector<std::uint64_t> words(swarm.count / 64 + 1);  // A bit for each particle.
  parallel_for(world.threads, swarm.count, motion.only_glides() ? kGlidingGrain : kGrain,
               [&](int begin, int end) {
                 motion.move_run(begin, end, reinterpret_cast<std::uint8_t*>(words.data()));
               });

  std::vector<int> dead;
  for (int first = 0; first < swarm.count; first += 64) {
    for (std::uint64_t bits = words[first / 64]; bits != 0; bits &= bits - 1) {
      if (const int i = first + std::countr_zero(bits); i < swarm.count) dead.push_back(i);
    }
  }
  return dead;
}

}  // namespace

std::int64_t population(std::span<const Swarm> swarms) {
  std::int64_t total = 0;
  for (const Swarm& swarm : swarms) total += swarm.count;
  return total;
}

bool step(const physics::World& world, std::span<Swarm> swarms, int limit) {
  std::vector<std::vector<int>> dead;
  std::vector<int> counts;
  std::int64_t room = limit - population(swarms);
  for (Swarm& swarm : swarms) {
    dead.push_back(move_all(swarm, world));
    counts.push_back(swarm.count);
    room += std::ssize(dead.back());
  }
  Births births(world, swarms, std::max<std::int64_t>(room, 0));
  for (std::size_t kind = 0; kind < swarms.size(); ++kind) {
    if (!swarms[kind].traits->has_offspring()) continue;
    for (int i = 0; i < counts[kind]; ++i) births.follow(swarms[kind], i, 1);
  }
  for (std::size_t kind = 0; kind < swarms.size(); ++kind) swarms[kind].remove(dead[kind], world.threads);
  return !births.overflowed();
}

bool emit(const physics::World& world, std::span<Swarm> swarms, int limit, int swarm,
          const Emission& emission) {
  Births births(world, swarms, std::max<std::int64_t>(limit - population(swarms), 0));
  births.emit(swarms[swarm], emission);
  return !births.overflowed();
}

}  // namespace jounce::particles
