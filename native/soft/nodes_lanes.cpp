#include "base/lanes.hpp"
#include "soft/nodes.hpp"

namespace jounce::JOUNCE_LANES {

using soft::kNodesAtOnce;
using soft::Vec;

void kick_nodes(const soft::Kicking& kicking) {
  const auto [velocities, forces, mobilities, count, time, gain] = kicking;
  const std::array<Vec, kNodesAtOnce> gains{gain, gain, gain, gain};
  const F8 gained = F8::load(&gains[0].x);
  for (std::size_t i = 0; i < count; i += kNodesAtOnce) {
    const F8 change = F8::load(&forces[i].x) * F8::load(&mobilities[i].x) * time + gained;
    (F8::load(&velocities[i].x) + change).store(&velocities[i].x);
    F8(0.0f).store(&forces[i].x);
  }
}

void drift_nodes(Vec* places, const Vec* velocities, std::size_t count, float time) {
  for (std::size_t i = 0; i < count; i += kNodesAtOnce)
    (F8::load(&places[i].x) + F8::load(&velocities[i].x) * time).store(&places[i].x);
}

}  // namespace jounce::JOUNCE_LANES
