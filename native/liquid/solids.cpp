#include "liquid/solids.hpp"

#include "physics/bodies.hpp"
#include "physics/queries.hpp"
#include "physics/springs.hpp"

namespace jounce::liquid {
namespace {

using physics::World;

constexpr float kNotableError = 20;  // In px/s.
// In px². Rounding in the pressure would shoot a smaller body away.
constexpr double kLeastArea = 0.3;

bool is_speck(const World& world, int index) {
  const physics::Body& body = world.bodies[index];
  return world.motions[index].dynamic() && body.mass < kLeastArea * body.settings.density;
}

Move acceleration_of(const World& world, int index) {
  const physics::Body& body = world.bodies[index];
  const physics::BodySettings& settings = body.settings;
  const physics::Pose& pose = world.poses[index];
  const physics::Motion& motion = world.motions[index];
  if (!motion.dynamic() || settings.waiting) return {};
  const auto time = static_cast<float>(world.step_time);
  const Move velocity = world.velocities[index];
  const auto slowing = [&](double drag) { return static_cast<float>(drag / (1 + drag * time)); };
  Move sum{narrow(world.gravity * settings.gravity_scale + body.force * pose.inverse_mass) + motion.pull -
               velocity.linear * slowing(settings.drag),
           static_cast<float>(body.torque * pose.inverse_inertia) -
               velocity.angular * slowing(settings.angular_drag)};
  for (const physics::Field& field : world.fields)
    sum.linear +=
        field.kick(pose.centre(), velocity.linear, time, static_cast<float>(settings.density)) * (1 / time);
  if (!world.joints_of[index].empty() && world.substeps > 0)
    sum += smooth_acceleration(world, index) - Move{motion.fall, 0};
  return sum;
}

}  // namespace

bool holds_liquid(const World& world, int body) {
  return world.bodies[body].id != 0 && body != 0 && !is_speck(world, body) &&
         stops(world, body, physics::kAllLayers) &&
         ((world.bodies[body].settings.hits & 1) != 0 || world.shapes[body]->is_wall());
}

bool Solid::may_touch(const Box& region) const {
  if (shape->is_wall()) return place.to_local(region).high.y > 0;
  return box.overlaps(region);
}

void Solid::go_to(Place later) {
  next = later;
  box = shape->box.placed(place.centre, place.turn).joined(shape->box.placed(next.centre, next.turn));
}

void Solids::read(const World& world) {
  all.assign(world.bodies.size(), {});
  blocking.clear();
  for (int body = 0; body < std::ssize(all); ++body) {
    Solid& solid = all[body];
    solid.place = solid.next = place_of(world, body);
    if (body == 0 || world.bodies[body].id == 0) continue;
    solid.shape = world.shapes[body].get();
    solid.go_to(solid.place);
    solid.velocity = world.velocities[body];
    solid.acceleration = acceleration_of(world, body);
    solid.inverse_mass = world.poses[body].inverse_mass;
    solid.inverse_inertia = world.poses[body].inverse_inertia;
    solid.surface_speed = static_cast<float>(world.bodies[body].settings.surface_speed);
    solid.is_still = !world.motions[body].dynamic() && same(solid.velocity, {}) && solid.surface_speed == 0;
    if (holds_liquid(world, body)) blocking.push_back(body);
    if (!solid.shape->is_bent || !world.motions[body].awake()) continue;
    for (const physics::Arc& arc : solid.shape->arcs) solid.rim.push_back({arc.start, arc.end});
  }
}

void Solids::predict(float time) {
  for (const int body : blocking) {
    Solid& solid = all[body];
    const Move move = solid.velocity * time;
    solid.go_to({solid.place.centre + move.linear, rotate(solid.place.turn, physics::turn_of(move.angular))});
  }
}

void Solids::reshape(const World& world) {
  for (int index = 1; index < std::ssize(all); ++index) all[index].shape = world.shapes[index].get();
}

// A light body is often left with more speed than the liquid's force was meant to give it: it slipped where
// it was expected to hold. The liquid round it would have prevented that.
void Solids::catch_up(World& world, int substeps) {
  for (const int index : blocking) {
    Solid& solid = all[index];
    solid.go_to(place_of(world, index));
    if (solid.solutions < substeps || !world.motions[index].dynamic()) continue;
    const physics::Body& body = world.bodies[index];
    const Move velocity = world.velocities[index], error = velocity - solid.velocity;
    if (squared_size(error, solid.shape->radius) > kNotableError * kNotableError &&
        length(error.linear) < 2 * length(solid.response(solid.pushed).linear) &&
        body.energy_at(widen(velocity)) > body.energy_at(widen(solid.velocity)))
      set_velocity(world, index, widen(solid.velocity.linear), solid.velocity.angular / physics::kRadian);
  }
}

void Solids::arrive() {
  for (const int body : blocking) {
    all[body].place = all[body].next;
    all[body].go_to(all[body].place);
  }
}

void Solids::select(std::span<const int> from, const Box& region, std::vector<int>& found) const {
  found.clear();
  for (const int body : from) {
    if (all[body].may_touch(region)) found.push_back(body);
  }
}

}  // namespace jounce::liquid
