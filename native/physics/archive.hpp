// A world as bytes, for pickles. Only the same build on the same platform reads them.
#pragma once

#include <span>
#include <vector>

#include "physics/world.hpp"

namespace jounce::physics {

std::vector<char> save(World& world);
World load(std::span<const char> bytes);

}  // namespace jounce::physics
