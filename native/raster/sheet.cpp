#include "raster/sheet.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace jounce::raster {
namespace {

constexpr double kLeastCell = 1.5;      // In pixels. Finer nodes would cost more than the pixels do.
constexpr double kMostNodes = 1 << 22;  // Over the whole image, which bounds the memory of a huge one.

// Light comes in wherever the density is below kClosed, fully below kOpen, and sinks through the liquid.
constexpr float kOpen = 0.15f, kClosed = 0.65f;
constexpr float kKept = 0.9f, kLost = 0.015f;  // From row to row. It is spent within the field's apron.
constexpr float kPaleness = 0.2f;              // How far full light takes a colour towards white.

}  // namespace

void Sheet::fill(const Grid& grid, const LiquidLayer& layer) {
  const auto [zoom, x, y] = grid.view;
  const double least = std::max(kLeastCell, std::sqrt(grid.width / kMostNodes * grid.height));
  field_.fill(layer.liquids, {-x / zoom, -y / zoom, (grid.width - x) / zoom, (grid.height - y) / zoom},
              least / zoom);
  light();
  lattice_ = {field_.densities.data(), colors_.data(),         field_.columns,       field_.rows,
              field_.cell * zoom,      field_.left * zoom + x, field_.top * zoom + y};
}

bool Sheet::touches(int column, int row) const {
  const auto node = [&](int pixel, double first, int beyond, int count) {
    const double place = (pixel - first) / lattice_.cell + beyond;
    return place > 0 ? static_cast<int>(std::min<double>(place, count)) : 0;
  };
  const int left = node(column * kTileWidth, lattice_.left, -1, field_.columns);
  const int right = node((column + 1) * kTileWidth, lattice_.left, 3, field_.columns);
  const int bottom = node((row + 1) * kTileHeight, lattice_.top, 3, field_.rows);
  for (std::ptrdiff_t y = node(row * kTileHeight, lattice_.top, -1, field_.rows); y < bottom; ++y) {
    const float* densities = lattice_.densities + y * field_.columns;
    if (std::any_of(densities + left, densities + right, [](float density) { return density > 0; }))
      return true;
  }
  return false;
}

void Sheet::light() {
  colors_.assign(field_.colors.size(), 0);
  std::vector<float> above(field_.columns, 1), lights = above;
  for (std::ptrdiff_t row = 0; row < field_.rows; ++row, above.swap(lights)) {
    for (int column = 1; column < field_.columns - 1; ++column) {
      const std::ptrdiff_t node = row * field_.columns + column;
      lights[column] = 1;
      if (field_.densities[node] == 0) continue;
      const float entering = std::clamp((kClosed - field_.densities[node]) / (kClosed - kOpen), 0.0f, 1.0f);
      const float sinking = (above[column - 1] + 2 * above[column] + above[column + 1]) * (kKept / 4) - kLost;
      lights[column] = std::max(entering, sinking);
      const Field::Channels& color = field_.colors[node];
      for (int i = 0; i < 4; ++i) {
        const float level = color[i] + (color[3] - color[i]) * (kPaleness * lights[column]);
        colors_[node] |= static_cast<Pixel>(static_cast<int>(std::min(level, 1.0f) * 65535)) << 16 * i;
      }
    }
  }
}

}  // namespace jounce::raster
