#include "raster/chunk.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "raster/stamps.hpp"

namespace jounce::raster {
namespace {

// Texels a pixel. A sprite that is shrunk further is a speck, and one that is enlarged further a blur.
constexpr double kMaxShrink = 1024, kMinShrink = 1.0 / 1024;

// The pixels [left, right) × [top, bottom).
struct Box {
  int left, top, right, bottom;
};

// The part of the image that a box touches. It is empty if a side is not a number.
Box visible(const Grid& grid, double left, double top, double right, double bottom) {
  if (!(left < grid.width && top < grid.height && right > 0 && bottom > 0)) return {};
  return {static_cast<int>(std::max(left, 0.0)), static_cast<int>(std::max(top, 0.0)),
          static_cast<int>(std::min<double>(right + 1, grid.width)),
          static_cast<int>(std::min<double>(bottom + 1, grid.height))};
}

}  // namespace

// A stable counting sort of marks by tile.
class Chunk::Sorter {
 public:
  const Grid grid;

  Sorter(const Grid& on, std::vector<std::uint32_t>& starts) : grid(on), columns_(on.columns()) {
    starts.assign(static_cast<std::size_t>(grid.tiles()) + 2, 0);
    starts_ = starts.data();
  }

  void add(const Mark& mark, const Box& box) {
    const unsigned first = static_cast<unsigned>(box.left) / kTileWidth;
    const unsigned last = static_cast<unsigned>(box.right - 1) / kTileWidth;
    for (int row = box.top / kTileHeight; row * kTileHeight < box.bottom; ++row) {
      for (unsigned tile = row * columns_ + first; tile <= row * columns_ + last; ++tile) {
        entries_.push_back({mark, tile});
        ++starts_[tile + 2];
      }
    }
  }

  void sort_into(std::vector<Mark>& sorted) {
    for (int tile = 0, tiles = grid.tiles(); tile < tiles; ++tile) starts_[tile + 2] += starts_[tile + 1];
    sorted.resize(entries_.size());
    for (const Entry& entry : entries_) sorted[starts_[entry.tile + 1]++] = entry.mark;
  }

 private:
  struct Entry {
    Mark mark;
    std::uint32_t tile;
  };

  const unsigned columns_;
  std::uint32_t* starts_;
  std::vector<Entry> entries_;
};

void Chunk::fill(const Grid& grid, const Layer& layer, int begin, int end) {
  sprites_.clear();
  capsules_.clear();
  glows_ = additive_ = false;
  Sorter sorter(grid, starts_);
  std::visit([&](const auto& items) { place(sorter, items, begin, end); }, layer);
  sorter.sort_into(sorted_);
}

void Chunk::place(Sorter& sorter, const SpriteLayer& layer, int begin, int end) {
  additive_ = layer.additive;
  const View view = sorter.grid.view;
  for (int i = begin; i < end; ++i) {
    const Texture& texture = layer.textures[layer.texture_indices[i]];
    const double* pose = layer.poses + std::ptrdiff_t{4} * i;
    const double x = pose[0] * view.zoom + view.x, y = pose[1] * view.zoom + view.y;
    const double shrink = texture.density / (pose[3] * view.zoom), angle = pose[2] * (std::numbers::pi / 180);
    if (!(shrink > kMinShrink && shrink < kMaxShrink)) continue;
    const double cos = std::cos(angle), sin = std::sin(angle);

    const double half_u = texture.width / (2 * shrink), half_v = texture.height / (2 * shrink);
    const double middle_u = (static_cast<double>(texture.left) - texture.origin_x) / shrink + half_u;
    const double middle_v = (static_cast<double>(texture.top) - texture.origin_y) / shrink + half_v;
    const double middle_x = x + middle_u * cos - middle_v * sin,
                 middle_y = y + middle_u * sin + middle_v * cos;
    const double half_x = half_u * std::abs(cos) + half_v * std::abs(sin);
    const double half_y = half_u * std::abs(sin) + half_v * std::abs(cos);
    const Box box =
        visible(sorter.grid, middle_x - half_x, middle_y - half_y, middle_x + half_x, middle_y + half_y);
    if (box.right == 0) continue;

    sorter.add({layer.tints[i], static_cast<std::uint32_t>(sprites_.size()), 0, 0, 0, 0, Mark::kSprite}, box);
    const double from_x = (0.5 - x) * shrink, from_y = (0.5 - y) * shrink;
    sprites_.push_back({&texture, texture.origin_x - 0.5 + from_x * cos + from_y * sin,
                        texture.origin_y - 0.5 - from_x * sin + from_y * cos, cos * shrink, sin * shrink,
                        box.top, box.bottom});
  }
}

void Chunk::place(Sorter& sorter, const ParticleLayer& layer, int begin, int end) {
  glows_ = layer.glows;
  additive_ = layer.additive;
  const Stamps& table = Stamps::of(glows_);
  weights_ = table.weights.data();
  const View view = sorter.grid.view;
  const int width = sorter.grid.width, height = sorter.grid.height;
  const double sizes = layer.tails ? 0 : table.sizes;
  for (std::ptrdiff_t i = begin; i < end; ++i) {
    const Color color = layer.colors[i];
    const double x = layer.positions[2 * i] * view.zoom + view.x;
    const double y = layer.positions[2 * i + 1] * view.zoom + view.y;
    const double diameter = layer.sizes[i] * view.zoom, size = diameter * Stamps::kSizesPerPixel + 0.5;
    if (color >> 24 == 0 || !(diameter > 0)) continue;
    if (size >= sizes) {
      const float* tail = (layer.tails ? layer.tails : layer.positions) + 2 * i;
      place_capsule(sorter, tail[0] * view.zoom + view.x, tail[1] * view.zoom + view.y, x, y,
                    {0, 0, 0, 0, static_cast<float>(diameter / 2), true, 0}, color);
      continue;
    }
    constexpr int kPad = kMaxStampSide, kPhases = Stamps::kPhases;
    if (!(x > -kPad && y > -kPad && x < width + kPad && y < height + kPad)) continue;
    const auto fine_x = static_cast<unsigned>(static_cast<int>((x + kPad) * kPhases + 0.5));
    const auto fine_y = static_cast<unsigned>(static_cast<int>((y + kPad) * kPhases + 0.5));
    const Stamp& stamp =
        table.stamps[(static_cast<int>(size) * kPhases + fine_y % kPhases) * kPhases + fine_x % kPhases];
    const int left = static_cast<int>(fine_x / kPhases) - kPad + stamp.left;
    const int top = static_cast<int>(fine_y / kPhases) - kPad + stamp.top;
    const Box box{std::max(left, 0), std::max(top, 0), std::min(left + stamp.width, width),
                  std::min(top + stamp.height, height)};
    if (box.left >= box.right || box.top >= box.bottom) continue;
    sorter.add({color, stamp.start, static_cast<std::int16_t>(left), static_cast<std::int16_t>(top),
                stamp.width, stamp.height, Mark::kStamp},
               box);
  }
}

void Chunk::place(Sorter& sorter, const LineLayer& layer, int begin, int end) {
  const View view = sorter.grid.view;
  for (int i = begin; i < end; ++i) {
    const Polyline& line = layer.lines[i];
    const Capsule shape{
        0, 0, 0, 0, static_cast<float>(line.width * view.zoom / 2), false, static_cast<std::uint32_t>(i) + 1};
    const std::ptrdiff_t gap = line.dotted || line.count == 1 ? 0 : 1;
    for (std::ptrdiff_t point = gap; point < line.count; ++point) {
      const double *from = line.points + 2 * (point - gap), *to = line.points + 2 * point;
      place_capsule(sorter, from[0] * view.zoom + view.x, from[1] * view.zoom + view.y,
                    to[0] * view.zoom + view.x, to[1] * view.zoom + view.y, shape, line.color);
    }
  }
}

void Chunk::place_capsule(Sorter& sorter, double x0, double y0, double x1, double y1, Capsule shape,
                          Color color) {
  constexpr double kFar = 1e15;  // In px. Its square still fits a float.
  const double margin = reach(shape.radius, glows_), dx = x1 - x0, dy = y1 - y0;
  if (!(shape.radius > 0 && std::abs(x0) + std::abs(y0) + std::abs(dx) + std::abs(dy) + margin < kFar))
    return;

  // Floats lose whole pixels over a line that reaches far outside, so it is cut down first (Liang-Barsky).
  double first = 0, last = 1;
  const auto cut = [&](double start, double change, double size) {
    if (shape.fades || std::abs(change) < size) return;
    const double a = (-margin - start) / change, b = (size + margin - start) / change;
    first = std::max(first, std::min(a, b));
    last = std::min(last, std::max(a, b));
  };
  cut(x0, dx, sorter.grid.width);
  cut(y0, dy, sorter.grid.height);
  x1 = x0 + last * dx, y1 = y0 + last * dy;
  x0 += first * dx, y0 += first * dy;
  const Box box = visible(sorter.grid, std::min(x0, x1) - margin, std::min(y0, y1) - margin,
                          std::max(x0, x1) + margin, std::max(y0, y1) + margin);
  if (first > last || box.right == 0) return;

  sorter.add({color, static_cast<std::uint32_t>(capsules_.size()), 0, 0, 0, 0, Mark::kCapsule}, box);
  shape.x = static_cast<float>(x0), shape.along_x = static_cast<float>(x1 - x0);
  shape.y = static_cast<float>(y0), shape.along_y = static_cast<float>(y1 - y0);
  capsules_.push_back(shape);
}

}  // namespace jounce::raster
