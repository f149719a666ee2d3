// What the compositor draws, in the image's pixels, and the tiles that it draws in.
#pragma once

#include <cstddef>
#include <cstdint>

namespace jounce::raster {

using Color = std::uint32_t;  // Red, green, blue and straight alpha, from the low byte up.
using Pixel = std::uint64_t;  // The same order in 16 bits each, premultiplied.

// A tile stays in the cache while all that touches it is drawn. Smaller ones cut too many marks in two.
constexpr int kTileWidth = 128, kTileHeight = 64;
// The widest stamp. A tile has as many spare pixels all round, so no stamp is clipped.
constexpr int kMaxStampSide = 16;

// Premultiplied 8-bit texels: a whole sprite, or one cell of a sprite too large to hold.
struct Texture {
  const std::uint8_t* texels;
  int width, height;
  std::int64_t left, top;     // Of this cell, among the texels of the whole sprite.
  double origin_x, origin_y;  // Where the art's origin lies among those.
  double density;             // Texels for each unit of the art.
};

// The pixels [left, right) × [top, bottom).
struct Box {
  int left, top, right, bottom;
};

struct Spot {
  float x, y;
};

// A cubic Bézier triangle, with the centres of pixels on whole numbers.
struct Patch {
  static constexpr int kMaxDivisions = 16;

  struct Corner {
    Spot place;
    Spot ahead, behind;  // The control points towards the next corner and the one before.
    Spot texel;
  };
  Corner corners[3];
  int divisions[3];  // Of the side from each corner to the next, into those of flat triangles.
  Box box;
};

// A texture on patches.
struct Bent {
  const Texture* texture;
  Pixel wash;              // As a sprite's.
  std::size_t begin, end;  // Among its chunk's patches.
  Box box;
  float shrink;   // Texels for each pixel, where it is not bent.
  bool is_loose;  // It may fold.
};

// A placed texture. The centre of the image's pixel (x, y) falls on the sprite's texel
// (u + x u_by_x + y u_by_y, v + x v_by_x + y v_by_y).
struct Sprite {
  const Texture* texture;
  double u, u_by_x, u_by_y;
  double v, v_by_x, v_by_y;
  Pixel wash;       // Laid over its colours, within its own alpha: Porter and Duff's "atop".
  int top, bottom;  // The rows that it may touch.
};

struct Edge {
  double x0, y0, x1, y1;
};

// A number that changes evenly over the plane.
struct Slope {
  double at_origin, by_x, by_y;
};

constexpr int kMaxShadeSide = 1 << 15;  // Its texels are counted in 16 bits.

// Premultiplied 8-bit texels that colour an area, with their centres on whole u and v. The outermost go on
// for ever.
struct Shade {
  const std::uint8_t* texels;
  int width, height;
  Slope u, v;
  bool is_radial;  // The column is not u, but the length of (u, v).
};

// How an area is painted: by the shade if that has texels, and otherwise in the colour.
struct Ink {
  Color color;
  Shade shade;
  int veil;  // Neighbouring areas with the same one, if it is not 0, are faded as one.
  std::uint16_t veil_opacity;
};

// What one row of tiles holds of an area.
struct Strip {
  std::size_t begin, end;  // Among its chunk's edges.
  int left, right;
  Ink ink;
};

// What one row of tiles holds of a figure.
struct Band {
  std::size_t begin, end;  // Among its chunk's strips.
  Pixel wash;              // As a sprite's.
  Box box;
};

// All within some distance of a segment: a piece of a line, a streak or a large dot.
struct Capsule {
  float x, y;              // One end, which for a streak is its tail.
  float along_x, along_y;  // From there to the other end.
  float radius;
  bool fades;          // From full strength at the far end to nothing at (x, y).
  std::uint32_t line;  // Capsules of one line, if not 0, cover their joins only once.
};

// A small dot, ready-made for one size and one offset within a pixel.
struct Stamp {
  std::uint32_t start;   // Of its rows of weights.
  std::uint16_t width;   // A multiple of 4.
  std::uint16_t height;  // A multiple of 2.
};

// The density at a liquid's edge. At a half, the area would be exact, but gaps would show against walls.
constexpr float kSurface = 0.39f;

// The nodes of a surface of liquid, row by row.
struct Lattice {
  const float* densities;
  const Pixel* colors;
  int columns, rows;
  double cell, left, top;  // Their spacing, and the place of the first.
};

struct alignas(64) Tile {
  static constexpr int kStride = kTileWidth + kMaxStampSide;
  Pixel pixels[kMaxStampSide + kStride * (kTileHeight + 2 * kMaxStampSide)];
  int left, top, width, height;

  static constexpr int index_of(int x, int y) { return x + kMaxStampSide + (y + kMaxStampSide) * kStride; }
  Pixel* row(int y) { return pixels + index_of(0, y); }
};

// One thing to draw in one tile. It is packed in one word, because each particle's is moved several times.
class Mark {
 public:
  enum Kind { kStamp, kCapsule, kSprite, kOther };
  // Indices of the last kind. Bent textures count from 1.
  static constexpr std::uint32_t kLiquid = 0, kFirstBand = 1u << 29;
  static constexpr int kRight = 1, kBelow = 2;  // Bits for the next tiles.

  Mark() = default;
  // `index` is its place among its chunk's things of that kind.
  Mark(Kind kind, std::size_t index, Color color)
      : bits_(std::uint64_t{color} << 32 | static_cast<std::uint32_t>(index) << 2 | kind) {}

  // A stamp that begins at the pixel (x, y) of the tile, which may lie a little outside it.
  static Mark stamp_at(std::uint32_t stamp, int x, int y, Color color) {
    return {kStamp, stamp << 16 | static_cast<unsigned>(Tile::index_of(x, y)), color};
  }

  // The same stamp, seen from the tile that lies to the right, below or both.
  Mark from_tile(int towards) const {
    static constexpr std::uint64_t kAcross = kTileWidth << 2, kDown = kTileHeight * Tile::kStride << 2;
    static constexpr std::uint64_t kMoves[] = {0, kAcross, kDown, kAcross + kDown};
    Mark moved = *this;
    moved.bits_ -= kMoves[towards];
    return moved;
  }

  Kind kind() const { return static_cast<Kind>(bits_ & 3); }
  Color color() const { return static_cast<Color>(bits_ >> 32); }
  std::uint32_t index() const { return static_cast<std::uint32_t>(bits_) >> 2; }
  std::uint32_t stamp() const { return static_cast<std::uint32_t>(bits_) >> 18; }
  std::uint32_t pixel() const { return index() & 0xffff; }  // Where a stamp begins among its tile's.

 private:
  std::uint64_t bits_;
};

// The marks of one chunk in one tile, from back to front, and what they refer to.
struct Marks {
  const Mark *begin, *end;
  const Sprite* sprites;
  const Capsule* capsules;
  const Lattice* lattice;
  const Bent* bent;
  const Patch* patches;
  const Band* bands;
  const Strip* strips;
  const Edge* edges;
  const Stamp* stamps;
  const std::uint16_t* weights;
  bool glows;     // Dots and streaks have a halo.
  bool additive;  // Light is added instead of paint laid over.
};

// Rows of 8-bit pixels with straight alpha.
struct Image {
  std::uint8_t* bytes;
  int width, height;
  std::ptrdiff_t stride;
  bool blue_first;
};

// How far from its centre a dot or streak of this radius draws anything.
inline float reach(float radius, bool glows) {
  const float drawn = radius > 0.5f ? radius : 0.5f;
  return glows ? 2.5f * drawn + 0.25f : drawn + 0.5f;
}

}  // namespace jounce::raster
