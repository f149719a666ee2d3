#include "raster/levelling.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

namespace jounce::raster {
namespace {

constexpr float kDeep = 0.75f;   // No edge is near nodes that are all denser.
constexpr float kFilled = 0.9f;  // The density that a thin spot gets.
// The mean density of the 5 × 5 nodes round a spot from which it is filled at all, and fully.
constexpr float kExposed = 0.58f, kEnclosed = 0.72f;
constexpr int kSteps = 3;        // To each side of a node.
constexpr float kFaint = 0.05f;  // A sum of squared slopes that is only noise.
// How well the edges along a node's way must agree with its own to be blurred at all, and fully.
constexpr float kCrooked = 0.6f, kStraight = 0.85f;

// A density, and the structure tensor round it: the cosine and sine of twice the slope's angle, which are
// the smaller the more the slopes there disagree.
struct Node {
  float density, cosine, sine;
};

Node mix(const Node& a, const Node& b, float share) {
  return {a.density + (b.density - a.density) * share, a.cosine + (b.cosine - a.cosine) * share,
          a.sine + (b.sine - a.sine) * share};
}

void fill_thin_spots(std::span<float> densities, std::ptrdiff_t columns) {
  std::vector<std::pair<float*, float>> spots;
  for (float& density : densities) {
    if (density == 0 || density >= kFilled) continue;
    float sum = 0;
    for (std::ptrdiff_t y = -2; y <= 2; ++y) {
      const float* row = &density + y * columns;
      sum += row[-2] + row[-1] + row[0] + row[1] + row[2];
    }
    const float filled = kFilled * std::min((sum / 25 - kExposed) / (kEnclosed - kExposed), 1.0f);
    if (filled > density) spots.emplace_back(&density, filled);
  }
  for (const auto& [spot, filled] : spots) *spot = filled;
}

Node survey(const float* at, std::ptrdiff_t columns) {
  float cosine = 0, sine = 0, total = kFaint;
  for (const float* row : {at - columns, at, at + columns}) {
    for (const float* near : {row - 1, row, row + 1}) {
      const float x = near[1] - near[-1], y = near[columns] - near[-columns];
      cosine += x * x - y * y;
      sine += 2 * x * y;
      total += x * x + y * y;
    }
  }
  return {*at, cosine / total, sine / total};
}

// The mean density along the edge through a node, as far as that is straight.
float blurred(std::span<const Node> nodes, std::ptrdiff_t index, std::ptrdiff_t columns, float stride) {
  const Node own = nodes[index];
  const float agreement = std::sqrt(own.cosine * own.cosine + own.sine * own.sine);
  if (agreement <= kCrooked) return own.density;
  const float cosine = own.cosine / agreement, sine = own.sine / agreement;
  const float along_x = std::sqrt(std::max(1 - cosine, 0.0f) / 2) * (sine > 0 ? -stride : stride);
  const float along_y = std::sqrt(std::max(1 + cosine, 0.0f) / 2) * stride;
  const auto sample = [&](float steps) {
    const float x = steps * along_x, y = steps * along_y, left = std::floor(x), top = std::floor(y);
    // The border ends every way before it can leave by a side.
    const std::ptrdiff_t at = index + static_cast<int>(top) * columns + static_cast<int>(left);
    if (at < 0 || at + columns + 1 >= std::ssize(nodes)) return Node{};
    return mix(mix(nodes[at], nodes[at + 1], x - left),
               mix(nodes[at + columns], nodes[at + columns + 1], x - left), y - top);
  };
  float least = std::min(agreement, kStraight), sum = own.density, weights = 1;
  for (float step = 1; step <= kSteps; ++step) {
    const Node ahead = sample(step), behind = sample(-step);
    least = std::min(
        {least, ahead.cosine * cosine + ahead.sine * sine, behind.cosine * cosine + behind.sine * sine});
    if (least <= kCrooked) break;
    const float weight = (least - kCrooked) / (kStraight - kCrooked) * (1 - step / (kSteps + 1));
    sum += weight * (ahead.density + behind.density);
    weights += 2 * weight;
  }
  return sum / weights;
}

}  // namespace

void level(std::span<float> densities, int columns) {
  fill_thin_spots(densities, columns);
  std::vector<Node> nodes(densities.size());
  std::vector<std::ptrdiff_t> edge;
  for (std::ptrdiff_t index = 0; index < std::ssize(densities); ++index) {
    const float* at = &densities[index];
    if (*at == 0) continue;
    nodes[index].density = *at;
    if (std::min({at[-1], at[1], at[-columns], at[columns]}) < kDeep) edge.push_back(index);
  }
  for (const float stride : {1.0f, 2.0f}) {
    for (const std::ptrdiff_t index : edge) nodes[index] = survey(&densities[index], columns);
    for (const std::ptrdiff_t index : edge) densities[index] = blurred(nodes, index, columns, stride);
  }
}

}  // namespace jounce::raster
