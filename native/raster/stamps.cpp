#include "raster/stamps.hpp"

#include <algorithm>

#include "base/vector_path.hpp"
#include "raster/paint.hpp"

namespace jounce::raster {
namespace {

// The dot's centre is (x, y) from the middle of the stamp.
void add_stamp(Stamps& table, float radius, bool glows, int half, float x, float y) {
  const int width = (2 * half + 3) / 4 * 4;
  table.stamps.push_back({static_cast<std::uint32_t>(table.weights.size()), static_cast<std::uint16_t>(width),
                          static_cast<std::uint16_t>(2 * half)});
  for (int row = -half; row < half; ++row) {
    std::uint16_t weights[kMaxStampSide] = {};
    for (int column = 0; column < 2 * half; column += 8) {
      JOUNCE_KERNEL(paint_kernels)().dot_weights(radius, glows, static_cast<float>(column - half) + 0.5f - x,
                                                 static_cast<float>(row) + 0.5f - y, weights + column);
    }
    // The tile that lies beyond the square gets no mark.
    std::fill(weights + 2 * half, weights + width, 0);
    table.weights.insert(table.weights.end(), weights, weights + width);
  }
}

Stamps make_stamps(bool glows) {
  constexpr int kPhases = Stamps::kPhases;
  const float share = glows ? 0.91f : 1;  // The rim of a halo is under half of an 8-bit level.
  const float least = share * reach(0.5f, glows);
  Stamps table;
  table.growth = {least + 0.999f, (share * reach(1, glows) - least) / Stamps::kSizesPerPixel};
  for (;; ++table.sizes) {
    const int half = table.growth.half_side(table.sizes);
    if (2 * half > kMaxStampSide) return table;
    const float radius = 0.5f * static_cast<float>(table.sizes) / Stamps::kSizesPerPixel;
    for (int down = -kPhases / 2; down < kPhases / 2; ++down) {
      for (int across = -kPhases / 2; across < kPhases / 2; ++across) {
        add_stamp(table, radius, glows, half, static_cast<float>(across) / kPhases,
                  static_cast<float>(down) / kPhases);
      }
    }
  }
}

}  // namespace

const Stamps& Stamps::of(bool glows) {
  if (glows) {
    static const Stamps glowing = make_stamps(true);
    return glowing;
  }
  static const Stamps solid = make_stamps(false);
  return solid;
}

}  // namespace jounce::raster
