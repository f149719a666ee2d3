#include "soft/glue.hpp"

namespace jounce::soft {
namespace {

constexpr float kFlatArea = 0.2f;  // Of an element's own.

bool are_dynamic(const World& world, int a, int b) {
  return world.motions[a].dynamic() && world.motions[b].dynamic();
}

bool is_flattened(const Flesh* flesh) {
  if (flesh == nullptr) return false;
  const std::vector<Vec>& rest = flesh->jelly->tissue->rest;
  const physics::Mesh& mesh = *flesh->jelly->tissue->mesh;
  return std::ranges::any_of(std::span(mesh.elements).first(mesh.solid), [&](const auto& nodes) {
    const auto area = [&](const auto& at) {
      return cross(at(nodes[1]) - at(nodes[0]), at(nodes[2]) - at(nodes[0]));
    };
    return area([&](int node) { return flesh->jelly->node(node); }) <
           kFlatArea * area([&](int node) { return rest[node]; });
  });
}

}  // namespace

float outer_force(const World& world, std::span<const Encounter> encounters) {
  float sum = 0;
  for (const int body : world.awake) {
    if (!world.motions[body].dynamic()) continue;
    sum += static_cast<float>(world.bodies[body].mass) * length(world.motions[body].fall);
    for (const int joint : world.joints_of[body])
      sum += static_cast<float>(length(world.joints[joint].reaction.linear));
    for (const auto [index, other] : world.neighbours[body]) {
      const physics::Pair& pair = world.pairs[index];
      for (int point = 0; point < pair.points && !are_dynamic(world, body, other); ++point)
        sum += world.contacts.impulse(pair, point).x / world.substep_time;
    }
  }
  for (const Encounter& encounter : encounters) {
    if (!are_dynamic(world, encounter.a, encounter.b)) sum += encounter.force();
  }
  return sum;
}

bool is_glued(const Company& company, const Encounter& encounter, float outer) {
  return encounter.a != encounter.b && encounter.force() > outer &&
         (is_flattened(company.flesh(encounter.a)) || is_flattened(company.flesh(encounter.b)));
}

}  // namespace jounce::soft
