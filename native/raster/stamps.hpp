// Small dots are copied from a table instead of being worked out for each pixel.
#pragma once

#include <vector>

#include "raster/layers.hpp"

namespace jounce::raster {

struct Stamps {
  static constexpr int kPhases = 4;         // Offsets within a pixel, along each axis.
  static constexpr int kSizesPerPixel = 8;  // Steps of diameter.

  int sizes = 0;
  std::vector<Stamp> stamps;  // By size, then by phase down, then by phase across.
  std::vector<std::uint16_t> weights;

  static const Stamps& of(bool glows);
};

// A run of dots: the stamp of each, and the pixel that holds its centre.
struct Dots {
  static constexpr int kCount = 256;
  static constexpr int kUnseen = -1, kLarge = -2;  // In place of a stamp.

  int stamp[kCount], x[kCount], y[kCount];
};

using ChooseStamps = void(const ParticleLayer& layer, int first, int count, const Grid& grid, int sizes,
                          Dots& dots);

}  // namespace jounce::raster

namespace jounce::portable {
raster::ChooseStamps choose_stamps;
}
namespace jounce::avx2 {
raster::ChooseStamps choose_stamps;
}
