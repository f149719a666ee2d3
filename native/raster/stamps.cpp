#include "raster/stamps.hpp"

#include <algorithm>

#include "base/vector_path.hpp"
#include "raster/paint.hpp"

namespace jounce::raster {
namespace {

constexpr int kCentre = kMaxStampSide / 2, kSide = 3 * 8;
constexpr std::uint16_t kInvisible = 96;  // Under half of an 8-bit level; a rim this faint is trimmed.

void add_stamp(Stamps& table, float radius, bool glows, float x, float y) {
  std::uint16_t weights[kSide][kSide] = {};
  int left = kSide, top = kSide, right = 0, bottom = 0;
  for (int row = 0; row < kMaxStampSide; ++row) {
    for (int column = 0; column < kMaxStampSide; ++column) {
      if (column % 8 == 0) {
        JOUNCE_KERNEL(paint_kernels)().dot_weights(
            radius, glows, static_cast<float>(column - kCentre) + 0.5f - x,
            static_cast<float>(row - kCentre) + 0.5f - y, weights[row] + column);
      }
      if (weights[row][column] <= kInvisible) continue;
      left = std::min(left, column), right = std::max(right, column + 1);
      top = std::min(top, row), bottom = row + 1;
    }
  }
  if (right == 0) left = top = kCentre, right = bottom = kCentre + 1;
  const int width = (right - left + 3) / 4 * 4;
  table.stamps.push_back({static_cast<std::uint32_t>(table.weights.size()), static_cast<std::uint8_t>(width),
                          static_cast<std::uint8_t>(bottom - top), static_cast<std::int8_t>(left - kCentre),
                          static_cast<std::int8_t>(top - kCentre)});
  for (int row = top; row < bottom; ++row) {
    table.weights.insert(table.weights.end(), weights[row] + left, weights[row] + left + width);
  }
}

Stamps make_stamps(bool glows) {
  Stamps table;
  for (;; ++table.sizes) {
    const float radius = 0.5f * static_cast<float>(table.sizes) / Stamps::kSizesPerPixel;
    if (reach(radius, glows) > kCentre - 0.5f) return table;
    for (int down = 0; down < Stamps::kPhases; ++down) {
      for (int across = 0; across < Stamps::kPhases; ++across) {
        add_stamp(table, radius, glows, static_cast<float>(across) / Stamps::kPhases,
                  static_cast<float>(down) / Stamps::kPhases);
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
