// What acts on a body, as of the end of the last step.
#pragma once

#include <vector>

#include "physics/world.hpp"

namespace jounce::physics {

enum class LoadKind : std::uint8_t { kWeight, kNormal, kFriction, kJoint, kField, kDrag, kApplied };

struct Load {
  LoadKind kind;
  Vec64 point, force;
};

std::vector<Bearing> bearings_of(const World& world, int body);
// Those that are not zero.
std::vector<Load> loads_on(const World& world, int body);
// The mean over the last step.
Vec64 acceleration_of(const World& world, int body);
// Whether its velocity jumped in the last step, and so never lay between the old and the new.
bool has_had_blow(const World& world, int body);

}  // namespace jounce::physics
