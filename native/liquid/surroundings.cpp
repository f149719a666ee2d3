#include "liquid/surroundings.hpp"

#include "liquid/solids.hpp"

namespace jounce::liquid {
namespace {

using physics::World;

constexpr float kMargin = 0.5f;  // Round the stage, as a share of its size.

Solid solid_of(const World& world, int body) {
  Solid solid{.shape = world.shapes[body].get(), .place = place_of(world, body)};
  solid.go_to(solid.place);
  return solid;
}

}  // namespace

std::vector<double> facts_about(const World& world, const Box& box) {
  std::vector<double> facts{world.gravity.x, world.gravity.y};
  for (const physics::Field& field : world.fields) {
    for (const Vec each :
         {field.vector, field.swirl, field.region.low, field.region.high, Vec{field.strength, field.radius}})
      facts.insert(facts.end(), {each.x, each.y});
  }
  for (int index = 0; index < std::ssize(world.bodies); ++index) {
    if (!holds_liquid(world, index)) continue;
    const physics::Shape& shape = *world.shapes[index];
    const Move travel = world.velocities[index] * static_cast<float>(world.step_time);
    if (!solid_of(world, index).may_touch(box.grown(std::sqrt(squared_size(travel, shape.radius))))) continue;
    if (world.motions[index].awake()) return {};
    const physics::Body& body = world.bodies[index];
    facts.insert(facts.end(), {body.centre.x, body.centre.y, body.degrees, shape.radius, shape.thickness,
                               body.settings.surface_speed});
  }
  return facts;
}

Exits::Exits(const World& world, const Box& stage)
    : kept_(Box::around(stage.centre(), stage.half() * (1 + 2 * kMargin))) {
  if (std::ranges::any_of(world.fields, [](const physics::Field& field) { return !field.is_law(); })) return;
  ways_ = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  std::erase_if(ways_, [&](Vec way) { return dot(way, narrow(world.gravity)) < 0; });
  for (int body = 0; body < std::ssize(world.bodies); ++body) {
    if (!holds_liquid(world, body) || !world.shapes[body]->is_wall()) continue;
    std::erase_if(ways_, [&](Vec way) { return dot(way, perp(world.poses[body].turn)) > 0.5f; });
  }
  Box all = kept_;
  for (int body = 0; body < std::ssize(world.bodies) && !ways_.empty(); ++body) {
    if (!holds_liquid(world, body) || world.shapes[body]->is_wall()) continue;
    const Box box = solid_of(world, body).box;
    if (!world.motions[body].dynamic() || !is_leaving(box, world.velocities[body].linear))
      all = all.joined(box);
  }
  kept_ = all;
}

bool Exits::is_leaving(const Box& box, Vec velocity) const {
  return std::ranges::any_of(ways_, [&](Vec way) {
    return dot(way, velocity) > 0 &&
           dot(way, box.centre() - kept_.centre()) > std::abs(dot(way, box.half() + kept_.half()));
  });
}

}  // namespace jounce::liquid
