#include "liquid/pool.hpp"

#include "liquid/flow.hpp"
#include "liquid/surroundings.hpp"
#include "physics/laws.hpp"
#include "physics/queries.hpp"
#include "physics/sleep.hpp"

namespace jounce::liquid {
namespace {

using physics::World;

// Liquid is calm while it stays in place, however its drops tremble. In px: how far the drops may drift as a
// whole, and any wet body. In cells: how far any one drop may.
constexpr float kCalmDrift = 0.5f, kCalmBodyDrift = 0.75f, kCalmDropDrift = 0.5f;

// In seconds. Any shorter, and a wave would stop at its turn, or honey before it is level.
float time_to_sleep(const World& world, std::span<const Substance> substances) {
  constexpr float kUsualGravity = 980, kForHoney = 3, kLongest = 5;
  const float slowness = std::sqrt(kUsualGravity / (length(narrow(world.gravity)) + physics::kTinyLength));
  const float viscosity = std::ranges::max(substances, {}, &Substance::viscosity).viscosity;
  return std::clamp(slowness * (1 + kForHoney * viscosity), 1.0f, kLongest);
}

}  // namespace

void Pool::put(const Substance& substance) {
  const auto found = std::ranges::find(substances_, substance.id, &Substance::id);
  if (found == substances_.end()) {
    substances_.push_back(substance);
  } else {
    *found = substance;
  }
  wake();
}

void Pool::remove(World& world, std::int64_t id) {
  const auto found = std::ranges::find(substances_, id, &Substance::id);
  if (found == substances_.end()) return;
  const int index = static_cast<int>(found - substances_.begin());
  substances_.erase(found);
  std::erase_if(drops_, [&](const Drop& drop) { return drop.substance == index; });
  for (Drop& drop : drops_) drop.substance -= drop.substance > index ? 1 : 0;
  physics::wake_all(world);
  wake();
}

void Pool::add(std::int64_t id, std::span<const Drop> added) {
  const int index =
      static_cast<int>(std::ranges::find(substances_, id, &Substance::id) - substances_.begin());
  for (const Drop& drop : added)
    drops_.push_back({drop.position, drop.velocity, drop.color, drop.position, 0, next_serial_++, index});
  wake();
}

void Pool::stir(Vec position, float radius, Vec velocity) {
  for (Drop& drop : drops_) {
    const float share = 1 - length(drop.position - position) / radius;
    if (share <= 0) continue;
    drop.velocity += (velocity - drop.velocity) * share;
    wake();
  }
}

void Pool::drain(const World& world, int body) {
  std::erase_if(drops_,
                [&](const Drop& drop) { return nearest_on(world, body, drop.position, 0).second < 0; });
  wake();
}

float Pool::follow_walls(const Box& old, const Box& now) {
  const auto wets = [&](Vec corner) {
    constexpr float kReach = 3;  // In drops.
    return std::ranges::any_of(drops_, [&](const Drop& drop) {
      return length(drop.position - corner) < kReach * substances_[drop.substance].drop_size;
    });
  };
  if (!wets({old.low.x, old.high.y}) || !wets(old.high)) return 0;
  const float widening = now.half().x / old.half().x;
  float area = 0;
  for (const Drop& drop : drops_)
    area += substances_[drop.substance].drop_size * substances_[drop.substance].drop_size;
  constexpr float kHighestWave = 1.5f;  // In depths. What is higher is in some other vessel.
  const float depth = area / (2 * old.half().x), top = old.high.y - kHighestWave * depth;
  for (Drop& drop : drops_) {
    if (drop.position.y < top) continue;
    const Vec arm = drop.position - old.high;
    drop.position = drop.previous = now.high + Vec{arm.x * widening, arm.y / widening};
  }
  wake();
  return depth;
}

void Pool::carry(std::span<const Carrier> carriers) {
  for (Drop& drop : drops_) {
    const auto holds = [&](const Carrier& each) { return each.box.overlaps({drop.position, drop.position}); };
    if (const auto found = std::ranges::find_if(carriers, holds); found != carriers.end())
      drop.previous = drop.position += found->shift;
  }
  wake();
}

void Pool::wake() {
  calm_time_ = 0;
  bed_.facts.clear();
}

void Pool::before_step(World& world) {
  if (!bed_.facts.empty()) {
    if (bed_.facts == facts_about(world, bed_.box)) return;
    wake();
  }
  if (drops_.empty()) return;
  for (Drop& drop : drops_) drop.previous = drop.position;
  Flow& flow = flow_.get();
  flow.begin(world, drops_, substances_, std::exchange(first_new_, next_serial_));
  if (std::ranges::any_of(world.edited, [&](int body) { return flow.solids()[body].is_wet; })) wake();
}

void Pool::after_step(World& world, const Box& stage) {
  if (drops_.empty() || !bed_.facts.empty()) return;
  flow_.get().end(world, drops_, substances_);
  const Exits exits(world, stage);
  std::erase_if(drops_, [&](const Drop& drop) { return exits.is_gone(drop); });
  if (!drops_.empty()) settle(world);
}

bool Pool::stays_in_place(const Flow& flow) const {
  float sum = 0, greatest = 0;
  for (const Drop& drop : drops_) {
    const float squared = dot(drop.position - drop.anchor, drop.position - drop.anchor);
    sum += squared, greatest = max(greatest, squared);
  }
  const auto has_drifted = [&](int body) {
    const Solid& solid = flow.solids()[body];
    if (!solid.is_wet) return false;
    return body >= std::ssize(anchors_) ||
           length(solid.next.centre - anchors_[body].centre) +
                   length(solid.next.turn - anchors_[body].turn) * solid.shape->radius >
               kCalmBodyDrift;
  };
  return std::sqrt(sum / static_cast<float>(drops_.size())) < kCalmDrift &&
         std::sqrt(greatest) < kCalmDropDrift * flow.cell_size() &&
         std::ranges::none_of(flow.solids().blocking, has_drifted);
}

// Liquid keeps the bodies in it awake, so they fall asleep together.
void Pool::settle(World& world) {
  const Flow& flow = flow_.get();
  const Solids& solids = flow.solids();
  if (calm_time_ > 0 && stays_in_place(flow)) {
    calm_time_ += static_cast<float>(world.step_time);
  } else {
    calm_time_ = physics::kTinyLength;
    for (Drop& drop : drops_) drop.anchor = drop.position;
    anchors_.clear();
    for (const Solid& solid : solids.all) anchors_.push_back(solid.next);
  }
  if (calm_time_ < time_to_sleep(world, substances_)) return;
  for (const int body : solids.blocking) {
    if (solids[body].is_wet) world.bodies[body].still_time = calm_time_;
  }
  if (!world.may_sleep || has_laws(world)) return;
  put_islands_to_sleep(world);
  Box box{drops_[0].position, drops_[0].position};
  for (const Drop& drop : drops_) box = box.joined({drop.position, drop.position});
  box = box.grown(flow.cell_size());
  bed_ = {box, facts_about(world, box)};
  if (bed_.facts.empty()) return;
  for (Drop& drop : drops_) drop.previous = drop.position, drop.velocity = {};
}

bool Pool::is_at_rest(const World& world) const {
  if (!bed_.facts.empty()) return bed_.facts == facts_about(world, bed_.box);
  return drops_.empty() || calm_time_ >= time_to_sleep(world, substances_);
}

}  // namespace jounce::liquid
