#include "liquid/pool.hpp"

namespace jounce::liquid {

void Pool::put(const Substance& substance) {
  const auto found = std::ranges::find(substances_, substance.id, &Substance::id);
  if (found == substances_.end()) {
    substances_.push_back(substance);
  } else {
    *found = substance;
  }
}

void Pool::remove(std::int64_t id) {
  const auto found = std::ranges::find(substances_, id, &Substance::id);
  if (found == substances_.end()) return;
  const int index = static_cast<int>(found - substances_.begin());
  substances_.erase(found);
  std::erase_if(drops_, [&](const Drop& drop) { return drop.substance == index; });
  for (Drop& drop : drops_) drop.substance -= drop.substance > index ? 1 : 0;
}

void Pool::add(std::int64_t id, std::span<const Drop> added) {
  const int index = static_cast<int>(std::ranges::find(substances_, id, &Substance::id) - substances_.begin());
  for (const Drop& drop : added)
    drops_.push_back({drop.position, drop.velocity, drop.color, drop.position, 0, next_serial_++, index});
}

void Pool::stir(Vec position, float radius, Vec velocity) {
  for (Drop& drop : drops_) {
    const float share = 1 - length(drop.position - position) / radius;
    if (share > 0) drop.velocity += (velocity - drop.velocity) * share;
  }
}

void Pool::before_step(physics::World&) {}

void Pool::after_step(physics::World& world, const Box&) {
  const auto time = static_cast<float>(world.step_time);
  for (Drop& drop : drops_) {
    drop.previous = drop.position;
    drop.velocity += narrow(world.gravity) * time;
    drop.position += drop.velocity * time;
  }
}

bool Pool::is_at_rest() const { return drops_.empty(); }

}  // namespace jounce::liquid
