#include "physics/laws.hpp"

namespace jounce::physics {
namespace {

// Of the sum of two bodies' radii. Nearer, as when one passes through the other, the pull fades to nothing.
constexpr double kCore = 0.25;

}  // namespace

bool has_laws(const World& world) { return std::ranges::any_of(world.fields, &Field::is_law); }

void Laws::pull(World& world, bool step_begins) {
  pulls_.assign(world.bodies.size(), {});
  bodies_.clear();
  for (int body = 0; body < std::ssize(world.bodies); ++body) {
    if (world.motions[body].dynamic()) bodies_.push_back(body);
  }
  for (const Field& field : world.fields) {
    if (field.type == Field::Type::kAttraction) attract(world, field.strength);
  }
  if (const Law& law = world.law.get()) law(world, pulls_);
  for (const int body : bodies_) {
    Motion& motion = world.motions[body];
    if (!motion.resisted || !motion.awake()) continue;
    const Vec pull{bounded(static_cast<float>(pulls_[body].x), kTopAcceleration),
                   bounded(static_cast<float>(pulls_[body].y), kTopAcceleration)};
    const Vec change = pull - std::exchange(motion.pull, pull);
    motion.fall += change;
    if (!step_begins && motion.free) world.velocities[body].linear += change * (0.5f * world.substep_time);
  }
}

void Laws::attract(const World& world, double strength) {
  for (std::size_t i = 0; i < bodies_.size(); ++i) {
    const int a = bodies_[i];
    for (const int b : std::span(bodies_).first(i)) {
      const Vec64 toward = world.poses[b].exact_centre() - world.poses[a].exact_centre();
      const double distance =
          max(length(toward), kCore * (world.shapes[a]->radius + world.shapes[b]->radius));
      const Vec64 pull = toward * (strength / (distance * distance * distance));
      pulls_[a] += pull * world.bodies[b].mass;
      pulls_[b] -= pull * world.bodies[a].mass;
    }
  }
}

}  // namespace jounce::physics
