// Drops as a smooth field on a lattice, whose cell is a drop. The liquid is wherever the cubic B-spline
// through the densities is above `kSurface`. _player/field.js does the same.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "raster/layers.hpp"

namespace jounce::raster {

struct Bounds {
  double left, top, right, bottom;
};

// The arrays go row by row, and have a border of empty nodes.
struct Field {
  using Channels = std::array<float, 4>;

  double cell = 1, left = 0, top = 0;  // In the scene: the spacing of the nodes, and the place of the first.
  int columns = 0, rows = 0;           // Both are 0 if no drop is near.
  std::vector<float> densities;        // About 1 within the liquid.
  std::vector<Channels> colors;        // Premultiplied, from 0 to 1.

  // Replaces the contents. They hold only within `window`, and cost nothing far beyond it.
  void fill(std::span<const Drops> liquids, const Bounds& window, double least_cell);
};

}  // namespace jounce::raster
