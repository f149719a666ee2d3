// Elastic forces cannot undo a ring that is inside out, or an arm that has hooked through another. A body
// that is so caught in itself is drawn straight to its rest shape for a moment, with no friction.
#pragma once

#include "soft/encounter.hpp"
#include "soft/flesh.hpp"

namespace jounce::soft {

// After a step of this length. Returns whether it may be caught, or is being undone.
bool watch_for_knots(const Flesh& flesh, std::span<const Encounter> encounters, float time);
// In each slice, while it is being undone.
void undo_knots(Flesh& flesh, float time);

// Its elastic forces would keep the knot, so they stop. They come back gradually, or a body that has been
// squeezed meanwhile would burst out.
float elastic_share(const Jelly& jelly);

}  // namespace jounce::soft
