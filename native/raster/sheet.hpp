// A surface of liquid, placed on the image and lit from above.
#pragma once

#include <vector>

#include "raster/field.hpp"

namespace jounce::raster {

class Sheet {
 public:
  // Replaces the contents.
  void fill(const Grid& grid, const LiquidLayer& layer);
  // Whether it may show in the tile.
  bool touches(int column, int row) const;
  const Lattice& lattice() const { return lattice_; }

 private:
  void light();

  Field field_;
  std::vector<Pixel> colors_;
  Lattice lattice_{};
};

}  // namespace jounce::raster

namespace jounce::portable {
void paint_liquid(raster::Tile& tile, const raster::Lattice& lattice);
}
namespace jounce::avx2 {
void paint_liquid(raster::Tile& tile, const raster::Lattice& lattice);
}
