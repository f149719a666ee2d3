#include "particles/glide.hpp"

#include "base/lanes.hpp"

namespace jounce::JOUNCE_LANES {

void glide_all(particles::Glide glide, particles::Track x, particles::Track y, float* left,
               std::uint8_t* dead, int begin, int end) {
  const auto move = [&](const particles::Track& track, int i) {
    F8 position = F8::load(track.position + i), velocity = F8::load(track.velocity + i);
    glide.apply<F8>(position, velocity, track.acceleration);
    position.store(track.position + i);
    // Drag would shrink a velocity into the denormal numbers, which are slow. This rounds those to 0.
    (velocity + 1e-20f - 1e-20f).store(track.velocity + i);
  };
  for (int i = begin; i < end; i += kLanes) {
    move(x, i);
    move(y, i);
    const F8 steps = F8::load(left + i) - 1.0f;
    steps.store(left + i);
    dead[i / kLanes] = static_cast<std::uint8_t>(~bits(steps > 0.0f));
  }
}

}  // namespace jounce::JOUNCE_LANES
