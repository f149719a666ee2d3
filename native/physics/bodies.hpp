// Adding, changing and removing bodies and joints, between steps.
#pragma once

#include "physics/world.hpp"

namespace jounce::physics {

constexpr double kSmallestScale = 1e-3;  // Of a shape, even if its body's is 0.

// Each `add` returns the new slot.
int add_body(World& world, std::int64_t id, std::shared_ptr<const Shape> shape, const BodySettings& settings);
void remove_body(World& world, int index);
void drop_soft_bearings(World& world, int index);
void configure_body(World& world, int index, const BodySettings& settings);
void let_through(World& world, int index, int wall);  // -1 for none.
// Its origin, angle and velocity stay.
void reshape_body(World& world, int index, std::shared_ptr<const Shape> shape);
void place_body(World& world, int index, Vec64 origin, double degrees);
void set_velocity(World& world, int index, Vec64 velocity, double spin);

int add_joint(World& world, std::int64_t id, const JointSettings& settings);
void configure_joint(World& world, int index, const JointSettings& settings);
void remove_joint(World& world, int index);

}  // namespace jounce::physics
