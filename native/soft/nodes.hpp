// What a slice does to every node of a body. Each array holds `count` of them, which is a multiple of four.
#pragma once

#include "soft/rim.hpp"

namespace jounce::soft {

constexpr std::size_t kNodesAtOnce = 4;

struct Kicking {
  Vec* velocities;
  Vec* forces;            // They are left at zero.
  const Vec* mobilities;  // Each node's inverse mass, twice over.
  std::size_t count;
  float time;  // That the forces act for.
  Vec gain;    // Of every velocity.
};

}  // namespace jounce::soft

namespace jounce::portable {
void kick_nodes(const soft::Kicking& kicking);
void drift_nodes(soft::Vec* places, const soft::Vec* velocities, std::size_t count, float time);
}  // namespace jounce::portable
namespace jounce::avx2 {
void kick_nodes(const soft::Kicking& kicking);
void drift_nodes(soft::Vec* places, const soft::Vec* velocities, std::size_t count, float time);
}  // namespace jounce::avx2
