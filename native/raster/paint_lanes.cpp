#include "raster/paint.hpp"

#include "base/prefetch.hpp"
#include "raster/drape.hpp"
#include "raster/figure.hpp"
#include "raster/pixels.hpp"
#include "raster/profile.hpp"
#include "raster/sheet.hpp"

namespace jounce::JOUNCE_LANES {
namespace {

using namespace raster;

// The pixels [begin, end) of a row or column.
struct Span {
  int begin, end;

  // Keeps the whole numbers above the lesser of `a` and `b`, up to the greater.
  template <class Real>
  void narrow(Real a, Real b) {
    const auto above = [&](Real edge) {
      return static_cast<int>(least(most(edge + 1, static_cast<Real>(begin)), static_cast<Real>(end)));
    };
    *this = {above(least(a, b)), above(most(a, b))};
  }
};

// One coordinate of a sprite across a tile, in 1/65536 of a texel. Whole numbers let the cells of a large
// sprite share out the pixels exactly, with no seam.
struct Axis {
  std::int64_t start, per_column, per_row;
  double columns_per_unit, limit;

  Axis(double at_corner, double across, double down, std::int64_t first_texel, int texels)
      : start(fixed(at_corner) - first_texel * 65536),
        per_column(fixed(across)),
        per_row(fixed(down)),
        columns_per_unit(per_column == 0 ? 1e6 : 1.0 / static_cast<double>(per_column)),
        limit((texels - 1) * 65536.0) {}

  static std::int64_t fixed(double texels) {
    return static_cast<std::int64_t>(texels * 65536 + (texels < 0 ? -0.5 : 0.5));
  }

  // Keeps the columns at which 0 <= value < limit. The half keeps the quotients clear of whole numbers.
  void narrow(Span& span, std::int64_t at_first_column) const {
    const double to_zero = -0.5 - static_cast<double>(at_first_column);
    span.narrow(to_zero * columns_per_unit, (to_zero + limit) * columns_per_unit);
  }

  // The fractions of a texel that the pixels of one register lie beyond its first.
  Pixels ramp() const {
    std::uint16_t each[kPixels];
    for (int i = 0; i < kPixels; ++i) each[i] = static_cast<std::uint16_t>(per_column * i);
    return spread(each);
  }
};

Pixels fraction(std::int64_t value) { return repeat(gray(static_cast<std::uint16_t>(value))); }

template <bool additive, bool tinted, bool washed = false>
void paint_sprite(Tile& tile, const Sprite& sprite, Color tint_color) {
  const Texture& texture = *sprite.texture;
  const Axis across(sprite.u + tile.left * sprite.u_by_x + tile.top * sprite.u_by_y, sprite.u_by_x,
                    sprite.u_by_y, texture.left, texture.width);
  const Axis down(sprite.v + tile.left * sprite.v_by_x + tile.top * sprite.v_by_y, sprite.v_by_x,
                  sprite.v_by_y, texture.top, texture.height);
  const std::uint8_t* const texels = texture.texels;
  const std::ptrdiff_t stride = std::ptrdiff_t{texture.width} * 4;
  const std::int64_t du = across.per_column, dv = down.per_column;
  const Pixels tint = premultiplied(tint_color);
  const Pixels wash = repeat(sprite.wash);
  const Pixels ramp_u = across.ramp(), step_u = fraction(du * kPixels);
  const Pixels ramp_v = down.ramp(), step_v = fraction(dv * kPixels);
  static constexpr Pixel kKeep[8] = {~0ull, ~0ull, ~0ull, ~0ull};

  const int rows = least(sprite.bottom - tile.top, tile.height);
  for (int y = most(0, sprite.top - tile.top); y < rows; ++y) {
    std::int64_t u = across.start + y * across.per_row, v = down.start + y * down.per_row;
    Span span{0, tile.width};
    across.narrow(span, u);
    down.narrow(span, v);
    if (span.begin == span.end) continue;
    u += span.begin * du;
    v += span.begin * dv;
    Pixels weight_u = plus(fraction(u), ramp_u), weight_v = plus(fraction(v), ramp_v);
    const auto sample = [&](int count) {
      const std::uint8_t* at[kPixels];
      for (int i = 0; i < kPixels; ++i, u += du, v += dv) {
        at[i] = texels + (i < count ? (v >> 16) * stride + (u >> 16) * 4 : 0);
      }
      Pixels color = bilinear(gather(at, stride), weight_u, weight_v);
      weight_u = plus(weight_u, step_u);
      weight_v = plus(weight_v, step_v);
      if (washed) color = atop(wash, color);
      return tinted ? times(color, tint) : color;
    };
    Pixel* onto = tile.row(y) + span.begin;
    int left = span.end - span.begin;
    for (; left > kPixels; left -= kPixels, onto += kPixels) blend<additive>(onto, sample(kPixels));
    blend<additive>(onto, masked(sample(left), load(kKeep + 4 - left)));
  }
}

template <bool additive, int width>
void paint_stamp_rows(Pixel* onto, const std::uint16_t* weights, int rows, Pixels color) {
  for (; rows > 0; rows -= 2) {
    for (int row = 0; row < 2; ++row, onto += Tile::kStride, weights += width) {
      for (int x = 0; x < width; x += kPixels) blend<additive>(onto + x, times(spread(weights + x), color));
    }
  }
}

template <bool additive>
void paint_stamp(Tile& tile, Mark mark, const Stamp& stamp, const std::uint16_t* all_weights) {
  const std::uint16_t* weights = all_weights + stamp.start;
  Pixel* onto = tile.pixels + mark.pixel();
  const Pixels color = premultiplied(mark.color());
  if (stamp.width == 8) return paint_stamp_rows<additive, 8>(onto, weights, stamp.height, color);
  if (stamp.width == 4) return paint_stamp_rows<additive, 4>(onto, weights, stamp.height, color);
  if (stamp.width == 12) return paint_stamp_rows<additive, 12>(onto, weights, stamp.height, color);
  paint_stamp_rows<additive, kMaxStampSide>(onto, weights, stamp.height, color);
}

// Calls use(x, y, coverage) for runs of 8 pixels that hold all of the capsule within the tile.
template <class Use>
void cover(const Tile& tile, const Capsule& capsule, bool glows, const Use& use) {
  const float dx = capsule.along_x, dy = capsule.along_y, length_squared = dx * dx + dy * dy;
  const bool round = length_squared < 1e-6f;
  const Profile profile(capsule.radius, glows, round);
  const float margin = reach(capsule.radius, glows), per_length_squared = round ? 0 : 1 / length_squared;
  const float x0 = capsule.x - (static_cast<float>(tile.left) + 0.5f);
  const float y0 = capsule.y - (static_cast<float>(tile.top) + 0.5f);
  const bool slanted = dy * dy > 1e-2f;
  const float slope = slanted ? dx / dy : 0;
  const float half_run = slanted ? margin * std::sqrt(length_squared) / dy : 0;
  // A streak shorter than it is wide is a dot, which has no faint end.
  const float at_tail = capsule.fades ? margin * margin / (margin * margin + 4 * length_squared) : 1.0f;

  Span rows{0, tile.height}, columns{0, tile.width};
  rows.narrow(y0 + least(dy, 0.0f) - margin, y0 + most(dy, 0.0f) + margin);
  columns.narrow(x0 + least(dx, 0.0f) - margin, x0 + most(dx, 0.0f) + margin);
  for (int y = rows.begin; y < rows.end; ++y) {
    const float from_y = static_cast<float>(y) - y0;
    Span span = columns;
    if (slanted) span.narrow(x0 + from_y * slope - half_run, x0 + from_y * slope + half_run);
    for (int x = span.begin; x < span.end; x += kLanes) {
      const F8 from_x = F8::load(kOffsets) + (static_cast<float>(x) - x0);
      const F8 along = min(max((from_x * dx + from_y * dy) * per_length_squared, 0.0f), 1.0f);
      const F8 off_x = from_x - along * dx, off_y = from_y - along * dy;
      use(x, y, profile.coverage(off_x * off_x + off_y * off_y) * (along * (1 - at_tail) + at_tail));
    }
  }
}

template <bool additive>
void paint_run(Pixel* onto, F8 coverage, Pixels color) {
  std::uint16_t weights[kLanes];
  truncate(coverage * kFull, weights);
  for (int x = 0; x < kLanes; x += kPixels) blend<additive>(onto + x, times(spread(weights + x), color));
}

// Paints the capsules of one line as their union, and returns the last of their marks.
const Mark* paint_line(Tile& tile, const Mark* mark, const Marks& marks) {
  float coverage[kTileHeight][kTileWidth + kLanes];
  unsigned touched[kTileHeight] = {};  // A bit for each run of 8 pixels that has been set.
  const std::uint32_t line = marks.capsules[mark->index()].line;
  const Pixels color = premultiplied(mark->color());
  for (; mark != marks.end && marks.capsules[mark->index()].line == line; ++mark) {
    cover(tile, marks.capsules[mark->index()], false, [&](int x, int y, F8 more) {
      for (int run = x / kLanes; run <= (x + kLanes - 1) / kLanes; ++run) {
        if (!(touched[y] >> run & 1)) F8(0.0f).store(coverage[y] + run * kLanes);
        touched[y] |= 1u << run;
      }
      max(F8::load(coverage[y] + x), more).store(coverage[y] + x);
    });
  }
  for (int y = 0; y < tile.height; ++y) {
    for (int x = 0; touched[y] != 0; x += kLanes, touched[y] >>= 1) {
      if (touched[y] & 1) paint_run<false>(tile.row(y) + x, F8::load(coverage[y] + x), color);
    }
  }
  return mark - 1;
}

template <bool additive>
void paint_marks(Tile& tile, const Marks& marks) {
  const Stamp* const stamps = marks.stamps;
  const std::uint16_t* const weights = marks.weights;
  for (const Mark *mark = marks.begin, *end = marks.end; mark != end; ++mark) {
    if (mark->kind() == Mark::kStamp) {
      paint_stamp<additive>(tile, *mark, stamps[mark->stamp()], weights);
    } else if (mark->kind() == Mark::kSprite) {
      const Sprite& sprite = marks.sprites[mark->index()];
      const auto plain =
          mark->color() == 0xffffffff ? paint_sprite<additive, false> : paint_sprite<additive, true>;
      (sprite.wash == 0 ? plain : paint_sprite<additive, true, true>)(tile, sprite, mark->color());
    } else if (mark->kind() == Mark::kOther && mark->index() == Mark::kLiquid) {
      paint_liquid(tile, *marks.lattice);
    } else if (mark->kind() == Mark::kOther && mark->index() >= Mark::kFirstBand) {
      paint_band(tile, marks.bands[mark->index() - Mark::kFirstBand], marks, mark->color());
    } else if (mark->kind() == Mark::kOther) {
      paint_bent(tile, marks.bent[mark->index() - 1], marks.patches, mark->color());
    } else if (marks.capsules[mark->index()].line != 0) {
      mark = paint_line(tile, mark, marks);
    } else {
      const Pixels color = premultiplied(mark->color());
      cover(tile, marks.capsules[mark->index()], marks.glows,
            [&](int x, int y, F8 coverage) { paint_run<additive>(tile.row(y) + x, coverage, color); });
    }
  }
}

void paint(Tile& tile, const Marks& marks) {
  marks.additive ? paint_marks<true>(tile, marks) : paint_marks<false>(tile, marks);
}

void clear(Tile& tile, Color background) {
  const Pixels color = premultiplied(background);
  for (int y = 0; y < kTileHeight; ++y) {
    for (int x = 0; x < kTileWidth; x += kPixels) store(tile.row(y) + x, color);
  }
}

Pixel straight(Pixel pixel) {
  const Pixel alpha = pixel >> 48;
  if (alpha >= 0xfff0) return pixel;
  if (alpha <= 128) return 0;  // It rounds to nothing.
  const Pixel factor = 0xffff0000u / static_cast<std::uint32_t>(alpha);
  const auto channel = [&](int shift) {
    return least<Pixel>((pixel >> shift & 0xffff) * factor >> 16, 0xffff) << shift;
  };
  return channel(0) | channel(16) | channel(32) | alpha << 48;
}

void resolve(Tile& tile, const Image& image, bool opaque) {
  constexpr int kRun = 2 * kPixels;
  constexpr int kPixelsInLine = 16;
  constexpr int kRowsAhead = 4;  // A tile's rows are too short for a processor to foresee.
  const int width = tile.width, whole = width / kRun * kRun;
  const bool blue_first = image.blue_first;
  for (int y = 0; y < tile.height; ++y) {
    Pixel* row = tile.row(y);
    for (int x = 0; !opaque && x < width; ++x) row[x] = straight(row[x]);
    const auto narrowed = [&](int x) {
      const Pixels wide = blue_first ? shuffled<kSwapRedAndBlue>(load(row + x)) : load(row + x);
      return high_bytes(plus(minus(wide, high_bytes(wide)), repeat(gray(128))));  // ÷ 257
    };
    std::uint8_t* to = image.bytes + (tile.top + y) * image.stride + tile.left * 4;
    for (int x = 0; y + kRowsAhead < tile.height && x < width; x += kPixelsInLine)
      prefetch(to + kRowsAhead * image.stride + std::ptrdiff_t{x} * 4);
    for (int x = 0; x < whole; x += kRun) store_bytes(to + x * 4, narrowed(x), narrowed(x + kPixels));
    if (whole == width) continue;
    std::uint8_t rest[kRun * 4];
    store_bytes(rest, narrowed(whole), narrowed(whole + kPixels));
    std::memcpy(to + whole * 4, rest, static_cast<std::size_t>(width - whole) * 4);
  }
}

void dot_weights(float radius, bool glows, float x, float y, std::uint16_t* weights) {
  const F8 from_x = F8::load(kOffsets) + x;
  truncate(Profile(radius, glows, true).coverage(from_x * from_x + y * y) * kFull, weights);
}

}  // namespace

const PaintKernels& paint_kernels() {
  static constexpr PaintKernels kKernels{clear, paint, resolve, dot_weights};
  return kKernels;
}

}  // namespace jounce::JOUNCE_LANES
