#include "engine/blasts.hpp"

#include "engine/cast.hpp"
#include "particles/random.hpp"
#include "physics/bodies.hpp"
#include "physics/queries.hpp"

namespace jounce::engine {

using particles::Draw;
using particles::Range;
using physics::kRadian;

void apply_impulse(physics::World& world, int slot, Vec64 impulse, std::optional<Vec64> point) {
  const Body& body = world.bodies[slot];
  if (body.settings.kind != physics::Kind::kDynamic) return;
  const double turning = point ? cross(*point - body.centre, impulse) / body.inertia : 0;
  set_velocity(world, slot, body.velocity + divided(impulse, body.mass), body.spin + turning / kRadian);
}

void explode(physics::World& world, Vec64 centre, double speed, double radius) {
  for (const auto& [hit, distance] : bodies_near(world, narrow(centre), static_cast<float>(radius))) {
    const Body& body = world.bodies[hit.body];
    const double away = length(body.centre - centre);
    const Vec64 way = away > 0 ? divided(body.centre - centre, away) : Vec64{0, -1};
    const Vec64 impulse = way * (body.mass * speed * (1 - std::max(distance, 0.0F) / radius));
    // A blast presses on the whole near side, whose middle is about halfway in from the nearest point.
    // One that is nearer to its centre than that point presses on all sides.
    const Vec64 arm = widen(hit.point) - body.centre;
    const double share = away < length(arm) ? away / length(arm) : 1;
    apply_impulse(world, hit.body, impulse, body.centre + arm * (0.5 * share));
  }
}

void scatter(physics::World& world, int whole, std::span<const int> fragments, std::optional<Vec64> impact,
             double speed, std::uint64_t key) {
  constexpr Range kSpeeds{0.6F, 1.4F};              // As shares of `speed`.
  constexpr Range kRimSpeeds{-1.0F / 3, 1.0F / 3};  // The same, of a fragment's rim by its spin.
  const Body& body = world.bodies[whole];
  std::vector<physics::Twist<double>> kicks;  // For a speed of 1.
  Vec64 momentum{};
  double mass = 0;
  for (const int slot : fragments) {
    const Body& fragment = world.bodies[slot];
    const std::uint32_t chance = particles::derive_key(key, kicks.size());
    const double rim = std::sqrt(2 * fragment.inertia / fragment.mass);
    const Vec64 way = direction(fragment.centre - impact.value_or(body.centre));
    kicks.push_back({way * kSpeeds.draw(chance, Draw::kSpeed), kRimSpeeds.draw(chance, Draw::kSpin) / rim});
    momentum += kicks.back().linear * fragment.mass;
    mass += fragment.mass;
  }
  double angular_momentum = 0;
  double inertia = 0;
  for (std::size_t i = 0; i < fragments.size(); ++i) {
    const Body& fragment = world.bodies[fragments[i]];
    const Vec64 arm = fragment.centre - body.centre;
    kicks[i].linear -= divided(momentum, mass);
    angular_momentum += fragment.mass * cross(arm, kicks[i].linear) + fragment.inertia * kicks[i].angular;
    inertia += fragment.mass * dot(arm, arm) + fragment.inertia;
  }
  const double excess = angular_momentum / inertia;
  for (std::size_t i = 0; i < fragments.size(); ++i) {
    const Vec64 centre = world.bodies[fragments[i]].centre;
    const Vec64 kick = kicks[i].linear - perp(centre - body.centre) * excess;
    set_velocity(world, fragments[i], velocity_at(body, centre) + kick * speed,
                 body.spin + (kicks[i].angular - excess) * speed / kRadian);
  }
}

}  // namespace jounce::engine
