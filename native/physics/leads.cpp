#include "physics/leads.hpp"

#include "physics/springs.hpp"

namespace jounce::physics {

void Leads::note_start(const World& world) {
  notes_.resize(world.bodies.size());
  for (const int body : world.awake) notes_[body] = {world.velocities[body], world.steps};
}

// Half the last change of energy, as far as gravity and springs explain that, and not a blow or a motor.
void Leads::set(World& world, std::span<const int> bodies) const {
  const auto lags = [&](int body) { return !world.motions[body].free && notes_[body].step == world.steps; };
  double energy = 0;
  double gain = 0;
  double work = 0;
  for (const int index : bodies) {
    if (!lags(index)) continue;
    const Body& body = world.bodies[index];
    const Move velocity = world.velocities[index];
    const Move pull = smooth_acceleration(world, index) * world.substep_time;
    energy += body.energy_at(widen(velocity));
    gain += body.energy_at(widen(velocity)) - body.energy_at(widen(notes_[index].start));
    work += body.mass * dot(velocity.linear, pull.linear) + body.inertia * velocity.angular * pull.angular;
  }
  const double lacking = gain * work > 0 ? 0.5 * std::copysign(min(std::abs(gain), std::abs(work)), work) : 0;
  const float share =
      energy > std::abs(lacking) ? static_cast<float>(std::sqrt(1 + lacking / energy) - 1) : 0;
  for (const int index : bodies)
    world.leads[index] = lags(index) ? bounded(world.velocities[index]) * share : Move{};
}

}  // namespace jounce::physics
