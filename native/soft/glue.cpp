#include "soft/glue.hpp"

namespace jounce::soft {
namespace {

constexpr float kUsualChange = 0.05f;  // Of an area.

bool could_be_glued(const World& world, const Encounter& encounter) {
  const physics::Motion& other = world.motions[encounter.b];
  return encounter.a != encounter.b && world.motions[encounter.a].dynamic() && other.dynamic() &&
         (other.soft || encounter.is_suspect);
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

float outer_force(const World& world, const Company& company, std::span<const Encounter> encounters) {
  float sum = 0;
  for (const Flesh& flesh : company.fleshes) {
    const int slot = flesh.jelly->slot;
    sum += flesh.bulk.mass * length(world.motions[slot].fall);
    for (const int joint : world.joints_of[slot])
      sum += static_cast<float>(length(world.joints[joint].reaction.linear));
  }
  for (const Encounter& encounter : encounters) {
    if (encounter.a != encounter.b && !could_be_glued(world, encounter)) sum += encounter.force();
  }
  return sum;
}

bool is_glued(const World& world, const Company& company, const Encounter& encounter, float outer) {
  return could_be_glued(world, encounter) && encounter.force() > outer &&
         (is_misshapen(company.flesh(encounter.a)) || is_misshapen(company.flesh(encounter.b)));
}

}  // namespace jounce::soft
