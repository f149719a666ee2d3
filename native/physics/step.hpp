// One step: find the contacts that may matter, then take substeps, looking again wherever a body strays from
// the path for which its contacts were found.
#pragma once

#include "physics/partner.hpp"

namespace jounce::physics {

void step(World& world, Partner* partner);

}  // namespace jounce::physics
