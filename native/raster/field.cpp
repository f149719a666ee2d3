#include "raster/field.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>

#include "raster/levelling.hpp"

namespace jounce::raster {
namespace {

constexpr double kApron = 24;       // In cells. No drop changes the picture from farther away.
constexpr double kFarthest = 1e12;  // In cells. Much beyond it, doubles no longer tell nodes apart.
constexpr double kMostCells = 4;    // Across a drop, where sizes are mixed. Its cost is the square of this.
constexpr int kMostTaps = 24;       // The nodes that such a drop reaches along an axis.
constexpr int kBorder = 4;          // In nodes: as far as levelling and the spline read.
// The density that a drop in the open is raised to. It gives a lone one about its own area.
constexpr float kBead = 0.48f;
constexpr float kRounding = 0.6f;     // The most that a bead's extra weight is spread wider.
constexpr float kFlattening = 0.65f;  // The share of such a widening by which its peak is lower.

// The weights of the four nodes round a place that is `t` past the second.
std::array<float, 4> spline_weights(float t) {
  const float s = 1 - t;
  return {s * s * s * (1.0f / 6), t * t * (0.5f * t - 1) + 2.0f / 3, s * s * (0.5f * s - 1) + 2.0f / 3,
          t * t * t * (1.0f / 6)};
}

// The nodes that a drop reaches along one axis, with weights that add up to 1.
struct Taps {
  int first, count = 4;
  float weights[kMostTaps];

  Taps(float place, float spread) {
    if (spread == 1) {
      first = static_cast<int>(place) - 1;
      std::ranges::copy(spline_weights(place - static_cast<float>(first + 1)), weights);
      return;
    }
    first = static_cast<int>(place - 2 * spread) + 1;
    count = static_cast<int>(place + 2 * spread) + 1 - first;
    float sum = 0;
    for (int i = 0; i < count; ++i) {
      const float away = std::min(std::abs(static_cast<float>(first + i) - place) / spread, 2.0f);
      sum += weights[i] = away < 1 ? spline_weights(away)[1] : spline_weights(away - 1)[0];
    }
    for (int i = 0; i < count; ++i) weights[i] /= sum;
  }
};

// A drop, in cells from the first node.
struct Splat {
  float x, y, spread_x, spread_y, area;
  Color color;

  // Calls use(node, share) for each node that it reaches.
  template <class Use>
  void visit(int columns, const Use& use) const {
    const Taps across(x, spread_x), down(y, spread_y);
    for (int row = 0; row < down.count; ++row) {
      const std::ptrdiff_t start = std::ptrdiff_t{down.first + row} * columns + across.first;
      for (int i = 0; i < across.count; ++i) use(start + i, down.weights[row] * across.weights[i]);
    }
  }
};

// How much wider than the spline a drop is spread, so that all sizes are blurred in proportion.
float spread_of(double cells) { return cells > 1 ? static_cast<float>(std::sqrt(2 * cells * cells - 1)) : 1; }

// Calls use(x, y, size, color), in cells, for each drop that bears on the window.
template <class Use>
void visit_near(std::span<const Drops> liquids, const Bounds& window, double cell, const Use& use) {
  const double per_cell = 1 / cell;
  const auto widened = [&](double side, double by) {
    return std::clamp(side * per_cell + by, -kFarthest, kFarthest);
  };
  const Bounds near{widened(window.left, -kApron), widened(window.top, -kApron),
                    widened(window.right, kApron), widened(window.bottom, kApron)};
  for (const Drops& drops : liquids) {
    const double size = drops.size / cell;
    for (std::ptrdiff_t i = 0; i < drops.count; ++i) {
      const double x = drops.positions[2 * i] * per_cell, y = drops.positions[2 * i + 1] * per_cell;
      if (x > near.left && x < near.right && y > near.top && y < near.bottom)
        use(x, y, size, drops.colors[i]);
    }
  }
}

// Gives the field its nodes, and returns the drops among them.
std::vector<Splat> lay_out(Field& field, std::span<const Drops> liquids, const Bounds& window) {
  Bounds box{kFarthest, kFarthest, -kFarthest, -kFarthest};
  double largest = 0;
  std::size_t count = 0;
  visit_near(liquids, window, field.cell, [&](double x, double y, double size, Color) {
    box = {std::min(box.left, x), std::min(box.top, y), std::max(box.right, x), std::max(box.bottom, y)};
    largest = std::max(largest, size);
    ++count;
  });
  field.columns = field.rows = 0;
  if (count == 0) return {};
  const double margin = std::ceil(2 * spread_of(largest)) + kBorder;
  const double left = std::floor(box.left) - margin, top = std::floor(box.top) - margin;
  field.left = left * field.cell;
  field.top = top * field.cell;
  field.columns = static_cast<int>(box.right - left + margin) + 2;
  field.rows = static_cast<int>(box.bottom - top + margin) + 2;

  std::vector<Splat> splats;
  splats.reserve(count);
  visit_near(liquids, window, field.cell, [&](double x, double y, double size, Color color) {
    splats.push_back({static_cast<float>(x - left), static_cast<float>(y - top), spread_of(size),
                      spread_of(size), static_cast<float>(size * size), color});
  });
  return splats;
}

void deposit(Field& field, std::span<const Splat> splats) {
  const std::size_t nodes = static_cast<std::size_t>(field.columns) * field.rows;
  field.densities.assign(nodes, 0);
  field.colors.assign(nodes, {});
  for (const Splat& splat : splats) {
    const auto level = [&](int shift) { return static_cast<float>(splat.color >> shift & 255) / 255; };
    const float alpha = level(24) * splat.area;
    const Field::Channels color{level(0) * alpha, level(8) * alpha, level(16) * alpha, alpha};
    splat.visit(field.columns, [&](std::ptrdiff_t node, float share) {
      field.densities[node] += share * splat.area;
      for (int i = 0; i < 4; ++i) field.colors[node][i] += share * color[i];
    });
  }
  for (std::size_t node = 0; node < nodes; ++node) {
    if (field.densities[node] == 0) continue;
    for (float& channel : field.colors[node]) channel /= field.densities[node];
  }
}

// A drop on a node comes out sharper than one between two. This spread evens that out, so a bead is round.
float rounding_spread(float place, float spread) {
  return std::max(spread, 1 + kRounding * std::abs(1 - 2 * (place - std::floor(place))));
}

// A blur that hides the drops of a pool would also hide spray and thin streams, so those weigh more.
void raise_beads(Field& field, std::span<const Splat> splats) {
  std::vector<Splat> extras;
  for (const Splat& splat : splats) {
    const auto before = static_cast<std::ptrdiff_t>(splat.y) * field.columns + static_cast<int>(splat.x);
    const float *above = &field.densities[before], *below = above + field.columns;
    if (std::min({above[0], above[1], below[0], below[1]}) > kBead) continue;
    float density = 0;
    splat.visit(field.columns,
                [&](std::ptrdiff_t node, float share) { density += share * field.densities[node]; });
    if (!(density > 0 && density < kBead)) continue;
    Splat& extra = extras.emplace_back(splat);
    extra.area = splat.area / density * (kBead - density);
    extra.spread_x = rounding_spread(splat.x, splat.spread_x);
    extra.spread_y = rounding_spread(splat.y, splat.spread_y);
    for (const float widening : {extra.spread_x / splat.spread_x, extra.spread_y / splat.spread_y})
      extra.area *= 1 + kFlattening * (widening - 1);
  }
  for (const Splat& extra : extras) {
    extra.visit(field.columns,
                [&](std::ptrdiff_t node, float share) { field.densities[node] += share * extra.area; });
  }
}

}  // namespace

void Field::fill(std::span<const Drops> liquids, const Bounds& window, double least_cell) {
  double smallest = std::numeric_limits<double>::max(), largest = 0;
  for (const Drops& drops : liquids) {
    smallest = std::min(smallest, drops.size);
    largest = std::max(largest, drops.size);
  }
  cell = std::max({smallest, largest / kMostCells, least_cell});
  const std::vector<Splat> splats = lay_out(*this, liquids, window);
  deposit(*this, splats);
  raise_beads(*this, splats);
  level(densities, columns);
}

}  // namespace jounce::raster
