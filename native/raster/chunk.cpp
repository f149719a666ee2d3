#include "raster/chunk.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>
#include <numeric>
#include <span>

#include "base/elementary.hpp"
#include "base/vector_path.hpp"
#include "raster/stamps.hpp"

namespace jounce::raster {
namespace {

// Texels a pixel. A sprite that is shrunk further is a speck, and one that is enlarged further a blur.
constexpr double kMaxShrink = 1024, kMinShrink = 1.0 / 1024;

constexpr int kTiers = kTileHeight / kMaxStampSide;  // So only the last has stamps that reach the next tile.
constexpr int kDenseMarks = 32;                      // For each tile.

// The part of the image that a box touches. It is empty if a side is not a number.
Box visible(const Grid& grid, double left, double top, double right, double bottom) {
  if (!(left < grid.width && top < grid.height && right > 0 && bottom > 0)) return {};
  return {static_cast<int>(std::max(left, 0.0)), static_cast<int>(std::max(top, 0.0)),
          static_cast<int>(std::min<double>(right + 1, grid.width)),
          static_cast<int>(std::min<double>(bottom + 1, grid.height))};
}

struct Point {
  double x, y;
};

// How the sprite is flattened on the image. It keeps the area.
struct Strain {
  double p, q;

  Point operator()(double x, double y) const {
    const double c = std::sqrt(1 + p * p + q * q);
    return {(c + p) * x + q * y, q * x + (c - p) * y};
  }
};

Pixel wash_of(const double* levels) {
  Pixel wash = 0;
  for (int i = 0; i < 4; ++i)
    wash |= (levels[i] > 0 ? static_cast<Pixel>(std::min(levels[i], 1.0) * 65535) : 0) << 16 * i;
  return wash;
}

}  // namespace

// A stable counting sort of marks into bins: one for each tier of each tile.
class Chunk::Sorter {
 public:
  const Grid grid;

  // It has room for the marks of most `items`, even if some lie across the edges of tiles.
  Sorter(const Grid& on, int tiers, int items) : grid(on), tiers_(tiers), columns_(on.columns()) {
    make_room(items + items / 2);
  }

  void add(Mark mark, int column, int row) {
    make_room(1);
    marks_[count_] = mark;
    bins_[count_++] = (row * columns_ + column) * tiers_;
  }

  // Adds the dots from `begin` on, and returns where it stopped: at `end`, or at one that is too large.
  int add(const Dots& dots, int begin, int end) {
    make_room(4 * (end - begin));
    const int down = columns_ * tiers_ - (tiers_ - 1);
    const int steps[] = {0, tiers_, down, down + tiers_};
    Mark* const marks = marks_.get();
    std::uint32_t* const bins = bins_.get();
    std::ptrdiff_t next = count_, i = begin;
    for (; i < end; ++i) {
      const Mark mark = dots.mark[i];
      const int bin = dots.bin[i], spill = dots.spill[i];
      const auto put = [&](int later, int towards) {
        marks[next + later] = mark.from_tile(towards);
        bins[next + later] = bin + steps[towards];
      };
      put(0, 0);
      if (spill <= Mark::kBelow) [[likely]] {
        // Too many cross one edge for a branch to be predicted, so a second mark is always written.
        put(1, spill);
        next += 1 + (spill != 0);
      } else if (spill == (Mark::kRight | Mark::kBelow)) {
        for (int towards = 1; towards <= spill; ++towards) put(towards, towards);
        next += 4;
      } else if (spill == Dots::kLarge) {
        break;
      }
    }
    count_ = next;
    return static_cast<int>(i);
  }

  // Adds mark_for(column, row) to each tile that the box touches.
  template <class MarkFor>
  void add(const Box& box, const MarkFor& mark_for) {
    for (int row = box.top / kTileHeight; row * kTileHeight < box.bottom; ++row) {
      for (int column = box.left / kTileWidth; column * kTileWidth < box.right; ++column) {
        add(mark_for(column, row), column, row);
      }
    }
  }

  // It can be done only once.
  void sort_into(std::vector<Mark>& sorted, std::vector<std::uint32_t>& starts) {
    const std::span places(bins_.get(), count_);
    starts.assign(static_cast<std::size_t>(grid.tiles()) * tiers_ + 2, 0);
    for (const std::uint32_t bin : places) ++starts[bin + 2];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    // One loop for both would take twice as long: each count would wait to learn where the last mark went.
    for (std::uint32_t& place : places) place = starts[place + 1]++;
    // Clearing brings the memory into the cache in order, which is quicker than waiting for each line below.
    sorted.assign(places.size(), Mark{});
    for (std::size_t i = 0; i < places.size(); ++i) sorted[places[i]] = marks_[i];
  }

 private:
  template <class T>
  void enlarge(std::unique_ptr<T[]>& items) const {
    std::unique_ptr<T[]> larger(new T[capacity_]);  // Unlike a vector, it is not cleared first.
    std::copy_n(items.get(), count_, larger.get());
    items = std::move(larger);
  }

  void make_room(int more) {
    if (capacity_ - count_ >= more) return;
    capacity_ = 2 * count_ + more;
    enlarge(marks_);
    enlarge(bins_);
  }

  const int tiers_, columns_;
  std::unique_ptr<Mark[]> marks_;
  std::unique_ptr<std::uint32_t[]> bins_;  // Of each mark.
  std::ptrdiff_t count_ = 0, capacity_ = 0;
};

void Chunk::fill(const Grid& grid, const Layer& layer, int begin, int end) {
  sprites_.clear();
  capsules_.clear();
  bent_.clear();
  patches_.clear();
  bands_.clear();
  glows_ = additive_ = false;
  const auto* particles = std::get_if<ParticleLayer>(&layer);
  const bool is_light = particles != nullptr && particles->additive && particles->tails == nullptr;
  tiers_ = is_light && (end - begin) / kDenseMarks >= grid.tiles() ? kTiers : 1;
  Sorter sorter(grid, tiers_, end - begin);
  std::visit([&](const auto& items) { place(sorter, items, begin, end); }, layer);
  sorter.sort_into(sorted_, starts_);
}

void Chunk::place(Sorter& sorter, const SpriteLayer& layer, int begin, int end) {
  additive_ = layer.additive;
  const View view = sorter.grid.view;
  for (int i = begin; i < end; ++i) {
    const double* pose = layer.poses + std::ptrdiff_t{4} * i;
    const double x = pose[0] * view.zoom + view.x, y = pose[1] * view.zoom + view.y;
    const double size = pose[3] * view.zoom, angle = pose[2] * (std::numbers::pi / 180);
    const auto [cos, sin] = elementary::cos_sin(angle);
    const double* guise = layer.guises != nullptr ? layer.guises + std::ptrdiff_t{6} * i : nullptr;
    const Strain strain = guise != nullptr ? Strain{guise[4], guise[5]} : Strain{};
    const Point along_u = strain(cos, sin), along_v = strain(-sin, cos);
    const Pixel wash = guise != nullptr ? wash_of(guise) : 0;
    Placement placement{x, along_u.x * size, along_v.x * size, y, along_u.y * size, along_v.y * size};

    const auto& look = layer.looks[layer.look_indices[i]];
    if (const auto* figure = std::get_if<const Figure*>(&look)) {
      std::size_t band = bands_.all().size();
      bands_.add(**figure, placement, wash, sorter.grid.width, sorter.grid.height);
      for (; band < bands_.all().size(); ++band) {
        const Mark mark(Mark::kOther, Mark::kFirstBand + band, layer.tints[i]);
        sorter.add(bands_.all()[band].box, [&](int, int) { return mark; });
      }
      continue;
    }

    const auto& texture = std::get<Texture>(look);
    const double shrink = texture.density / size;
    if (!(shrink > kMinShrink && shrink < kMaxShrink)) continue;
    if (!layer.bendings.empty() && layer.bendings[i].drape != nullptr) {
      placement.x -= 0.5;  // Patches have the centres of pixels on whole numbers.
      placement.y -= 0.5;
      Bent& bent = bent_.emplace_back(bend(*layer.bendings[i].drape, layer.bendings[i].bends, placement,
                                           texture, sorter.grid.width, sorter.grid.height, patches_));
      bent.wash = wash;
      sorter.add(bent.box, [&](int, int) { return Mark(Mark::kOther, bent_.size(), layer.tints[i]); });
      continue;
    }

    const double half_u = texture.width / (2 * shrink), half_v = texture.height / (2 * shrink);
    const double middle_u = (static_cast<double>(texture.left) - texture.origin_x) / shrink + half_u;
    const double middle_v = (static_cast<double>(texture.top) - texture.origin_y) / shrink + half_v;
    const double middle_x = x + middle_u * along_u.x + middle_v * along_v.x;
    const double middle_y = y + middle_u * along_u.y + middle_v * along_v.y;
    const double half_x = half_u * std::abs(along_u.x) + half_v * std::abs(along_v.x);
    const double half_y = half_u * std::abs(along_u.y) + half_v * std::abs(along_v.y);
    const Box box =
        visible(sorter.grid, middle_x - half_x, middle_y - half_y, middle_x + half_x, middle_y + half_y);
    if (box.right == 0) continue;

    sorter.add(box, [&](int, int) { return Mark(Mark::kSprite, sprites_.size(), layer.tints[i]); });
    const double from_x = (0.5 - x) * shrink, from_y = (0.5 - y) * shrink;
    sprites_.push_back({&texture, texture.origin_x - 0.5 + from_x * along_v.y - from_y * along_v.x,
                        along_v.y * shrink, -along_v.x * shrink,
                        texture.origin_y - 0.5 - from_x * along_u.y + from_y * along_u.x, -along_u.y * shrink,
                        along_u.x * shrink, wash, box.top, box.bottom});
  }
}

void Chunk::place(Sorter& sorter, const ParticleLayer& layer, int begin, int end) {
  glows_ = layer.glows;
  additive_ = layer.additive;
  const Stamps& table = Stamps::of(glows_);
  stamps_ = table.stamps.data();
  weights_ = table.weights.data();
  const View view = sorter.grid.view;

  for (int first = begin; first < end; first += Dots::kCount) {
    const int count = std::min(Dots::kCount, end - first);
    Dots dots;
    JOUNCE_KERNEL(choose_stamps)(layer, first, count, sorter.grid, tiers_, table, dots);
    for (int i = sorter.add(dots, 0, count); i < count; i = sorter.add(dots, i + 1, count)) {
      const std::ptrdiff_t item = first + i;
      const float *head = layer.positions + 2 * item, *tail = layer.tails ? layer.tails + 2 * item : head;
      place_capsule(sorter, tail[0] * view.zoom + view.x, tail[1] * view.zoom + view.y,
                    head[0] * view.zoom + view.x, head[1] * view.zoom + view.y,
                    {0, 0, 0, 0, static_cast<float>(layer.sizes[item] * view.zoom / 2), true, 0},
                    layer.colors[item]);
    }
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

void Chunk::place(Sorter& sorter, const LiquidLayer& layer, int, int) {
  sheet_.fill(sorter.grid, layer);
  for (int tile = 0, columns = sorter.grid.columns(); tile < sorter.grid.tiles(); ++tile) {
    const int column = tile % columns, row = tile / columns;
    if (sheet_.touches(column, row)) sorter.add(Mark(Mark::kOther, Mark::kLiquid, 0), column, row);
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

  sorter.add(box, [&](int, int) { return Mark(Mark::kCapsule, capsules_.size(), color); });
  shape.x = static_cast<float>(x0), shape.along_x = static_cast<float>(x1 - x0);
  shape.y = static_cast<float>(y0), shape.along_y = static_cast<float>(y1 - y0);
  capsules_.push_back(shape);
}

}  // namespace jounce::raster
