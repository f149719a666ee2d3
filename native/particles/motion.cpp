#include "particles/motion.hpp"

#include <algorithm>
#include <cmath>

#include "base/vector_path.hpp"

namespace jounce::particles {
namespace {

constexpr Range kSwayRate = {0.3f, 0.9f};  // In Hz.

}  // namespace

Glide::Glide(double drag, double seconds) {
  const double decay = drag * seconds;
  // Taylor's series, where the closed form would cancel.
  const double bent = decay < 1e-3 ? 0.5 - decay / 6 : (std::expm1(-decay) + decay) / (decay * decay);
  const double straight = 1 - decay * bent;
  kept = static_cast<float>(std::max(1 - decay * straight, 0.0));
  carried = static_cast<float>(straight * seconds);
  accelerated = static_cast<float>(bent * seconds * seconds);
}

Motion::Motion(Swarm& swarm, const Surroundings& surroundings, float steps)
    : swarm_(swarm),
      surroundings_(surroundings),
      steps_(steps),
      glide_(swarm.traits.drag, steps * surroundings.step),
      weight_{surroundings.gravity.x * swarm.traits.gravity_scale,
              surroundings.gravity.y * swarm.traits.gravity_scale} {}

bool Motion::only_glides() const { return !swarm_.traits.tracked() && swarm_.traits.flutter == 0; }

bool Motion::move_run(int begin, int end) const {
  if (only_glides()) {
    return JOUNCE_KERNEL(glide_all)(glide_, {swarm_.x.data(), swarm_.velocity_x.data(), weight_.x},
                                    {swarm_.y.data(), swarm_.velocity_y.data(), weight_.y},
                                    swarm_.left.data(), begin, end);
  }
  for (int i = begin; i < end; ++i) move(i);
  return true;
}

void Motion::move(int i) const {
  const Traits& traits = swarm_.traits;
  const float lived = std::min(steps_, swarm_.left[i]);
  const auto seconds = static_cast<float>(lived * surroundings_.step);
  const Glide glide = lived == steps_ ? glide_ : Glide(traits.drag, seconds);
  const Point from{swarm_.x[i], swarm_.y[i]};
  Point to = from, velocity{swarm_.velocity_x[i], swarm_.velocity_y[i]};
  glide.apply(to.x, velocity.x, weight_.x);
  glide.apply(to.y, velocity.y, weight_.y);

  if (traits.flutter > 0) {
    const std::uint32_t key = swarm_.key[i];
    const auto age = static_cast<float>(swarm_.age(i) * surroundings_.step);
    const float turns = age * kSwayRate.draw(key, Draw::kSwayRate) + unit(key, Draw::kSwayPhase);
    // A falling leaf's figure of eight: it dips twice in each sway.
    to.x += traits.flutter * seconds * wave(turns);
    to.y += 0.3f * traits.flutter * seconds * wave(2 * turns + 0.75f);
  }
  swarm_.left[i] -= steps_;
  if (traits.tracked()) {
    swarm_.from_x[i] = from.x;
    swarm_.from_y[i] = from.y;
    swarm_.flight[i] += lived;
  }
  swarm_.x[i] = to.x;
  swarm_.y[i] = to.y;
  swarm_.velocity_x[i] = velocity.x;
  swarm_.velocity_y[i] = velocity.y;
}

}  // namespace jounce::particles
