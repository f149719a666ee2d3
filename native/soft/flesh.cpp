#include "soft/flesh.hpp"

#include "base/vector_path.hpp"
#include "physics/motion.hpp"
#include "soft/knots.hpp"
#include "soft/nodes.hpp"

namespace jounce::soft {
namespace {

using physics::Body;
using physics::kRadian;
using physics::Twist;

// Damping ratios of the slowest squeezing: while the body wobbles plainly, and as it comes to rest. With the
// first alone, a letter would sway unseen for many seconds.
constexpr float kLivelyDamping = 0.08f, kCalmDamping = 1.2f;
// Viscosity hardly slows the swaying of a thin stroke. So motion within the bulk also fades, at this rate in
// 1/s for a size of 1 px, and by so many times more as it comes to rest.
constexpr float kFlutterDrag = 20, kCalmDrag = 3;
// In px. A larger body that is carried fades as fast as one of this size, so that a title ends in time.
constexpr float kLargestCarried = 60;
constexpr float kFaintStir = 0.002f;  // As a strain at that pulsatance, at which the damping is half way.
constexpr float kBlowShare = 0.2f;  // Of the fastest node's speed. More, and trembling would count as a stir.
constexpr float kStirMemory = 0.25f;  // In seconds.
// The share of a sudden change in a carried body's velocity that its nodes lag by. Tweens start and stop at
// once, which would tear at its foot.
constexpr float kFeltJolt = 0.4f;
constexpr float kHoldingRate = 120;  // In 1/s: how fast held nodes are brought back to their place.
constexpr float kNoBend = 2e-3f, kNoSpread = 0.02f;  // In px and px/s. They are only rounding.
constexpr float kGreatBurden = 8000;                 // In px/s².
constexpr float kStillSpeed = 1.5f;                  // In px/s, of any node.
constexpr float kFarthestNode = 30;  // In sizes, from the centre. It is only ever reached by absurd forces.

Vec bounded(Vec vector, float most) {
  return {physics::bounded(vector.x, most), physics::bounded(vector.y, most)};
}

}  // namespace

void Flesh::load(const World& world, Jelly& loaded) {
  jelly = &loaded;
  const Tissue& tissue = *jelly->tissue;
  const Body& body = world.bodies[jelly->slot];
  is_carried_ = body.settings.kind != physics::Kind::kDynamic;
  keeps_angle_ = body.settings.fixed_rotation;
  base = body.centre;
  scale_ = static_cast<float>(jelly->scale);
  mass_by_area = static_cast<float>(body.settings.density) * scale_ * scale_;
  is_touched = false;
  pressing = 0;
  is_unstrained = !is_carried_ && jelly->largest_bend() < kNoBend;

  const Vec turn = world.poses[jelly->slot].turn;
  Move velocity{narrow(body.velocity), static_cast<float>(body.spin * kRadian)};
  if (is_carried_) velocity += (jelly->bulk_velocity - velocity) * kFeltJolt;
  const std::size_t count = (tissue.all.size() / kNodesAtOnce + 1) * kNodesAtOnce;
  for (auto* each : {&places, &velocities, &mobilities_, &forces_}) each->assign(count, {});
  for (const int node : tissue.all) {
    places[node] = rotate(turn, jelly->node(node)) * scale_;
    velocities[node] = velocity.at(places[node]) + rotate(turn, jelly->flutters[node]);
    mobilities_[node] = Vec{1, 1} * (1 / (tissue.masses[node] * mass_by_area));
  }
  survey();
  first_centre_ = bulk.centre;
  set_damping(world);
}

void Flesh::set_damping(const World& world) {
  const Tissue& tissue = *jelly->tissue;
  const float pulsatance = jelly->stuff.pulsatance, stir = jelly->stir / (kFaintStir * pulsatance);
  const float calm = 1 / (1 + stir * stir), damping = kLivelyDamping + (kCalmDamping - kLivelyDamping) * calm;
  relaxing_time_ = 2 * damping / (pulsatance * kViscousStiffness);
  const float drag = kFlutterDrag * (1 + kCalmDrag * calm) /
                     std::sqrt(min(tissue.size * scale_, is_carried_ ? kLargestCarried : kFar));
  kept_ = 1 / (1 + drag * static_cast<float>(world.step_time));
}

void Flesh::begin_substep(const World& world, Move change, int slices) {
  const int slot = jelly->slot;
  gain_ = is_carried_ ? Move{} : change * (1.0f / static_cast<float>(slices));
  is_unstrained &= !is_touched && spread < kNoSpread;
  // A blow must not wait for the end of the step to be lively, or its rebound would depend on its moment.
  if (const float blow = kBlowShare * flutter / (jelly->tissue->size * scale_); blow > jelly->stir) {
    jelly->stir = blow;
    set_damping(world);
  }
  still_time_ = world.bodies[slot].still_time;
  const physics::Pose& pose = world.poses[slot];
  if (keeps_angle_) held_spin_ = cross(best_turn(), pose.turn) * kHoldingRate;
  foot_velocities_.clear();
  if (!is_carried_) return;
  for (const int node : jelly->tissue->foot) {
    const Vec arm = rotate(pose.turn, jelly->tissue->rest[node]) * scale_;
    foot_velocities_.push_back(world.velocities[slot].at(arm) +
                               (narrow(pose.exact_centre() - base) + arm - places[node]) * kHoldingRate);
  }
}

Straining Flesh::straining(float relaxing) const {
  return {jelly->tissue->batches,
          jelly->stuff.moduli.data(),
          jelly->memories.data(),
          places.data(),
          scale_,
          relaxing};
}

void Flesh::kick(float time) {
  jelly->is_overstretched =
      !is_unstrained && JOUNCE_KERNEL(add_forces)(straining(time / (relaxing_time_ + time)), forces_.data());
  const float impulse = elastic_share(*jelly) * time * mass_by_area / scale_;
  JOUNCE_KERNEL(kick_nodes)(
      {velocities.data(), forces_.data(), mobilities_.data(), velocities.size(), impulse, gain_.linear});
  if (gain_.angular == 0) return;
  for (const int node : jelly->tissue->all)
    velocities[node] += perp(places[node] - bulk.centre) * gain_.angular;
}

void Flesh::drift(float time) {
  JOUNCE_KERNEL(drift_nodes)(places.data(), velocities.data(), places.size(), time);
}

void Flesh::hold() {
  for (std::size_t i = 0; i < foot_velocities_.size(); ++i) {
    const int node = jelly->tissue->foot[i];
    pressing += length(std::exchange(velocities[node], foot_velocities_[i]) - foot_velocities_[i]) /
                inverse_mass(node);
  }
  if (is_carried_ || !keeps_angle_) return;
  const Bulk now = find_bulk();
  for (const int node : jelly->tissue->all)
    velocities[node] += perp(places[node] - now.centre) * (held_spin_ - now.velocity.angular);
}

Bulk Flesh::find_bulk() const {
  const std::vector<float>& masses = jelly->tissue->masses;
  const Vec first_place = places[0], first_velocity = velocities[0];
  Vec arm{}, velocity{};
  float mass = 0, inertia = 0, momentum = 0;
  for (const int node : jelly->tissue->all) {
    const Vec weighted = (places[node] - first_place) * masses[node];
    mass += masses[node];
    arm += weighted;
    velocity += (velocities[node] - first_velocity) * masses[node];
    inertia += dot(weighted, places[node] - first_place);
    momentum += cross(weighted, velocities[node] - first_velocity);
  }
  arm = arm * (1 / mass);
  inertia = max(inertia - mass * dot(arm, arm), 1e-6f * mass * mass * scale_ * scale_);
  return {first_place + arm,
          {first_velocity + velocity * (1 / mass), (momentum - cross(arm, velocity)) / inertia},
          mass * mass_by_area,
          inertia * mass_by_area};
}

Vec Flesh::best_turn() const {
  const Tissue& tissue = *jelly->tissue;
  Vec turn{};
  for (const int node : tissue.all)
    turn += unrotate(tissue.rest[node], places[node] - bulk.centre) * tissue.masses[node];
  return direction(turn * (mass_by_area / (bulk.mass * tissue.size * tissue.size * scale_)));
}

void Flesh::survey() {
  bulk = find_bulk();
  Box bounds{places[0], places[0]};
  float most_apart = 0, most_own = 0;
  for (const int node : jelly->tissue->all) {
    const Vec apart = velocities[node] - bulk.velocity.linear;
    const Vec own = apart - perp(places[node] - bulk.centre) * bulk.velocity.angular;
    bounds = bounds.joined({places[node], places[node]});
    most_apart = max(most_apart, dot(apart, apart));
    most_own = max(most_own, dot(own, own));
  }
  box = bounds;
  spread = std::sqrt(most_apart);
  flutter = std::sqrt(most_own);
}

void Flesh::end_substep() {
  survey();
  if (spread + length(bulk.velocity.linear) + std::abs(bulk.velocity.angular) < 2 * physics::kTopSpeed)
    return;
  const float farthest = kFarthestNode * jelly->tissue->size * scale_ + physics::kTopSpeed;
  for (const int node : jelly->tissue->all) {
    places[node] = bounded(places[node], farthest);
    velocities[node] = bounded(velocities[node], physics::kTopSpeed);
  }
  std::ranges::fill(jelly->memories, Memory{});
  survey();
}

bool Flesh::is_burdened(float besides) const {
  return jelly->burden - 2 * besides / bulk.mass > kGreatBurden;
}

float Flesh::take_bends(Vec centre, Vec turn, Move velocity) {
  const Tissue& tissue = *jelly->tissue;
  std::swap(jelly->bends, jelly->previous_bends);
  float farthest = 0;
  for (const int node : tissue.all) {
    const Vec arm = places[node] - centre;
    jelly->bends[node] =
        bounded(unrotate(turn, arm) * (1 / scale_) - tissue.rest[node], kFarthestNode * tissue.size);
    jelly->flutters[node] = unrotate(turn, velocities[node] - velocity.at(arm)) * kept_;
    const Vec moved = jelly->bends[node] - jelly->previous_bends[node];
    farthest = max(farthest, dot(moved, moved));
  }
  jelly->bulk_velocity = velocity;
  return farthest * scale_ * scale_;
}

void Flesh::store(World& world) {
  const int slot = jelly->slot;
  const auto time = static_cast<float>(world.step_time);
  Body& body = world.bodies[slot];
  float squared_move = 0;
  if (is_carried_) {
    squared_move = take_bends(narrow(body.centre - base), world.poses[slot].turn, world.velocities[slot]);
  } else {
    // The world has followed a body that nothing touched more exactly than its nodes' floats can.
    const Vec64 centre = is_touched ? base + widen(bulk.centre) : body.centre + widen(first_centre_);
    const Vec64 velocity = is_touched ? widen(bulk.velocity.linear) : body.velocity;
    const Vec turned = unrotate(world.poses[slot].turn, best_turn());
    const double degrees =
        keeps_angle_ ? body.degrees : body.degrees + elementary::atan2(turned.y, turned.x) / kRadian;
    const Move own{bulk.velocity.linear, keeps_angle_ ? 0 : bulk.velocity.angular};
    const bool is_waiting = body.settings.waiting && !is_touched;
    body.inertia = bulk.inertia;
    physics::correct_body(world, slot, centre, degrees,
                          is_waiting ? Twist<double>{} : Twist<double>{velocity, own.angular});
    squared_move = take_bends(bulk.centre, world.poses[slot].turn, own);
  }

  const float speed = std::sqrt(squared_move) / time;
  const float stir = speed / (jelly->tissue->size * scale_);
  jelly->stir = max(stir, jelly->stir * kStirMemory / (kStirMemory + time));
  jelly->burden = pressing / (bulk.mass * time);

  // As for a rigid body, one that nothing touches goes on however slowly it moves.
  const Move moved{narrow(body.centre - body.previous_centre),
                   static_cast<float>((body.degrees - body.previous_degrees) * kRadian)};
  const float bulk_speed = std::sqrt(squared_size(moved, world.shapes[slot]->radius)) / time;
  const bool is_still = speed + bulk_speed < kStillSpeed &&
                        ((is_touched && !is_carried_) || bulk_speed < physics::kFreeStillness);
  body.still_time = is_still ? still_time_ + time : 0;
}

double Flesh::elastic_energy() const { return mass_by_area * JOUNCE_KERNEL(stored_energy)(straining(0)); }

double Flesh::flutter_energy() const {
  double energy = 0;
  for (const int node : jelly->tissue->all) {
    const Vec own = velocities[node] - bulk.velocity.at(places[node] - bulk.centre);
    energy += 0.5 * dot(own, own) / inverse_mass(node);
  }
  return energy;
}

}  // namespace jounce::soft
