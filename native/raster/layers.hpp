// What a frame is made of, in scene coordinates. The arrays belong to the caller.
#pragma once

#include <variant>
#include <vector>

#include "raster/drape.hpp"
#include "raster/figure.hpp"
#include "raster/marks.hpp"

namespace jounce::raster {

// The scene's point p lands on the image at p × zoom + (x, y).
struct View {
  double zoom, x, y;
};

struct Grid {
  int width, height;  // In pixels.
  View view;

  int columns() const { return (width + kTileWidth - 1) / kTileWidth; }
  int tiles() const { return columns() * ((height + kTileHeight - 1) / kTileHeight); }
};

// How one sprite is bent. A rigid one has no drape.
struct Bending {
  const Drape* drape;
  const float* bends;
};

struct SpriteLayer {
  int count;
  const double* poses;  // x, y, degrees and scale of each.
  const Color* tints;
  const std::int32_t* look_indices;
  std::vector<std::variant<Texture, const Figure*>> looks;
  bool additive;
  const double*
      guises;  // If not null, six for each: a wash from 0 to 1, and a strain as in engine/squashes.hpp.
  std::vector<Bending> bendings;  // One for each, or none.
};

// Dots, or streaks if there are tails.
struct ParticleLayer {
  int count;
  const float *positions, *tails, *sizes;
  const Color* colors;
  bool glows, additive;
};

struct Polyline {
  int count;
  const double* points;
  double width;
  Color color;
  bool dotted;
};

struct LineLayer {
  int count;
  std::vector<Polyline> lines;
};

// Those of one liquid. Each stands for a square of the side `size`.
struct Drops {
  int count;
  const float* positions;
  const Color* colors;
  double size;
};

// Liquids that are drawn as one surface.
struct LiquidLayer {
  int count = 1;  // So it is never split.
  std::vector<Drops> liquids;
};

using Layer = std::variant<SpriteLayer, ParticleLayer, LineLayer, LiquidLayer>;

}  // namespace jounce::raster
