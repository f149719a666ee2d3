#include "raster/figure.hpp"

#include <algorithm>
#include <cmath>

namespace jounce::raster {
namespace {

int floor_within(double value, int limit) { return static_cast<int>(std::clamp<double>(value, 0, limit)); }

// The same texels, found from the image's pixels instead of the art's points.
Shade placed(Shade shade, const Placement& at) {
  const double area = at.x_by_a * at.y_by_b - at.x_by_b * at.y_by_a;
  for (Slope* slope : {&shade.u, &shade.v}) {
    const double by_x = (slope->by_x * at.y_by_b - slope->by_y * at.y_by_a) / area;
    const double by_y = (slope->by_y * at.x_by_a - slope->by_x * at.x_by_b) / area;
    *slope = {slope->at_origin - at.x * by_x - at.y * by_y, by_x, by_y};
  }
  return shade;
}

}  // namespace

void Bands::clear() {
  bands_.clear();
  strips_.clear();
  edges_.clear();
  rows_.clear();
}

void Bands::add(const Figure& figure, const Placement& placement, Pixel wash, int width, int height) {
  rows_.resize((height + kTileHeight - 1) / kTileHeight);
  for (const Area& area : figure.areas) add(area, placement, width, height);
  int top = 0;
  for (Row& row : rows_) {
    if (!row.strips.empty()) {
      Band band{strips_.size(), strips_.size() + row.strips.size(), wash, {width, top, 0, top + 1}};
      for (const Strip& strip : row.strips) {
        band.box.left = std::min(band.box.left, strip.left);
        band.box.right = std::max(band.box.right, strip.right);
        strips_.push_back(strip);
      }
      bands_.push_back(band);
      row.strips.clear();
    }
    top += kTileHeight;
  }
}

void Bands::add(const Area& area, const Placement& at, int width, int height) {
  for (const Edge& own : area.edges) {
    const Edge edge{
        at.x + own.x0 * at.x_by_a + own.y0 * at.x_by_b, at.y + own.x0 * at.y_by_a + own.y0 * at.y_by_b,
        at.x + own.x1 * at.x_by_a + own.y1 * at.x_by_b, at.y + own.x1 * at.y_by_a + own.y1 * at.y_by_b};
    const auto [top, bottom] = std::minmax(edge.y0, edge.y1);
    if (!(top < height && bottom > 0 && std::isfinite(edge.x0 + edge.y0 + edge.x1 + edge.y1))) continue;
    const int last = floor_within(bottom, height - 1) / kTileHeight;
    for (int row = floor_within(top, height) / kTileHeight; row <= last; ++row)
      rows_[row].edges.push_back(edge);
  }
  Ink ink = area.ink;
  if (ink.shade.texels != nullptr) ink.shade = placed(ink.shade, at);
  for (Row& row : rows_) {
    Strip strip{edges_.size(), edges_.size() + row.edges.size(), width, 0, ink};
    for (const Edge& edge : row.edges) {
      strip.left = std::min(strip.left, floor_within(std::min(edge.x0, edge.x1), width));
      strip.right = std::max(strip.right, floor_within(std::max(edge.x0, edge.x1) + 1, width));
    }
    if (strip.left < strip.right) {
      edges_.insert(edges_.end(), row.edges.begin(), row.edges.end());
      row.strips.push_back(strip);
    }
    row.edges.clear();
  }
}

}  // namespace jounce::raster
