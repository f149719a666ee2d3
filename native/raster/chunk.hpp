// A run of one layer's items, placed on the image and sorted by tile.
#pragma once

#include <vector>

#include "raster/layers.hpp"
#include "raster/sheet.hpp"

namespace jounce::raster {

class Chunk {
 public:
  // Replaces the contents with the layer's items [begin, end).
  void fill(const Grid& grid, const Layer& layer, int begin, int end);

  // Light adds up alike in any order. So where it is dense, a tile's marks are sorted into several tiers from
  // top to bottom, each of which fits the first-level cache.
  int tiers() const { return tiers_; }

  Marks marks_in(int tile, int tier) const {
    const int bin = tile * tiers_ + tier;
    return {sorted_.data() + starts_[bin],
            sorted_.data() + starts_[bin + 1],
            sprites_.data(),
            capsules_.data(),
            &sheet_.lattice(),
            bent_.data(),
            patches_.data(),
            bands_.all().data(),
            bands_.strips(),
            bands_.edges(),
            stamps_,
            weights_,
            glows_,
            additive_};
  }

 private:
  class Sorter;

  void place(Sorter& sorter, const SpriteLayer& layer, int begin, int end);
  void place(Sorter& sorter, const ParticleLayer& layer, int begin, int end);
  void place(Sorter& sorter, const LineLayer& layer, int begin, int end);
  void place(Sorter& sorter, const LiquidLayer& layer, int begin, int end);
  // Takes the ends in the image's pixels. `shape` gives the rest.
  void place_capsule(Sorter& sorter, double x0, double y0, double x1, double y1, Capsule shape, Color color);

  std::vector<Sprite> sprites_;
  std::vector<Capsule> capsules_;
  std::vector<Bent> bent_;
  std::vector<Patch> patches_;
  Bands bands_;
  Sheet sheet_;
  std::vector<Mark> sorted_;
  std::vector<std::uint32_t> starts_;  // Of each tier's marks.
  int tiers_ = 1;
  const Stamp* stamps_ = nullptr;
  const std::uint16_t* weights_ = nullptr;
  bool glows_ = false, additive_ = false;
};

}  // namespace jounce::raster
