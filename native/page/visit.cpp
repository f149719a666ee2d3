#include "page/visit.hpp"

#include "page/container.hpp"
#include "physics/queries.hpp"

namespace jounce::page {
namespace {

namespace edits = engine::edits;
using engine::Actor;

constexpr std::size_t kMostMoments = 50;
constexpr double kTiltStrength = 980;  // In px/s², for a scene that has no gravity of its own.
constexpr double kLeastTilt = 0.02;    // A smaller change is a sensor's noise, which would keep bodies awake.
// The defaults of jounce.Pointer.
constexpr double kGripFrequency = 5, kGripDamping = 0.8, kGripWidth = 2;
constexpr engine::Color kGripColor = 0xff9c8f8a;

bool same(Vec64 a, Vec64 b) { return a.x == b.x && a.y == b.y; }

}  // namespace

Visit::Visit(engine::Script played, PointerWords words)
    : script(std::move(played)),
      show(script),
      words_(words),
      level_gravity_(script.start.cast.world.gravity),
      tilted_gravity_(level_gravity_) {}

void Visit::step(std::vector<Collision>* collisions) {
  show.step(collisions);
  lag = 0;
  if (show.engine.is_restart_due()) restart();
  if (!same(show.engine.cast.world.gravity, tilted_gravity_)) apply_tilt(level_gravity());
}

void Visit::restart() {
  moments_.clear();
  return_to({Show(script), {}, script.start.cast.world.gravity});
}

void Visit::remember() {
  if (moments_.size() == kMostMoments) moments_.erase(moments_.begin());
  moments_.push_back({show, grips_, level_gravity()});
}

void Visit::rewind() {
  const std::int64_t now = show.engine.cast.world.steps;
  while (moments_.size() > 1 && moments_.back().show.engine.cast.world.steps >= now) moments_.pop_back();
  if (!moments_.empty()) return_to(moments_.back());
}

void Visit::return_to(Moment moment) {
  show = std::move(moment.show);
  for (const Grip& grip : moment.grips) show.engine.remove(grip.joint);
  for (Grip& grip : grips_) {  // It holds nothing, but its release is still to be heard.
    grip.joint = 0;
    if (show.engine.cast.body(grip.body) == nullptr) grip.body = 0;  // Its id will be given again.
  }
  lag = 0;
  if (size_) resize(*size_);
  apply_tilt(moment.level_gravity);
}

void Visit::resize(Vec64 size) {
  size_ = size;
  if (!same(size, show.engine.cast.size)) follow_container(show, size, script.start.cast.size);
}

Vec64 Visit::level_gravity() const {
  const Vec64 gravity = show.engine.cast.world.gravity;
  return same(gravity, tilted_gravity_) ? level_gravity_ : gravity;
}

void Visit::set_level_gravity(Vec64 gravity) {
  show.edit({edits::SetGravity{gravity}});
  apply_tilt(gravity);
}

void Visit::tilt(Vec64 direction) {
  direction = length(direction) < kLeastTilt ? Vec64{} : direction * (1 / std::max(length(direction), 1.0));
  if (length(direction - tilt_) < kLeastTilt) return;
  tilt_ = direction;
  apply_tilt(level_gravity());
}

void Visit::apply_tilt(Vec64 level) {
  level_gravity_ = level;
  tilted_gravity_ = level * (1 - length(tilt_)) + tilt_ * (length(level) > 0 ? length(level) : kTiltStrength);
  if (!same(tilted_gravity_, show.engine.cast.world.gravity)) show.edit({edits::SetGravity{tilted_gravity_}});
}

std::vector<const Actor*> Visit::back_to_front() const {
  std::vector<const Actor*> actors;
  for (const Actor& actor : show.engine.cast.actors.all) {
    actors.insert(std::ranges::upper_bound(actors, actor.z_order, {}, &Actor::z_order), &actor);
  }
  return actors;
}

std::optional<physics::Pick> Visit::pick(Vec64 point, double reach) const {
  const physics::World& world = show.engine.cast.world;
  std::vector<physics::Drawn> drawn;
  for (const Actor* actor : back_to_front()) {
    const engine::Appearance seen = engine::appearance_of(world, actor->slot, lag);
    drawn.push_back({actor->slot, seen.origin, seen.degrees, seen.scale});
  }
  return physics::pick(world, drawn, point, reach);
}

const Actor* Visit::body_near(Vec64 point, double reach) const {
  constexpr float kOnOutline = 1e-3F;  // In px.
  const engine::Cast& cast = show.engine.cast;
  const auto picked = pick(point, reach);
  const Actor* held = picked ? cast.actors.find(cast.world.bodies[picked->body].id) : nullptr;
  if (picked && picked->distance == 0) return held;
  const Actor *nearest = nullptr, *solid = nullptr;
  float least = static_cast<float>(reach) + kOnOutline;
  for (const Actor* actor : back_to_front()) {
    const float distance = std::max(nearest_on(cast.world, actor->slot, narrow(point), least).second, 0.0F);
    if (distance > least) continue;
    nearest = actor;
    least = distance;
    const physics::BodySettings& settings = cast.world.bodies[actor->slot].settings;
    if (held != nullptr && distance <= kOnOutline && settings.solid && !settings.sensor) solid = actor;
  }
  return solid != nullptr ? solid : held != nullptr ? held : nearest;
}

Id Visit::press(int pointer, Vec64 point, double reach) {
  release(pointer);
  const Actor* near = body_near(point, reach);
  Grip grip{pointer, near != nullptr ? near->id : 0, 0, point};
  if (const auto picked = pick(point, reach)) {
    grip.joint = take_hold(*picked);
    if (picked->distance > 0 || lag > 0) pull(grip);
  }
  grips_.push_back(grip);
  show.hear(Trigger::kPointer, {point, grip.body, words_.press});
  return grip.body;
}

Id Visit::take_hold(const physics::Pick& picked) {
  const physics::World& world = show.engine.cast.world;
  const physics::Body& body = world.bodies[picked.body];
  physics::BodySettings woken = body.settings;
  if (std::exchange(woken.waiting, false)) show.edit({edits::Configure{body.id, body.settings, woken}});
  const physics::JointSettings grab{
      .type = physics::JointType::kGrab,
      .anchor_a = show.engine.jellies ? show.engine.jellies->unbent(picked.body, picked.local) : picked.local,
      .anchor_b = engine::appearance_of(world, picked.body, 0).to_scene(picked.local),
      .rest_angle = body.degrees * physics::kRadian,
      .frequency = kGripFrequency,
      .damping = kGripDamping,
      .collide = true};
  const Id joint = show.new_id();
  show.edit({edits::AddJoint{joint, body.id, 0, grab}});
  show.edit({edits::Draw{{joint, {}, kGripColor, kGripWidth, false, true}}});
  return joint;
}

void Visit::pull(const Grip& grip) {
  const engine::Tie* tie = show.engine.cast.ties.find(grip.joint);
  if (tie == nullptr) return;
  physics::JointSettings grab = show.engine.cast.world.joints[tie->slot].settings;
  grab.anchor_b = grip.point;
  show.edit({edits::ConfigureJoint{grip.joint, grab}});
}

void Visit::move(int pointer, Vec64 point) {
  const auto grip = std::ranges::find(grips_, pointer, &Grip::pointer);
  if (grip != grips_.end()) {
    const Vec64 from = std::exchange(grip->point, point);
    if (show.engine.liquids && show.engine.cast.ties.find(grip->joint) == nullptr)
      show.edit({engine::Extra<engine::liquid_edits::Any>(engine::liquid_edits::Stir{from, point})});
    pull(*grip);
  }
  show.hear(Trigger::kPointer, {point, grip != grips_.end() ? grip->body : 0, words_.move});
}

void Visit::release(int pointer) {
  const auto found = std::ranges::find(grips_, pointer, &Grip::pointer);
  if (found == grips_.end()) return;
  const Grip grip = *found;
  grips_.erase(found);
  if (grip.joint != 0) show.edit({edits::Remove{grip.joint}});
  show.hear(Trigger::kPointer, {grip.point, grip.body, words_.release});
}

}  // namespace jounce::page
