// Draws layers into an image: sorts their items by tile, then paints the tiles, both on several threads.
#pragma once

#include <span>
#include <vector>

#include "raster/chunk.hpp"

namespace jounce::raster {

// The longest side of an image. Marks hold pixels in 16 bits.
constexpr int kMaxImageSide = 16384;

class Compositor {
 public:
  // Replaces every pixel. The layers run from back to front.
  void draw(const Image& image, View view, Color background, std::span<const Layer> layers, int threads);

 private:
  std::vector<Chunk> chunks_;  // Kept between frames for their memory.
};

}  // namespace jounce::raster
