// Art that is filled straight from its outlines, so it costs only the pixels that show, at any zoom.
#pragma once

#include <vector>

#include "raster/drape.hpp"
#include "raster/marks.hpp"

namespace jounce::raster {

struct Area {
  std::vector<Edge> edges;  // Of closed rings that do not cross, with holes running the other way round.
  Ink ink;
};

// Areas from back to front, about the art's origin.
struct Figure {
  std::vector<Area> areas;
};

// Figures that are placed on an image, and cut along its rows of tiles.
class Bands {
 public:
  void clear();
  // Appends a band for each row of tiles that the figure reaches.
  void add(const Figure& figure, const Placement& placement, Pixel wash, int width, int height);

  const std::vector<Band>& all() const { return bands_; }
  const Strip* strips() const { return strips_.data(); }
  const Edge* edges() const { return edges_.data(); }

 private:
  struct Row {
    std::vector<Edge> edges;    // Of the area at hand.
    std::vector<Strip> strips;  // Of the figure at hand.
  };

  void add(const Area& area, const Placement& placement, int width, int height);

  std::vector<Band> bands_;
  std::vector<Strip> strips_;
  std::vector<Edge> edges_;
  std::vector<Row> rows_;
};

}  // namespace jounce::raster

namespace jounce {
namespace portable {
void paint_band(raster::Tile& tile, const raster::Band& band, const raster::Marks& marks, raster::Color tint);
}
namespace avx2 {
void paint_band(raster::Tile& tile, const raster::Band& band, const raster::Marks& marks, raster::Color tint);
}
}  // namespace jounce
