#include "liquid/balance.hpp"

namespace jounce::liquid {
namespace {

// What a step may gain, so that noise does not calm waves: a share of the kinetic energy, and a lift in px.
constexpr double kAllowedShare = 1e-3, kAllowedLift = 0.02;
constexpr double kMostRepaid = 0.75;  // Of the motion's energy.

}  // namespace

Balance::Balance(std::span<const Drop> drops, std::span<const Substance> substances, physics::Vec64 gravity) {
  for (const Drop& drop : drops) {
    const Substance& substance = substances[drop.substance];
    const double own = substance.density * substance.drop_size * substance.drop_size;
    mass += own;
    momentum += widen(drop.velocity) * own;
    kinetic += 0.5 * own * dot(drop.velocity, drop.velocity);
    potential -= own * dot(gravity, widen(drop.position));
  }
}

void Balance::repay(const Balance& before, const physics::World& world, const Solids& solids,
                    std::span<Drop> drops) const {
  double gain = kinetic + potential - before.kinetic - before.potential - kAllowedShare * kinetic -
                kAllowedLift * mass * length(world.gravity);
  for (int index = 0; index < std::ssize(solids.all); ++index) {
    const physics::Body& body = world.bodies[index];
    const Move impulse = solids[index].pushed;
    gain += (dot(widen(impulse.linear), body.centre - body.previous_centre) +
             impulse.angular * (body.degrees - body.previous_degrees) * physics::kRadian) /
            world.step_time;
  }
  if (!(gain > 0 && inner() > 0)) return;
  const Vec mean = narrow(momentum * (1 / mass));
  const auto kept = static_cast<float>(std::sqrt(1 - min(gain / inner(), kMostRepaid)));
  for (Drop& drop : drops) drop.velocity = mean + (drop.velocity - mean) * kept;
}

}  // namespace jounce::liquid
