#include "raster/stamps.hpp"

#include "raster/pixels.hpp"

namespace jounce::JOUNCE_LANES {

using namespace raster;

namespace {

constexpr int kPhases = Stamps::kPhases;

// Where a dot lies along one axis, among tiles that are `side` pixels long.
template <int side>
struct Extent {
  int tile;           // The first that it touches.
  int start, phase;   // The pixel of that tile at which its stamp begins, and its place within that.
  int shows, spills;  // Masks: it touches the image, and the next tile too.

  // The dot's `middle` is in phases from half a pixel before the image, and the rest is in pixels.
  Extent(int middle, int half, int length) : phase(middle & (kPhases - 1)) {
    constexpr int kShift = std::countr_zero(unsigned{kPhases});  // Unlike a division, it rounds down.
    const int corner = middle >> kShift;
    const int first = most(corner - half, 0), end = least(corner + half, length);
    tile = first / side;
    start = corner - half - tile * side;
    shows = -(first < end);
    spills = -(end > (tile + 1) * side);
  }
};

}  // namespace

// The loop has no branch, so compilers vectorise it.
void choose_stamps(const ParticleLayer& layer, int first, int count, const Grid& grid, int tiers,
                   const Stamps& table, Dots& dots) {
  constexpr int kPad = kMaxStampSide;
  const float* positions = layer.positions + std::ptrdiff_t{2} * first;
  const float* diameters = layer.sizes + first;
  const Color* colors = layer.colors + first;
  // In phases, from `kPad` pixels outside the image, so that all that shows is positive.
  const auto zoom = static_cast<float>(grid.view.zoom * kPhases);
  const auto shift_x = static_cast<float>((grid.view.x + kPad + 0.5) * kPhases + 0.5);
  const auto shift_y = static_cast<float>((grid.view.y + kPad + 0.5) * kPhases + 0.5);
  const auto width = static_cast<float>((grid.width + 2 * kPad) * kPhases);
  const auto height = static_cast<float>((grid.height + 2 * kPad) * kPhases);
  const auto sizes_per_unit = static_cast<float>(grid.view.zoom * Stamps::kSizesPerPixel);
  const auto too_large = static_cast<float>(layer.tails ? 0 : table.sizes);
  const int pixels_across = grid.width, pixels_down = grid.height, bins_in_row = grid.columns() * tiers;
  const Stamps::Growth growth = table.growth;

  for (int i = 0; i < count; ++i) {
    const float x = positions[2 * i] * zoom + shift_x, y = positions[2 * i + 1] * zoom + shift_y;
    const float size = diameters[i] * sizes_per_unit + 0.5f;
    // Masks of all ones or all zeros.
    const int shows = -((diameters[i] > 0) & (colors[i] >> 24 != 0)), small = -(size < too_large);
    const int near = shows & small & -((x > 0) & (y > 0) & (x < width) & (y < height));
    const auto whole = [near](float value) {
      return static_cast<int>(std::bit_cast<float>(std::bit_cast<int>(value) & near));
    };
    const int half = growth.half_side(whole(size));
    const Extent<kTileWidth> across(whole(x) - kPad * kPhases, half, pixels_across);
    const Extent<kTileHeight> down(whole(y) - kPad * kPhases, half, pixels_down);
    const auto stamp = static_cast<unsigned>((whole(size) * kPhases + down.phase) * kPhases + across.phase);
    dots.mark[i] = Mark::stamp_at(stamp, across.start, down.start, colors[i]);
    dots.bin[i] = across.tile * tiers + down.tile * bins_in_row + most(down.start, 0) * tiers / kTileHeight;
    const int stamped = near & across.shows & down.shows;
    const int spill = (across.spills & Mark::kRight) | (down.spills & Mark::kBelow);
    dots.spill[i] =
        (stamped & spill) | (~stamped & (Dots::kUnseen + (shows & ~small & (Dots::kLarge - Dots::kUnseen))));
  }
}

}  // namespace jounce::JOUNCE_LANES
