#include "particles/system.hpp"

#include "base/threads.hpp"

namespace jounce::particles {
namespace {

// Particles for a thread to take at a time: enough to outweigh waking it.
constexpr int kGlidingGrain = 16384, kGrain = 1024;

std::int64_t population(std::span<Swarm* const> swarms) {
  std::int64_t total = 0;
  for (const Swarm* swarm : swarms) total += swarm->count;
  return total;
}

// Returns the indices of those that died.
std::vector<int> move_all(Swarm& swarm, const Surroundings& surroundings, int threads) {
  const Motion motion(swarm, surroundings, 1);
  const int grain = motion.only_glides() ? kGlidingGrain : kGrain;
  std::vector<char> has_dead(swarm.count / grain + 1);
  parallel_for(threads, swarm.count, grain,
               [&](int begin, int end) { has_dead[begin / grain] = motion.move_run(begin, end); });

  std::vector<int> dead;
  for (int begin = 0; begin < swarm.count; begin += grain) {
    if (!has_dead[begin / grain]) continue;
    const float* left = swarm.left.data();
    for (int i = begin, end = std::min(begin + grain, swarm.count); i < end; ++i) {
      if (!(left[i] > 0)) dead.push_back(i);
    }
  }
  return dead;
}

}  // namespace

bool step(std::span<Swarm* const> swarms, const Surroundings& surroundings, int limit, int threads) {
  std::vector<std::vector<int>> dead;
  std::vector<int> counts;
  std::int64_t room = limit - population(swarms);
  for (Swarm* swarm : swarms) {
    dead.push_back(move_all(*swarm, surroundings, threads));
    counts.push_back(swarm->count);
    room += std::ssize(dead.back());
  }
  Births births(surroundings, std::max<std::int64_t>(room, 0));
  for (std::size_t kind = 0; kind < swarms.size(); ++kind) {
    if (!swarms[kind]->traits.has_offspring()) continue;
    for (int i = 0; i < counts[kind]; ++i) births.follow(*swarms[kind], i, 1);
  }
  for (std::size_t kind = 0; kind < swarms.size(); ++kind) swarms[kind]->remove(dead[kind]);
  return !births.overflowed();
}

bool emit(std::span<Swarm* const> swarms, const Surroundings& surroundings, int limit, Swarm& swarm,
          const Emission& emission) {
  Births births(surroundings, std::max<std::int64_t>(limit - population(swarms), 0));
  births.emit(swarm, emission);
  return !births.overflowed();
}

}  // namespace jounce::particles
