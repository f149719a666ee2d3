#include "engine/engine.hpp"

#include "physics/bodies.hpp"
#include "physics/sleep.hpp"
#include "physics/step.hpp"

namespace jounce::engine {

Sides Walls::in(Vec64 size) const {
  const auto share = [](double side, double insets, double first_room) {
    const double spare = side - std::min(first_room, side / 2);
    return insets > spare && insets > 0 ? spare / insets : 1;
  };
  const double across = share(size.x, inset.left + inset.right, room.x);
  const double down = share(size.y, inset.top + inset.bottom, room.y);
  return {inset.left * across, inset.top * down, size.x - inset.right * across, size.y - inset.bottom * down};
}

void Engine::step() {
  squashes.before_step(cast);
  for (Puppet& puppet : puppets.all) puppet.before_step(cast);
  std::vector<physics::Event>& events = cast.world.events;
  const std::size_t earlier = events.size();
  // Squash follows the collisions, whether or not anybody else listens for them.
  const bool is_heard = cast.world.reports_touches, is_felt = !squashes.of_bodies.all.empty();
  cast.world.reports_touches |= is_felt;
  if (liquids) liquids->before_step(cast, camera.view(cast, cast.time()));
  physics::step(cast.world, jellies ? jellies->partner(cast.world) : nullptr);
  if (liquids) liquids->after_step(cast, camera.view(cast, cast.time()));
  cast.world.reports_touches = is_heard;
  if (is_felt) squashes.feel(cast, std::span(events).subspan(earlier));
  for (const physics::Event& event : std::span(events).subspan(earlier)) {
    if (event.type != physics::EventType::kBreak) continue;
    cast.ties.erase(event.a);
    strokes.erase(event.a);
  }
  if (is_felt && !is_heard)
    std::erase_if(events,
                  [](const physics::Event& event) { return event.type != physics::EventType::kBreak; });
  for (Puppet& puppet : puppets.all) puppet.after_step(cast);
  std::erase_if(puppets.all, [](const Puppet& puppet) { return puppet.tweens.empty(); });
  emitters.after_step(cast);
  marks.after_step(cast);
  camera.after_step(cast);
}

bool Engine::is_at_rest() const {
  return at_rest(cast.world) && emitters.is_at_rest() && camera.is_at_rest(cast) && squashes.is_at_rest() &&
         marks.is_at_rest() && (!liquids || liquids->is_at_rest(cast)) &&
         std::ranges::all_of(puppets.all, [&](const Puppet& puppet) { return puppet.is_at_rest(cast); });
}

Actor& Engine::add_body(Id id, std::shared_ptr<const physics::Shape> shape,
                        const physics::BodySettings& settings, Vec64 position, double angle, double z_order) {
  const int slot = physics::add_body(cast.world, id, std::move(shape), settings);
  place_body(cast.world, slot, position, angle);
  notice({id, slot, z_order});
  return cast.actors.put({id, slot, z_order});
}

void Engine::notice(const Actor& actor) {
  squashes.notice(cast, actor);
  if (kIsFull && cast.world.motions[actor.slot].soft) jellies.made();
  if (jellies) jellies->notice(cast.world, actor.slot);
}

void Engine::revive() {
  if (jellies) jellies->revive(cast.world);
}

void Engine::remove(Id id) {
  physics::World& world = cast.world;
  if (const Actor* actor = cast.actors.find(id)) {
    while (!world.joints_of[actor->slot].empty())
      remove(world.joints[world.joints_of[actor->slot].front()].id);
    std::erase_if(emitters.emitters.all, [&](const Emitter& emitter) { return emitter.source.body == id; });
    if (jellies) jellies->remove(world, actor->slot);
    remove_body(world, actor->slot);
    puppets.erase(id);
    squashes.of_bodies.erase(id);
    cast.actors.erase(id);
  } else if (const Tie* tie = cast.ties.find(id)) {
    remove_joint(world, tie->slot);
    cast.ties.erase(id);
  }
  strokes.erase(id);
  marks.remove(id);
  std::erase_if(labels.all, [&](const Label& label) { return label.id == id || label.body == id; });
  emitters.emitters.erase(id);
  if (liquids) liquids->remove(cast, id);
  cast.gone.push_back(id);
}

void Engine::fit_walls(std::size_t count) {
  const auto [left, top, right, bottom] = walls.in(cast.size);
  const std::array<Route::Place, 4> places{
      {{{0, bottom}, 0}, {{left, 0}, 90}, {{right, 0}, -90}, {{0, top}, 180}}};
  physics::BodySettings settings;
  settings.friction = walls.friction;
  for (; walls.slots.size() > count; walls.slots.pop_back()) {
    if (jellies) jellies->remove(cast.world, walls.slots.back());
    remove_body(cast.world, walls.slots.back());
  }
  while (walls.slots.size() < count) {
    const auto half_plane = std::make_shared<physics::Shape>(physics::Blueprint{});
    walls.slots.push_back(physics::add_body(cast.world, kWall, half_plane, settings));
  }
  for (std::size_t i = 0; i < count; ++i) {
    configure_body(cast.world, walls.slots[i], settings);
    place_body(cast.world, walls.slots[i], places[i].position, places[i].heading);
  }
}

}  // namespace jounce::engine
