#include "engine/engine.hpp"

#include "physics/bodies.hpp"
#include "physics/sleep.hpp"
#include "physics/step.hpp"

namespace jounce::engine {

void Engine::step() {
  for (Puppet& puppet : puppets.all) puppet.before_step(cast);
  const std::vector<physics::Event>& events = cast.world.events;
  const std::size_t earlier = events.size();
  physics::step(cast.world);
  for (const physics::Event& event : std::span(events).subspan(earlier)) {
    if (event.type != physics::EventType::kBreak) continue;
    cast.ties.erase(event.a);
    strokes.erase(event.a);
  }
  for (Puppet& puppet : puppets.all) puppet.after_step(cast);
  std::erase_if(puppets.all, [](const Puppet& puppet) { return puppet.tweens.empty(); });
  emitters.after_step(cast);
  camera.after_step(cast);
}

bool Engine::is_at_rest() const {
  return at_rest(cast.world) && emitters.is_at_rest() && camera.is_at_rest(cast) &&
         std::ranges::all_of(puppets.all, [&](const Puppet& puppet) { return puppet.is_at_rest(cast); });
}

Actor& Engine::add_body(Id id, std::shared_ptr<const physics::Shape> shape,
                        const physics::BodySettings& settings, Vec64 position, double angle, double z_order) {
  const int slot = physics::add_body(cast.world, id, std::move(shape), settings);
  place_body(cast.world, slot, position, angle);
  return cast.actors.put({id, slot, z_order});
}

void Engine::remove(Id id) {
  physics::World& world = cast.world;
  if (const Actor* actor = cast.actors.find(id)) {
    while (!world.joints_of[actor->slot].empty())
      remove(world.joints[world.joints_of[actor->slot].front()].id);
    std::erase_if(emitters.emitters.all, [&](const Emitter& emitter) { return emitter.source.body == id; });
    remove_body(world, actor->slot);
    puppets.erase(id);
    cast.actors.erase(id);
  } else if (const Tie* tie = cast.ties.find(id)) {
    remove_joint(world, tie->slot);
    cast.ties.erase(id);
  }
  strokes.erase(id);
  emitters.emitters.erase(id);
  cast.gone.push_back(id);
}

void Engine::fit_walls(std::size_t count) {
  const std::array<Route::Place, 4> places{
      {{{0, cast.size.y}, 0}, {{}, 90}, {{cast.size.x, 0}, -90}, {{}, 180}}};
  physics::BodySettings settings;
  settings.friction = walls.friction;
  for (; walls.slots.size() > count; walls.slots.pop_back()) remove_body(cast.world, walls.slots.back());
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
