#include "raster/sheet.hpp"

#include "raster/pixels.hpp"

namespace jounce::JOUNCE_LANES {
namespace {

using namespace raster;

// The shine lies where the density is between kSurface and this. Any higher, and the inside is mottled.
constexpr float kInside = 0.8f;
constexpr float kLightX = 1.1f, kLightY = 2.2f;  // Its direction, over the slope of a plain edge.
constexpr float kGloss = 0.7f;                   // How far the highlight goes towards white.
constexpr float kShade = 0.2f;                   // How much darker the very edge is.

// Where a column or row of pixels lies among the nodes.
struct Place {
  int node;    // The second of its four.
  float past;  // How far beyond that one.

  // What is outside the lattice lands in its empty border.
  static Place of(int pixel, double first, double cell, int count) {
    const double at = (pixel + 0.5 - first) / cell;
    if (!(at > 1 && at < count - 3)) return {at > 1 ? count - 3 : 1, 0};
    return {static_cast<int>(at), static_cast<float>(at - static_cast<int>(at))};
  }
};

// The cubic B-spline through four nodes, and its slope.
struct Spline {
  F8 weights[4], slopes[4];

  Spline() = default;
  explicit Spline(F8 t) {
    const F8 s = 1.0f - t;
    weights[0] = s * s * s * (1.0f / 6);
    weights[1] = t * t * (0.5f * t - 1.0f) + 2.0f / 3;
    weights[2] = s * s * (0.5f * s - 1.0f) + 2.0f / 3;
    weights[3] = t * t * t * (1.0f / 6);
    slopes[0] = s * s * -0.5f;
    slopes[1] = t * (1.5f * t - 2.0f);
    slopes[2] = s * (2.0f - 1.5f * s);
    slopes[3] = t * t * 0.5f;
  }
};

F8 dot(const F8 (&a)[4], const F8 (&b)[4]) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]; }

F8 unit(F8 value) { return min(max(value, 0.0f), 1.0f); }

// Eight columns of pixels, and the four rows of nodes round one row of them, interpolated along x.
class Strip {
 public:
  F8 densities[4], slopes[4];
  Pixel colors[4][kLanes];

  Strip(const Lattice& lattice, int left) : lattice_(lattice) {
    float pasts[kLanes];
    for (int i = 0; i < kLanes; ++i) {
      const Place place = Place::of(left + i, lattice.left, lattice.cell, lattice.columns);
      nodes_[i] = place.node;
      pasts[i] = place.past;
    }
    across_ = Spline(F8::load(pasts));
    truncate(F8::load(pasts) * kFull, shares_);
  }

  // Goes down until the second of its rows is this one. Row r is at r % 4.
  void reach(int row) {
    if (next_ < row - 1) next_ = row - 1;
    for (; next_ <= row + 2; ++next_) read(next_);
  }

 private:
  void read(int row) {
    const std::ptrdiff_t start = std::ptrdiff_t{row} * lattice_.columns;
    float near[4][kLanes];
    Pixel before[kLanes], after[kLanes];
    for (int i = 0; i < kLanes; ++i) {
      const std::ptrdiff_t node = start + nodes_[i];
      for (int tap = 0; tap < 4; ++tap) near[tap][i] = lattice_.densities[node + tap - 1];
      before[i] = lattice_.colors[node];
      after[i] = lattice_.colors[node + 1];
    }
    const F8 taps[4] = {F8::load(near[0]), F8::load(near[1]), F8::load(near[2]), F8::load(near[3])};
    densities[row % 4] = dot(taps, across_.weights);
    slopes[row % 4] = dot(taps, across_.slopes);
    for (int x = 0; x < kLanes; x += kPixels)
      store(colors[row % 4] + x, mix(load(before + x), load(after + x), spread(shares_ + x)));
  }

  const Lattice& lattice_;
  int nodes_[kLanes], next_ = 0;
  std::uint16_t shares_[kLanes];
  Spline across_;
};

// What the edge does to eight pixels.
struct Edge {
  std::uint16_t coverage[kLanes], rim[kLanes], highlight[kLanes];

  Edge(F8 density, F8 slope_x, F8 slope_y, float cell) {
    const F8 slope = sqrt(slope_x * slope_x + slope_y * slope_y) + 1e-3f;
    const F8 depth = unit((density - kSurface) * (1 / (kInside - kSurface)));
    const F8 facing = unit(slope_x * kLightX + slope_y * kLightY);
    const F8 band = 4.0f * depth * (1.0f - depth) * facing;
    const F8 strength = unit((cell - 1) / 2) * kFull;  // A shine that is thinner than a pixel would flicker.
    truncate(unit((density - kSurface) * cell / slope + 0.5f) * kFull, coverage);
    truncate((1.0f - depth) * (1.0f - depth) * strength, rim);
    truncate(band * band * kGloss * strength, highlight);
  }

  // The rim is a second, darker coat, so that clear liquid has an outline too.
  Pixels finish(Pixels color, int x) const {
    constexpr Pixel kDarker = static_cast<Pixel>(kShade * kFull) * 0x0000'0001'0001'0001;
    const Pixels white = repeat(gray(0xffff)), alpha = shuffled<kAllAlpha>(color), coat = spread(rim + x);
    color = plus(color, times(times(color, coat), minus(white, alpha)));
    color = minus(color, times(times(color, coat), repeat(kDarker)));
    color = plus(color, times(minus(white, color), times(spread(highlight + x), plus_clamped(alpha, alpha))));
    return times(color, spread(coverage + x));
  }
};

}  // namespace

void paint_liquid(Tile& tile, const Lattice& lattice) {
  struct Row {
    int node;
    std::uint16_t share;
    Spline down;  // In the order in which a strip holds its rows.
  } rows[kTileHeight];
  for (int y = 0; y < tile.height; ++y) {
    const auto [node, past] = Place::of(tile.top + y, lattice.top, lattice.cell, lattice.rows);
    const Spline down(past);
    rows[y].node = node;
    rows[y].share = static_cast<std::uint16_t>(past * kFull);
    for (int tap = 0; tap < 4; ++tap) {
      rows[y].down.weights[(node + tap - 1) % 4] = down.weights[tap];
      rows[y].down.slopes[(node + tap - 1) % 4] = down.slopes[tap];
    }
  }
  const auto cell = static_cast<float>(lattice.cell);
  for (int left = 0; left < tile.width; left += kLanes) {
    Strip strip(lattice, tile.left + left);
    for (int y = 0; y < tile.height; ++y) {
      const auto& [node, share, down] = rows[y];
      strip.reach(node);
      const F8 density = dot(strip.densities, down.weights);
      if (bits(density > kSurface / 4) == 0) continue;
      const Pixel *above = strip.colors[node % 4], *below = strip.colors[(node + 1) % 4];
      const Pixels lower = repeat(gray(share));
      Pixel* onto = tile.row(y) + left;
      if (bits(density < kInside) == 0) {
        for (int x = 0; x < kLanes; x += kPixels)
          blend<false>(onto + x, mix(load(above + x), load(below + x), lower));
        continue;
      }
      const Edge edge(density, dot(strip.slopes, down.weights), dot(strip.densities, down.slopes), cell);
      for (int x = 0; x < kLanes; x += kPixels)
        blend<false>(onto + x, edge.finish(mix(load(above + x), load(below + x), lower), x));
    }
  }
}

}  // namespace jounce::JOUNCE_LANES
