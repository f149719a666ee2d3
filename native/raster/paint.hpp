// The loops that run for each pixel.
#pragma once

#include "raster/marks.hpp"

namespace jounce {

struct PaintKernels {
  void (*clear)(raster::Tile& tile, raster::Color background);
  void (*paint)(raster::Tile& tile, const raster::Marks& marks);
  // Rounds the tile to 8 bits and straight alpha. An `opaque` tile needs no division.
  void (*resolve)(raster::Tile& tile, const raster::Image& image, bool opaque);
  // The coverage of the 8 pixels that start (x, y) away from a dot's centre.
  void (*dot_weights)(float radius, bool glows, float x, float y, std::uint16_t* weights);
};

namespace portable {
const PaintKernels& paint_kernels();
}
namespace avx2 {
const PaintKernels& paint_kernels();
}

}  // namespace jounce
