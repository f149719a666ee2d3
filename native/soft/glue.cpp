#include "soft/glue.hpp"

namespace jounce::soft {
namespace {

constexpr float kUsualChange = 0.05f;  // Of an area.

bool are_loose(const World& world, int a, int b) {
  return world.motions[a].dynamic() && world.motions[b].dynamic();
}

bool is_misshapen(const Flesh* flesh) {
  if (flesh == nullptr) return false;
  const Jelly& jelly = *flesh->jelly;
  const Tissue& tissue = *jelly.tissue;
  float bent = 0;
  float rest = 0;
  for (const int point : tissue.rim.points) {
    const int next = tissue.rim.next[point];
    bent += cross(jelly.node(point), jelly.node(next));
    rest += cross(tissue.rest[point], tissue.rest[next]);
  }
  return std::abs(bent - rest) > kUsualChange * std::abs(rest);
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
      for (int point = 0; point < pair.points && !are_loose(world, body, other); ++point)
        sum += world.contacts.impulse(pair, point).x / world.substep_time;
    }
  }
  for (const Encounter& encounter : encounters) {
    if (!are_loose(world, encounter.a, encounter.b)) sum += encounter.force();
  }
  return sum;
}

bool is_glued(const Company& company, const Encounter& encounter, float outer) {
  return encounter.a != encounter.b && encounter.force() > outer &&
         (is_misshapen(company.flesh(encounter.a)) || is_misshapen(company.flesh(encounter.b)));
}

}  // namespace jounce::soft
