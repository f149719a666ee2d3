// Blurs a liquid's field along its edges and never across them, so that a calm surface is flat while
// corners, beads and the ends of streams keep their shape. Thin spots far from any edge are filled.
// _player/levelling.js does the same.
#pragma once

#include <span>

namespace jounce::raster {

// The densities go row by row, and the two outermost nodes on every side are empty.
void level(std::span<float> densities, int columns);

}  // namespace jounce::raster
