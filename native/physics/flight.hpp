// The loops over the bodies that every substep makes, several bodies at a time. motion.hpp says what they do.
#pragma once

#include <span>

#include "physics/world.hpp"

namespace jounce::physics {

// For a body that was free in the last substep and is held in this one, or the reverse.
void restagger(World& world, int body);

}  // namespace jounce::physics

namespace jounce::portable {
void accelerate_bodies(physics::World&, std::span<const int> bodies);
void list_stray_bodies(physics::World&, std::span<const int> bodies, std::vector<int>& strays);
void advance_bodies(physics::World&, std::span<const int> bodies);
}  // namespace jounce::portable
namespace jounce::avx2 {
void accelerate_bodies(physics::World&, std::span<const int> bodies);
void list_stray_bodies(physics::World&, std::span<const int> bodies, std::vector<int>& strays);
void advance_bodies(physics::World&, std::span<const int> bodies);
}  // namespace jounce::avx2
