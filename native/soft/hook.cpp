#include "soft/hook.hpp"

namespace jounce::soft {
namespace {

Twist response_of(const Guest& guest, Vec64 arm, const Twist& impulse) {
  return {impulse.linear * guest.inverse_mass,
          (impulse.angular + cross(arm, impulse.linear)) * guest.inverse_inertia};
}

}  // namespace

Hook::Hook(Company& company, int body, Vec64 anchor, Vec64 bend)
    : slot(body), flesh(company.flesh(body)), bent_anchor_(anchor + bend) {
  if (flesh != nullptr)
    patch_.emplace(*flesh->jelly->tissue, narrow(anchor) - flesh->jelly->tissue->centroid);
}

void Hook::begin_substep(const World& world, Company& company) {
  if (flesh != nullptr) {
    flesh->is_touched = true;
  } else {
    guest_ = company.invite(world, slot);
  }
}

Twist Hook::locate(const World& world, const Company& company) {
  const physics::Pose& pose = world.poses[slot];
  const physics::Shape& shape = *world.shapes[slot];
  const Vec64 first_arm = rotate(widen(pose.turn), (bent_anchor_ - shape.blueprint.centroid) * shape.scale);
  if (flesh == nullptr) {
    const Twist moved = widen(company.guests[guest_].moved);
    arm = rotate(physics::turn_of(moved.angular), first_arm);
    return moved;
  }
  const auto [point, turn] = patch_->fit([&](int node) { return flesh->places[node]; });
  const Vec turned = unrotate(pose.turn, turn);
  const double angle = elementary::atan2(turned.y, turned.x);
  constexpr float kMostCrushed = 0.1f;  // Of its area. A patch that is smaller has no angle to speak of.
  turning_ =
      perp(turn) * (1 / max(dot(turn, turn), kMostCrushed * static_cast<float>(shape.scale * shape.scale)));
  arm = rotate(physics::turn_of(angle), first_arm);
  return {flesh->base + widen(point) - arm - pose.exact_centre(), angle};
}

Twist Hook::twist_of(Patch::Fit rate) const { return {widen(rate.point), dot(turning_, rate.turn)}; }

Patch::Fit Hook::impulse_of(const Twist& impulse) const {
  const Move own = narrow(impulse * (1.0 / flesh->mass_by_area));
  return {own.linear, turning_ * own.angular};
}

Twist Hook::velocity(const Company& company) const {
  if (flesh != nullptr) return twist_of(patch_->fit([&](int node) { return flesh->velocities[node]; }));
  const Twist own = widen(company.guests[guest_].velocity);
  return {own.at(arm), own.angular};
}

Twist Hook::response(const Company& company, const Twist& impulse) const {
  if (flesh != nullptr) return twist_of(patch_->response(impulse_of(impulse)));
  const Twist own = response_of(company.guests[guest_], arm, impulse);
  return {own.at(arm), own.angular};
}

void Hook::push(Company& company, const Twist& impulse) const {
  if (flesh != nullptr) {
    patch_->spread(impulse_of(impulse), [&](int node, Vec change) { flesh->velocities[node] += change; });
  } else {
    Guest& guest = company.guests[guest_];
    guest.velocity = bounded(guest.velocity + narrow(response_of(guest, arm, impulse)));
  }
}

}  // namespace jounce::soft
