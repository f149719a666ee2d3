#include "physics/ramps.hpp"

#include "physics/districts.hpp"

namespace jounce::physics {
namespace {

// In px/s². A ramp overshoots at a kink within a step, so a steeper one would throw what the body hits.
constexpr float kSteepest = 6000;

// The minmod limiter: a change that was not also made in the step before is a jump, and gets no ramp.
float steady_part(float now, float before) {
  return max(min(now, before), 0.0f) + min(max(now, before), 0.0f);
}

}  // namespace

void Ramps::begin(World& world) {
  ramps_.clear();
  const float most = kSteepest * static_cast<float>(world.step_time);
  for (const int index : residents(world, kCommons)) {
    if (world.motions[index].yields()) continue;
    Pace& pace = world.bodies[index].pace;
    const Move mean = world.velocities[index];
    const Move now = pace.is_tweened ? mean - pace.velocity : Move{};
    const Move before = std::exchange(pace, {mean, now}).change;
    const Move gain{{steady_part(now.linear.x, before.linear.x), steady_part(now.linear.y, before.linear.y)},
                    steady_part(now.angular, before.angular)};
    if (!same(gain, {}) && squared_size(gain, world.shapes[index]->radius) < most * most)
      ramps_.push_back({index, mean, gain});
  }
}

void Ramps::set(World& world, float share) const {
  for (const auto& [body, mean, gain] : ramps_)
    world.velocities[body] = world.motions[body].unconstrained = mean + gain * (share - 0.5f);
}

}  // namespace jounce::physics
