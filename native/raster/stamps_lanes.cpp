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
  int centre, phase;  // The pixel of that tile that holds its centre, and the place within it.
  int shows, spills;  // Masks: it touches the image, and the next tile too.

  // The dot's `middle` and the `margin` that it reaches are in phases, and the image's `length` in pixels.
  Extent(int middle, int margin, int length) : phase(middle & (kPhases - 1)) {
    constexpr int kShift = std::countr_zero(unsigned{kPhases});  // Unlike a division, it rounds down.
    const int first = most((middle - margin + kPhases / 2 - 1) >> kShift, 0);
    const int last = least((middle + margin - kPhases / 2) >> kShift, length - 1);
    tile = first / side;
    centre = (middle >> kShift) - tile * side;
    shows = -(first <= last);
    spills = -(last >= (tile + 1) * side);
  }
};

}  // namespace

// The loop has no branch, so compilers vectorise it.
void choose_stamps(const ParticleLayer& layer, int first, int count, const Grid& grid, int sizes,
                   Dots& dots) {
  constexpr int kPad = kMaxStampSide;
  const float* positions = layer.positions + std::ptrdiff_t{2} * first;
  const float* diameters = layer.sizes + first;
  const Color* colors = layer.colors + first;
  // In phases, from `kPad` pixels outside the image, so that all that shows is positive.
  const auto zoom = static_cast<float>(grid.view.zoom * kPhases);
  const auto shift_x = static_cast<float>((grid.view.x + kPad) * kPhases + 0.5);
  const auto shift_y = static_cast<float>((grid.view.y + kPad) * kPhases + 0.5);
  const auto width = static_cast<float>((grid.width + 2 * kPad) * kPhases);
  const auto height = static_cast<float>((grid.height + 2 * kPad) * kPhases);
  const auto sizes_per_unit = static_cast<float>(grid.view.zoom * Stamps::kSizesPerPixel);
  const auto too_large = static_cast<float>(sizes);
  const int pixels_across = grid.width, pixels_down = grid.height, columns = grid.columns();
  // A dot's reach grows evenly from that of one a pixel wide.
  const float least_margin = reach(0.5f, layer.glows) * kPhases;
  const float margin_per_size = (reach(1, layer.glows) * kPhases - least_margin) / Stamps::kSizesPerPixel;

  for (int i = 0; i < count; ++i) {
    const float x = positions[2 * i] * zoom + shift_x, y = positions[2 * i + 1] * zoom + shift_y;
    const float size = diameters[i] * sizes_per_unit + 0.5f;
    // Masks of all ones or all zeros.
    const int shows = -((diameters[i] > 0) & (colors[i] >> 24 != 0)), small = -(size < too_large);
    const int near = shows & small & -((x > 0) & (y > 0) & (x < width) & (y < height));
    const auto whole = [near](float value) {
      return static_cast<int>(std::bit_cast<float>(std::bit_cast<int>(value) & near));
    };
    const int margin = static_cast<int>(
        least_margin + static_cast<float>(most(whole(size) - Stamps::kSizesPerPixel, 0)) * margin_per_size);
    const Extent<kTileWidth> across(whole(x) - kPad * kPhases, margin, pixels_across);
    const Extent<kTileHeight> down(whole(y) - kPad * kPhases, margin, pixels_down);
    const auto stamp = static_cast<unsigned>((whole(size) * kPhases + down.phase) * kPhases + across.phase);
    dots.mark[i] = Mark::stamp_at(stamp, across.centre, down.centre, colors[i]);
    dots.tile[i] = down.tile * columns + across.tile;
    const int stamped = near & across.shows & down.shows;
    const int spill = (across.spills & Dots::kRight) | (down.spills & Dots::kBelow);
    dots.spill[i] =
        (stamped & spill) | (~stamped & (Dots::kUnseen + (shows & ~small & (Dots::kLarge - Dots::kUnseen))));
  }
}

}  // namespace jounce::JOUNCE_LANES
