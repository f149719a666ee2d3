// Small dots are copied from a table instead of being worked out for each pixel.
#pragma once

#include <vector>

#include "raster/marks.hpp"

namespace jounce::raster {

struct Stamps {
  static constexpr int kPhases = 4;         // Offsets within a pixel, along each axis.
  static constexpr int kSizesPerPixel = 8;  // Steps of diameter.

  int sizes = 0;
  std::vector<Stamp> stamps;  // By size, then by phase down, then by phase across.
  std::vector<std::uint16_t> weights;

  static const Stamps& of(bool glows);
};

}  // namespace jounce::raster
