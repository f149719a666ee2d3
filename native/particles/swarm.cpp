#include "particles/swarm.hpp"

#include <algorithm>
#include <utility>

#include "base/threads.hpp"

namespace jounce::particles {
namespace {

constexpr int kManyParticles = 32768;  // Enough to be worth sharing the columns between threads.

template <class AnySwarm, class Visit>
void for_each_column(AnySwarm& swarm, const Visit& visit) {
  for (auto* column : {&swarm.x, &swarm.y, &swarm.velocity_x, &swarm.velocity_y, &swarm.size, &swarm.left,
                       &swarm.lifetime}) {
    visit(*column);
  }
  for (auto* column : {&swarm.color, &swarm.key, &swarm.serial}) visit(*column);
  if (!swarm.traits->tracked()) return;
  for (auto* column : {&swarm.from_x, &swarm.from_y, &swarm.flight}) visit(*column);
}

}  // namespace

void Swarm::reserve(int particles) {
  const std::size_t capacity = (static_cast<std::size_t>(particles) + particles / 4 + 64) / 8 * 8;
  for_each_column(*this, [&](auto& column) {
    std::remove_reference_t<decltype(column)> resized(capacity);
    std::copy_n(column.begin(), count, resized.begin());
    column.swap(resized);
  });
}

int Swarm::append(int more) {
  // The last column to grow: if memory ran out part of the way, it is still the shortest.
  const std::size_t capacity = traits->tracked() ? flight.size() : serial.size();
  if (static_cast<std::size_t>(count) + more > capacity) reserve(count + more);
  for (int i = 0; i < more; ++i) serial[count + i] = next_serial++;
  return std::exchange(count, count + more);
}

void Swarm::remove(const std::vector<int>& dead, int threads) {
  if (dead.empty()) return;
  const auto close_gaps = [&](auto& column) {
    if (traits->glows) {  // Light adds up alike in any order, so the last particles fill the gaps.
      int last = count;
      for (auto gap = dead.rbegin(); gap != dead.rend(); ++gap) column[*gap] = column[--last];
      return;
    }
    auto kept = column.begin() + dead.front();
    for (std::size_t i = 0; i < dead.size(); ++i) {
      const int end = i + 1 < dead.size() ? dead[i + 1] : count;
      kept = std::copy(column.begin() + dead[i] + 1, column.begin() + end, kept);
    }
  };
  const int shares = count < kManyParticles ? 1 : threads;
  parallel_for(threads, shares, 1, [&](int share, int) {
    int number = 0;
    for_each_column(*this, [&](auto& column) {
      if (number++ % shares == share) close_gaps(column);
    });
  });
  count -= static_cast<int>(dead.size());
  if (x.size() > 4 * static_cast<std::size_t>(count) + 4096) reserve(count);
}

}  // namespace jounce::particles
