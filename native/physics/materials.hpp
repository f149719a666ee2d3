// How two bodies rub, bounce and roll on each other.
#pragma once

#include <span>

#include "physics/world.hpp"

namespace jounce::physics {

float restitution_of(const World& world, const Pair& pair);
Material<float> material_of(const World& world, const Pair& pair);
// Completes the pair's material for the points that it has now.
void set_rolling_resistance(const World& world, Pair& pair, std::span<const Point> points);

}  // namespace jounce::physics
