// How two bodies rub, bounce and roll on each other.
#pragma once

#include <span>

#include "physics/world.hpp"

namespace jounce::physics {

Material<float> material_of(const World& world, const Pair& pair);
// Material::rolling, for the pair's friction and these points.
float rolling_resistance(const World& world, const Pair& pair, std::span<const Point> points);

}  // namespace jounce::physics
