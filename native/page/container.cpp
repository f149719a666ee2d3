#include "page/container.hpp"

#include "base/sort.hpp"
#include "physics/bodies.hpp"

namespace jounce::page {
namespace {

using engine::Actor;
using engine::Sides;
using physics::Box;
using physics::Vec;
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

// Whether it is on, in or over something fixed that ends left of `corner`, and begins above it.
bool is_shelved(const engine::Cast& cast, const Box& box, Vec64 corner) {
  return std::ranges::any_of(cast.actors.all, [&](const Actor& other) {
    const physics::BodySettings& settings = cast.world.bodies[other.slot].settings;
    if (is_loose(cast.world, other.slot) || settings.waiting || !settings.solid) return false;
    const Box shelf = box_of(cast.world, other.slot);
    return shelf.low.x < box.centre().x && box.centre().x < shelf.high.x && box.centre().y < shelf.high.y &&
           shelf.high.x < corner.x && shelf.low.y < corner.y;
  });
}

void move(Show& show, const Actor& actor, Vec64 shift) {
  if (dot(shift, shift) == 0) return;
  show.edit({engine::edits::Place{actor.id, show.engine.cast.world.bodies[actor.slot].origin + shift, {}}});
}

// They keep their share of the free room above them, as it was under the first floor.
void lift_waiting(Show& show, Sides first, double floor) {
  engine::Cast& cast = show.engine.cast;
  const auto waits = [&](const Actor& actor) {
    return cast.world.bodies[actor.slot].settings.waiting && cast.world.joints_of[actor.slot].empty();
  };
  Box all{{physics::kFar, physics::kFar}, {-physics::kFar, -physics::kFar}};
  for (const Actor& actor : cast.actors.all) {
    const Vec down{0, actor.lift};
    if (const Box box = box_of(cast.world, actor.slot); waits(actor))
      all = all.joined({box.low + down, box.high + down});
  }
  const double below = std::max(first.bottom - all.high.y, 0.0), above = std::max(all.low.y, 0.0f);
  const double lost = is_shelved(cast, all, {first.right, floor}) ? 0 : std::max(first.bottom - floor, 0.0);
  const auto lift =
      static_cast<float>(std::max(lost * above / (above + below + physics::kTiny), lost - below));
  for (Actor& actor : cast.actors.all) {
    const float earlier = std::exchange(actor.lift, waits(actor) ? lift : 0);
    if (waits(actor)) move(show, actor, {0, earlier - lift});
  }
}

// A wall that has come in past a machine's pin would drag at it for ever, so that machine passes through.
void release_machines(World& world, int wall, double first_place, double place) {
  std::vector<int> pending;
  for (const physics::Joint& joint : world.joints) {
    const physics::JointSettings& settings = joint.settings;
    if (joint.id == 0 || settings.type == physics::JointType::kGrab) continue;
    const physics::Anchors anchors(world, settings);
    const bool is_a_fixed = !world.motions[settings.a].dynamic();
    const int fixed = is_a_fixed ? settings.a : settings.b;
    const double pin = world.poses[fixed].exact_centre().x + (is_a_fixed ? anchors.arm_a : anchors.arm_b).x;
    if (!world.motions[fixed].dynamic() && place < pin && pin <= first_place)
      pending.push_back(settings.other(fixed));
  }
  std::vector<char> passes(world.bodies.size());
  while (!pending.empty()) {
    const int body = pending.back();
    pending.pop_back();
    if (!world.motions[body].dynamic() || std::exchange(passes[body], 1) != 0) continue;
    for (const int joint : world.joints_of[body]) pending.push_back(world.joints[joint].settings.other(body));
  }
  for (int body = 0; body < std::ssize(passes); ++body)
    let_through(world, body, passes[body] != 0 ? wall : -1);
}

}  // namespace

void follow_container(Show& show, Vec64 size, Vec64 first_size) {
  engine::Engine& engine = show.engine;
  World& world = engine.cast.world;
  const Sides old = engine.walls.in(engine.cast.size), now = engine.walls.in(size);
  show.edit({engine::edits::Resize{size}});
  if (engine.walls.slots.empty()) return;
  const Sides first = engine.walls.in(first_size);
  release_machines(world, engine.walls.slots[engine::Walls::kRight], first.right, now.right);
  lift_waiting(show, first, now.bottom);

  const double widening = (now.right - now.left) / (old.right - old.left);
  const double rise = std::min(now.bottom - old.bottom, 0.0);
  const double depth = engine.liquids ? engine.liquids->pool.follow_walls(box_of(old), box_of(now)) : 0;
  const bool has_vessels = engine.liquids && depth == 0;
  // Ground that ran from wall to wall is no shelf, and nor is what lies in the pool.
  const Vec64 corner{std::min(first.right, now.right), std::min(now.bottom, old.bottom - depth)};
  std::vector<liquid::Carrier> carriers;
  std::vector<Actor> actors = engine.cast.actors.all;
  if (has_vessels) {  // Cups come before what they hold.
    sort_by(actors,
            [&](const Actor& actor) { return std::pair(-world.shapes[actor.slot]->radius, actor.id); });
  }
  for (const Actor& actor : actors) {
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
    if (is_shelved(engine.cast, box, corner)) shift = {};
    shift.x = std::max(std::min(shift.x, now.right - box.high.x), now.left - box.low.x);
    shift.y = std::min(shift.y, std::max(now.bottom - box.high.y, now.bottom - old.bottom));
    if (engine.walls.top) shift.y = std::max(shift.y, std::min(now.top - box.low.y, 0.0));
    if (has_vessels) {
      const auto cup =
          std::ranges::find_if(carriers, [&](const auto& each) { return each.box.contains(box); });
      if (cup != carriers.end()) shift = widen(cup->shift);
      carriers.push_back({box, narrow(shift)});
    }
    move(show, actor, shift);
  }
  if (has_vessels) engine.liquids->pool.carry(carriers);
}

}  // namespace jounce::page
