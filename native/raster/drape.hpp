// The picture of a soft body, as cubic patches that follow its mesh. jounce/_geometry/drape.py lays them out.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "raster/marks.hpp"

namespace jounce::raster {

constexpr int kMaxDrapedSide = 1 << 15;  // Of a texture that is bent. Its texels are counted in 16 bits.

struct Drape {
  // A node's slope is the sum of other nodes' bends times these.
  struct Slope {
    std::int32_t node, other;
    double by_x, by_y;
  };
  // A point goes by this share to where a node's bend and slope would take it.
  struct Tie {
    std::int32_t point, node;
    double share;
  };

  int nodes;
  std::vector<std::array<double, 2>> points;  // At rest, about the art's origin. The nodes come first.
  std::vector<std::array<std::int32_t, 3>> triangles;
  std::vector<Slope> slopes;
  std::vector<Tie> ties;  // Of the points that are not nodes.
  bool is_loose;          // It reaches far beyond the mesh, where it may fold.
};

// The art's point (a, b) lands on the image's pixel (x + a x_by_a + b x_by_b, y + a y_by_a + b y_by_b).
struct Placement {
  double x, x_by_a, x_by_b;
  double y, y_by_a, y_by_b;
};

// Appends the patches that reach an image of this size. `bends` has an x and a y for each node.
Bent bend(const Drape& drape, const float* bends, const Placement& placement, const Texture& texture,
          int width, int height, std::vector<Patch>& patches);

}  // namespace jounce::raster

namespace jounce {
namespace portable {
void paint_bent(raster::Tile& tile, const raster::Bent& bent, const raster::Patch* patches,
                raster::Color tint);
}
namespace avx2 {
void paint_bent(raster::Tile& tile, const raster::Bent& bent, const raster::Patch* patches,
                raster::Color tint);
}
}  // namespace jounce
