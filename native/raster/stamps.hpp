// Small dots are copied from a table instead of being worked out for each pixel.
#pragma once

#include <vector>

#include "raster/layers.hpp"

namespace jounce::raster {

struct Stamps {
  static constexpr int kPhases = 4;         // Offsets within a pixel, along each axis.
  static constexpr int kSizesPerPixel = 8;  // Steps of diameter.

  // A stamp is the square of pixels round the corner that is nearest to its dot's centre.
  struct Growth {
    float least, per_size;

    int half_side(int size) const {
      const int beyond_one_pixel = size > kSizesPerPixel ? size - kSizesPerPixel : 0;
      return static_cast<int>(least + static_cast<float>(beyond_one_pixel) * per_size);
    }
  } growth;
  int sizes = 0;
  std::vector<Stamp> stamps;  // By size, then by phase down, then by phase across.
  std::vector<std::uint16_t> weights;

  static const Stamps& of(bool glows);
};

// A run of dots: the mark of each in the first tile that it touches.
struct Dots {
  static constexpr int kCount = 256;
  // A spill has `Mark`'s bits for the further tiles that a dot reaches into, or one of these if it has no
  // mark.
  static constexpr int kUnseen = 4, kLarge = 5;

  Mark mark[kCount];
  int bin[kCount];  // Its tile times the tiers that each has, plus its tier.
  int spill[kCount];
};

using ChooseStamps = void(const ParticleLayer& layer, int first, int count, const Grid& grid, int tiers,
                          const Stamps& table, Dots& dots);

}  // namespace jounce::raster

namespace jounce::portable {
raster::ChooseStamps choose_stamps;
}
namespace jounce::avx2 {
raster::ChooseStamps choose_stamps;
}
