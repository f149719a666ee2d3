#include "engine/camera.hpp"

#include "engine/timeline.hpp"

namespace jounce::engine {

Vec64 Camera::Glide::at(double time) const {
  return time - begins >= seconds ? to : from + (to - from) * easing((time - begins) / seconds);
}

View Camera::view(const Cast& cast, double time) const {
  View seen{pan ? pan->at(time) : goal.value_or(cast.size * 0.5), goal_zoom};
  if (dolly && dolly->at(time).x != dolly->to.x) {
    seen.zoom = std::clamp(elementary::exp(dolly->at(time).x), kLeastZoom, kMostZoom);
  }
  return seen;
}

void Camera::pan_to(const Cast& cast, Vec64 position, double seconds, const Easing& easing) {
  pan = Glide{view(cast, cast.time()).centre, position, cast.time(), seconds, easing};
  if (seconds == 0) pan.reset();
  goal = position;
  pursuit.reset();
}

void Camera::zoom_to(const Cast& cast, double zoom, double seconds, const Easing& easing) {
  const double level = elementary::log(view(cast, cast.time()).zoom);
  dolly = Glide{{level, 0}, {elementary::log(zoom), 0}, cast.time(), seconds, easing};
  if (seconds == 0) dolly.reset();
  goal_zoom = zoom;
}

void Camera::follow(const Cast& cast, Pursuit wanted) {
  const Body* body = cast.body(wanted.body);
  const bool jumps = body != nullptr && wanted.lag == 0;
  pan_to(cast, jumps ? body->origin + wanted.offset : view(cast, cast.time()).centre);
  if (body != nullptr) pursuit = wanted;
}

void Camera::after_step(const Cast& cast) {
  if (!pursuit) return;
  const Body* body = cast.body(pursuit->body);
  if (body == nullptr) return follow(cast, *pursuit);
  const double step = 1 / cast.step_rate;
  const double share = pursuit->lag > 0 ? 1 - elementary::exp(-step / pursuit->lag) : 1;
  const Vec64 old = *goal;
  goal = old * (1 - share) + (body->origin + pursuit->offset) * share;
  // It catches up gently from anywhere, but lets no body gain on it beyond such a share of the picture that
  // its edge stays in.
  constexpr double kShortestLeash = 0.1, kLongestLeash = 0.35;
  const Vec64 seen = cast.size * (1 / view(cast, cast.time()).zoom);
  const double radius = cast.world.shapes[cast.actors.find(pursuit->body)->slot]->radius;
  const Vec64 earlier = body->origin - (body->centre - body->previous_centre) - old;
  for (double Vec64::* const axis : {&Vec64::x, &Vec64::y}) {
    const double leash = std::clamp(0.5 - radius / seen.*axis, kShortestLeash, kLongestLeash) * seen.*axis;
    const double usual = std::max(leash, std::abs(pursuit->offset.*axis));
    const double most = usual + std::max(std::abs(earlier.*axis) - usual, 0.0) * (1 - share);
    (*goal).*axis = std::clamp((*goal).*axis, body->origin.*axis - most, body->origin.*axis + most);
  }
  pan = Glide{old, *goal, cast.time() - step, step, {}};
}

bool Camera::is_at_rest(const Cast& cast) const {
  constexpr double kCaughtUp = 0.25;  // In px on screen.
  if (const Body* body = pursuit ? cast.body(pursuit->body) : nullptr) {
    const View seen = view(cast, cast.time());
    if (length(body->origin + pursuit->offset - seen.centre) * seen.zoom > kCaughtUp) return false;
  }
  const auto is_over = [&](const std::optional<Glide>& glide) {
    return !glide || glide->begins + glide->seconds <= cast.time() + kEarly;
  };
  return is_over(pan) && is_over(dolly);
}

}  // namespace jounce::engine
