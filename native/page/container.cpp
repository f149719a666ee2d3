#include "page/container.hpp"

#include "physics/bodies.hpp"

namespace jounce::page {
namespace {

using engine::Actor;
using engine::Sides;
using physics::Box;
using physics::World;

Box box_of(Sides sides) {
  return {narrow(Vec64{sides.left, sides.top}), narrow(Vec64{sides.right, sides.bottom})};
}

Box box_of(const World& world, int body) {
  return world.shapes[body]->box.placed(world.poses[body].centre(), world.poses[body].turn);
}

bool is_loose(const World& world, int body) {
  return world.motions[body].dynamic() && !world.bodies[body].settings.waiting &&
         world.joints_of[body].empty();
}

// Whether it is on, in or over something that keeps its place, and still fits between the walls.
bool is_shelved(const engine::Cast& cast, const Box& box, Sides now) {
  return std::ranges::any_of(cast.actors.all, [&](const Actor& other) {
    if (is_loose(cast.world, other.slot) || !cast.world.bodies[other.slot].settings.solid) return false;
    const Box shelf = box_of(cast.world, other.slot);
    return shelf.low.x < box.centre().x && box.centre().x < shelf.high.x && box.centre().y < shelf.high.y &&
           shelf.high.x < now.right && shelf.low.y < now.bottom;
  });
}

// A wall that has come in past a machine's pin would drag at it for ever, so that machine passes through.
void release_machines(World& world, Sides first, Sides now) {
  std::vector<int> pending;
  for (const physics::Joint& joint : world.joints) {
    const physics::JointSettings& settings = joint.settings;
    if (joint.id == 0 || settings.type == physics::JointType::kGrab) continue;
    const physics::Anchors anchors(world, settings);
    const bool is_a_fixed = !world.motions[settings.a].dynamic();
    const int fixed = is_a_fixed ? settings.a : settings.b;
    const Vec64 pin = world.poses[fixed].exact_centre() + (is_a_fixed ? anchors.arm_a : anchors.arm_b);
    const bool is_cut_off =
        (now.right < pin.x && pin.x <= first.right) || (now.bottom < pin.y && pin.y <= first.bottom);
    if (is_cut_off && !world.motions[fixed].dynamic()) pending.push_back(settings.other(fixed));
  }
  std::vector<char> passes(world.bodies.size());
  while (!pending.empty()) {
    const int body = pending.back();
    pending.pop_back();
    if (!world.motions[body].dynamic() || std::exchange(passes[body], 1) != 0) continue;
    for (const int joint : world.joints_of[body]) pending.push_back(world.joints[joint].settings.other(body));
  }
  for (int body = 0; body < std::ssize(passes); ++body) let_through_walls(world, body, passes[body] != 0);
}

}  // namespace

void follow_container(Show& show, Vec64 size, Vec64 first_size) {
  engine::Engine& engine = show.engine;
  World& world = engine.cast.world;
  const Sides old = engine.walls.in(engine.cast.size), now = engine.walls.in(size);
  show.edit({engine::edits::Resize{size}});
  if (engine.walls.slots.empty()) return;
  release_machines(world, engine.walls.in(first_size), now);

  const double widening = (now.right - now.left) / (old.right - old.left);
  const double rise = std::min(now.bottom - old.bottom, 0.0);
  const double depth = engine.liquids ? engine.liquids->pool.follow_walls(box_of(old), box_of(now)) : 0;
  const bool has_vessels = engine.liquids && depth == 0 && !engine.liquids->pool.drops().empty();
  std::vector<liquid::Carrier> carriers;
  for (const Actor& actor : engine.cast.actors.all) {
    if (!is_loose(world, actor.slot)) continue;
    const physics::Body& body = world.bodies[actor.slot];
    const Box box = box_of(world, actor.slot);
    const double height = old.bottom - body.centre.y;
    Vec64 shift{now.left + (body.centre.x - old.left) * widening - body.centre.x, rise};
    if (depth > 0) {  // It stays as deep in the pool, or as high over it.
      shift.y = now.bottom - old.bottom + std::min(height, depth) * (1 - 1 / widening);
    } else if (length(world.gravity) * body.settings.gravity_scale == 0) {  // It would not fall back.
      shift.y = now.bottom - body.centre.y - height * (now.bottom - now.top) / (old.bottom - old.top);
    }
    if (has_vessels) shift.x = 0;
    if (is_shelved(engine.cast, box, now)) shift = {};
    shift.x = std::max(std::min(shift.x, now.right - box.high.x), now.left - box.low.x);
    shift.y = std::min(shift.y, std::max(now.bottom - box.high.y, now.bottom - old.bottom));
    if (engine.walls.top) shift.y = std::max(shift.y, std::min(now.top - box.low.y, 0.0));
    if (dot(shift, shift) == 0) continue;
    if (has_vessels) carriers.push_back({box, narrow(shift)});
    show.edit({engine::edits::Place{actor.id, body.origin + shift, {}}});
  }
  if (has_vessels) engine.liquids->pool.carry(carriers);
}

}  // namespace jounce::page
