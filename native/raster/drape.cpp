#include "raster/drape.hpp"

#include <algorithm>
#include <cmath>

namespace jounce::raster {
namespace {

constexpr float kFlatness = 0.5f;  // In texels: how far the flat triangles may stray from a patch.
constexpr float kFar = 1e7f;       // In pixels. Beyond it, a float cannot tell one from the next.

// A point's bend, and how that changes along the art's axes.
struct Knot {
  double x, x_by_a, x_by_b;
  double y, y_by_a, y_by_b;
};

std::vector<Knot> knots_of(const Drape& drape, const float* bends) {
  std::vector<Knot> knots(drape.points.size());
  for (std::ptrdiff_t node = 0; node < drape.nodes; ++node) {
    knots[node].x = bends[2 * node];
    knots[node].y = bends[2 * node + 1];
  }
  for (const Drape::Slope& slope : drape.slopes) {
    Knot& knot = knots[slope.node];
    const double x = knots[slope.other].x, y = knots[slope.other].y;
    knot.x_by_a += x * slope.by_x;
    knot.x_by_b += x * slope.by_y;
    knot.y_by_a += y * slope.by_x;
    knot.y_by_b += y * slope.by_y;
  }
  for (const auto [point, node, share] : drape.ties) {
    const double a = drape.points[point][0] - drape.points[node][0];
    const double b = drape.points[point][1] - drape.points[node][1];
    const Knot from = knots[node];
    Knot& knot = knots[point];
    knot.x += share * (from.x + a * from.x_by_a + b * from.x_by_b);
    knot.y += share * (from.y + a * from.y_by_a + b * from.y_by_b);
    knot.x_by_a += share * from.x_by_a;
    knot.x_by_b += share * from.x_by_b;
    knot.y_by_a += share * from.y_by_a;
    knot.y_by_b += share * from.y_by_b;
  }
  return knots;
}

Patch patch_of(const Drape& drape, const std::array<std::int32_t, 3>& triangle,
               const std::vector<Knot>& knots, const Placement& on, const Texture& texture) {
  Patch patch;
  for (int corner = 0; corner < 3; ++corner) {
    const auto [a, b] = drape.points[triangle[corner]];
    const Knot& knot = knots[triangle[corner]];
    const auto control = [&, a = a, b = b](int towards) {
      const std::array<double, 2>& other = drape.points[triangle[(corner + towards) % 3]];
      const double da = (other[0] - a) * (1.0 / 3), db = (other[1] - b) * (1.0 / 3);
      const double x = a + da + knot.x + da * knot.x_by_a + db * knot.x_by_b;
      const double y = b + db + knot.y + da * knot.y_by_a + db * knot.y_by_b;
      return Spot{static_cast<float>(on.x + x * on.x_by_a + y * on.x_by_b),
                  static_cast<float>(on.y + x * on.y_by_a + y * on.y_by_b)};
    };
    const Spot texel{
        static_cast<float>(a * texture.density + texture.origin_x - 0.5 - static_cast<double>(texture.left)),
        static_cast<float>(b * texture.density + texture.origin_y - 0.5 - static_cast<double>(texture.top))};
    patch.corners[corner] = {control(0), control(1), control(2), texel};
  }
  return patch;
}

// The same in both directions. A cubic strays from n chords by at most 3/4 of its second difference, over n².
int divisions_of(const Patch::Corner& from, const Patch::Corner& to, float tolerance) {
  const auto squared_bow = [](Spot end, Spot own, Spot other) {
    const float x = end.x - 2 * own.x + other.x, y = end.y - 2 * own.y + other.y;
    return x * x + y * y;
  };
  const float bow =
      std::max(squared_bow(from.place, from.ahead, to.behind), squared_bow(to.place, to.behind, from.ahead));
  const float wanted = std::sqrt(0.75f * std::sqrt(bow) / tolerance);
  return wanted < Patch::kMaxDivisions ? static_cast<int>(wanted) + 1 : Patch::kMaxDivisions;
}

// The pixels that it may touch, of those in an image of this size.
Box reach_of(const Patch& patch, int width, int height) {
  Spot low{kFar, kFar}, high{-kFar, -kFar}, middle{0, 0};
  const auto include = [&](Spot spot) {
    low = {std::min(low.x, spot.x), std::min(low.y, spot.y)};
    high = {std::max(high.x, spot.x), std::max(high.y, spot.y)};
  };
  for (const Patch::Corner& corner : patch.corners) {
    for (const Spot spot : {corner.place, corner.ahead, corner.behind}) include(spot);
    middle.x += (corner.ahead.x + corner.behind.x) / 4 - corner.place.x / 6;
    middle.y += (corner.ahead.y + corner.behind.y) / 4 - corner.place.y / 6;
  }
  include(middle);  // The tenth control point. It is not a number if any other is not.
  if (!(std::abs(middle.x) + std::abs(middle.y) + (high.x - low.x) + (high.y - low.y) < kFar)) return {};
  return {std::max(static_cast<int>(low.x), 0), std::max(static_cast<int>(low.y), 0),
          std::min(static_cast<int>(high.x + 2), width), std::min(static_cast<int>(high.y + 2), height)};
}

}  // namespace

Bent bend(const Drape& drape, const float* bends, const Placement& placement, const Texture& texture,
          int width, int height, std::vector<Patch>& patches) {
  const std::vector<Knot> knots = knots_of(drape, bends);
  const std::size_t first = patches.size();
  Box box{width, height, 0, 0};
  const double area = placement.x_by_a * placement.y_by_b - placement.x_by_b * placement.y_by_a;
  const auto shrink = static_cast<float>(texture.density / std::sqrt(std::abs(area)));
  for (const std::array<std::int32_t, 3>& triangle : drape.triangles) {
    Patch patch = patch_of(drape, triangle, knots, placement, texture);
    const Box own = patch.box = reach_of(patch, width, height);
    if (own.left >= own.right || own.top >= own.bottom) continue;
    box = {std::min(box.left, own.left), std::min(box.top, own.top), std::max(box.right, own.right),
           std::max(box.bottom, own.bottom)};
    for (int side = 0; side < 3; ++side)
      patch.divisions[side] =
          divisions_of(patch.corners[side], patch.corners[(side + 1) % 3], kFlatness / shrink);
    patches.push_back(patch);
  }
  return {&texture, 0, first, patches.size(), box, shrink, drape.is_loose};
}

}  // namespace jounce::raster
