// What the compositor draws, in the image's pixels, and the tiles that it draws in.
#pragma once

#include <cstddef>
#include <cstdint>

namespace jounce::raster {

using Color = std::uint32_t;  // Red, green, blue and straight alpha, from the low byte up.
using Pixel = std::uint64_t;  // The same order in 16 bits each, premultiplied.

// A tile's pixels stay in the first-level cache while all that touches it is drawn.
constexpr int kTileWidth = 64, kTileHeight = 32;
// The widest stamp. Each row of a tile has as many spare pixels, so nothing is clipped sideways.
constexpr int kMaxStampSide = 16;

// Premultiplied 8-bit texels: a whole sprite, or one cell of a sprite too large to hold.
struct Texture {
  const std::uint8_t* texels;
  int width, height;
  std::int64_t left, top;     // Of this cell, among the texels of the whole sprite.
  double origin_x, origin_y;  // Where the art's origin lies among those.
  double density;             // Texels for each unit of the art.
};

// A placed texture. The centre of the image's pixel (x, y) falls on the sprite's texel
// (u + x cos + y sin, v - x sin + y cos); cos and sin are scaled to texels a pixel.
struct Sprite {
  const Texture* texture;
  double u, v, cos, sin;
  int top, bottom;  // The rows that it may touch.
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
  std::uint32_t start;  // Of its rows of weights.
  std::uint8_t width;   // A multiple of 4.
  std::uint8_t height;
  std::int8_t left, top;  // From the pixel that holds the dot's centre.
};

// One thing to draw in one tile.
struct Mark {
  enum Kind : std::uint8_t { kStamp, kCapsule, kSprite };
  Color color;
  std::uint32_t index;     // A stamp's start, or else the place in its chunk's capsules or sprites.
  std::int16_t left, top;  // These four are a stamp's box.
  std::uint8_t width, height;
  Kind kind;
};

// The marks of one chunk in one tile, from back to front, and what they refer to.
struct Marks {
  const Mark *begin, *end;
  const Sprite* sprites;
  const Capsule* capsules;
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

struct alignas(64) Tile {
  static constexpr int kStride = kTileWidth + kMaxStampSide;
  Pixel pixels[kMaxStampSide + kStride * kTileHeight];
  int left, top, width, height;

  Pixel* row(int y) { return pixels + (kMaxStampSide + y * kStride); }
};

// How far from its centre a dot or streak of this radius draws anything.
inline float reach(float radius, bool glows) {
  const float drawn = radius > 0.5f ? radius : 0.5f;
  return (glows ? 3 * drawn : drawn) + 0.5f;
}

}  // namespace jounce::raster
