#include "raster/stamps.hpp"

#include "base/lanes.hpp"

namespace jounce::JOUNCE_LANES {

using namespace raster;

// The loop has no branch, so compilers vectorise it.
void choose_stamps(const ParticleLayer& layer, int first, int count, const Grid& grid, int sizes,
                   Dots& dots) {
  constexpr int kPad = kMaxStampSide, kPhases = Stamps::kPhases;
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

  for (int i = 0; i < count; ++i) {
    const float x = positions[2 * i] * zoom + shift_x, y = positions[2 * i + 1] * zoom + shift_y;
    const float size = diameters[i] * sizes_per_unit + 0.5f;
    // Masks of all ones or all zeros.
    const int shows = -((diameters[i] > 0) & (colors[i] >> 24 != 0)), small = -(size < too_large);
    const int stamped = shows & small & -((x > 0) & (y > 0) & (x < width) & (y < height));
    const auto whole = [stamped](float value) {
      return static_cast<int>(std::bit_cast<float>(std::bit_cast<int>(value) & stamped));
    };
    const int stamp =
        (whole(size) * kPhases + (whole(y) & (kPhases - 1))) * kPhases + (whole(x) & (kPhases - 1));
    dots.stamp[i] = stamp | (~stamped & (Dots::kUnseen + (shows & ~small & (Dots::kLarge - Dots::kUnseen))));
    dots.x[i] = whole(x) / kPhases - kPad;
    dots.y[i] = whole(y) / kPhases - kPad;
  }
}

}  // namespace jounce::JOUNCE_LANES
