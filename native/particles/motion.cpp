#include "particles/motion.hpp"

#include <algorithm>
#include <cmath>

#include "base/elementary.hpp"
#include "base/vector_path.hpp"
#include "particles/collide.hpp"

namespace jounce::particles {
namespace {

constexpr Range kSwayRate = {0.3f, 0.9f};  // In Hz.

}  // namespace

Glide::Glide(double drag, double seconds) {
  const double decay = drag * seconds;
  // Taylor's series, where the closed form would cancel.
  const double bent = decay < 0.1 ? 0.5 - decay * (1.0 / 6 - decay * (1.0 / 24 - decay * (1.0 / 120)))
                                  : (elementary::expm1(-decay) + decay) / (decay * decay);
  const double straight = 1 - decay * bent;
  kept = static_cast<float>(std::max(1 - decay * straight, 0.0));
  carried = static_cast<float>(straight * seconds);
  accelerated = static_cast<float>(bent * seconds * seconds);
}

Motion::Motion(Swarm& swarm, const physics::World& world, float steps)
    : swarm_(swarm),
      world_(world),
      steps_(steps),
      glide_(swarm.traits->drag, steps * world.step_time),
      weight_(narrow(world.gravity) * swarm.traits->gravity_scale) {}

bool Motion::only_glides() const { return !swarm_.traits->tracked() && swarm_.traits->flutter == 0; }

Point Motion::blown(Point position, Point velocity, float seconds) const {
  for (const physics::Field& field : world_.fields) velocity += field.kick(position, velocity, seconds);
  return velocity;
}

void Motion::move_run(int begin, int end, std::uint8_t* dead) const {
  if (!only_glides()) {
    for (int i = begin; i < end; ++i) {
      move(i);
      if (!(swarm_.left[i] > 0)) dead[i / 8] |= static_cast<std::uint8_t>(1 << i % 8);
    }
    return;
  }
  if (!world_.fields.empty()) {
    const auto seconds = static_cast<float>(world_.step_time);
    for (int i = begin; i < end; ++i)
      swarm_.set_velocity(i, blown(swarm_.position(i), swarm_.velocity(i), seconds));
  }
  JOUNCE_KERNEL(glide_all)(glide_, {swarm_.x.data(), swarm_.velocity_x.data(), weight_.x},
                           {swarm_.y.data(), swarm_.velocity_y.data(), weight_.y}, swarm_.left.data(), dead,
                           begin, end);
}

void Motion::move(int i) const {
  const Traits& traits = *swarm_.traits;
  const float lived = std::min(steps_, swarm_.left[i]);
  const auto seconds = static_cast<float>(lived * world_.step_time);
  const Glide glide = lived == steps_ ? glide_ : Glide(traits.drag, seconds);
  const Point from = swarm_.position(i), velocity = blown(from, swarm_.velocity(i), seconds);
  Path path{from, from, velocity, velocity, seconds};
  glide.apply(path.to.x, path.end_velocity.x, weight_.x);
  glide.apply(path.to.y, path.end_velocity.y, weight_.y);

  if (traits.flutter > 0) {
    const std::uint32_t key = swarm_.key[i];
    const auto age = static_cast<float>(swarm_.age(i) * world_.step_time);
    const float turns = age * kSwayRate.draw(key, Draw::kSwayRate) + unit(key, Draw::kSwayPhase);
    // A falling leaf's figure of eight: it dips twice in each sway.
    path.to += Point{wave(turns), 0.3f * wave(2 * turns + 0.75f)} * (traits.flutter * seconds);
  }

  if (traits.tracked()) swarm_.flight[i] += lived;
  if (traits.collision != Collision::kNone) {
    const Impact impact = collide(world_, traits, path, steps_ < 1);
    if (impact.fatal) {
      swarm_.lifetime[i] = swarm_.age(i) + lived * impact.fraction + kShortestLife;
      swarm_.left[i] = lived * impact.fraction;
    } else if (impact.fraction < 1) {
      swarm_.flight[i] = lived * (1 - impact.fraction);
    }
  }
  swarm_.left[i] -= steps_;
  if (traits.tracked()) swarm_.from_x[i] = path.from.x, swarm_.from_y[i] = path.from.y;
  swarm_.set_position(i, path.to);
  swarm_.set_velocity(i, path.end_velocity);
}

}  // namespace jounce::particles
