#include "physics/untangle.hpp"

#include <array>

#include "base/vector_path.hpp"

namespace jounce::physics {
namespace {

constexpr int kDirections = 12;
constexpr int kStepsPerChoice = 20;

// In a's coordinates. Each direction advances by the depth there, which cannot pass the way out.
Vec shortest_way_out(const Shape& a, const Shape& b, const Sweep& sweep, Vec first, float depth,
                     float clear) {
  std::array<float, kDirections> distances;
  distances.fill(depth);
  while (true) {
    float& distance = *std::min_element(distances.begin(), distances.end());
    const Vec way = rotate(
        narrow(turn_of_degrees(360.0 / kDirections * static_cast<double>(&distance - distances.data()))),
        first);
    Manifold there(0);
    JOUNCE_KERNEL(collide)(a, b, {sweep.offset + way * distance, sweep.turn, {}, 0}, there);
    if (there.depth <= clear) return way;
    distance += max(there.depth, 0.2f * distance);
  }
}

}  // namespace

void untangle(const Shape& a, const Shape& b, const Sweep& sweep, Vec turn_a, Pair& pair,
              Manifold& manifold) {
  const float clear = 0.25f * min(a.margin, b.margin);
  const float too_deep = pair.tangled != 0 ? clear
                         : pair.placed     ? min(4 * clear, 0.5f * min(a.thickness, b.thickness))
                                           : 0.45f * (a.thickness + b.thickness);
  // A disc cannot lock, so its own contacts free it unless its centre is buried.
  if (manifold.depth <= max(too_deep, b.reach == 0 ? b.radius : clear) || a.is_wall() ||
      a.pieces.size() + b.pieces.size() == 2) {
    pair.tangled = 0;
    return;
  }
  if (pair.tangled <= 1) {
    const Vec first = pair.tangled != 0 ? unrotate(turn_a, pair.escape) : direction(sweep.offset);
    pair.escape = rotate(turn_a, shortest_way_out(a, b, sweep, first, manifold.depth, clear));
    pair.tangled = kStepsPerChoice + 1;
  }
  --pair.tangled;
  // The point pretends to overlap by about as much as the pair should part in one step.
  const float overlap = std::clamp(0.1f * b.radius, 0.75f, 3.0f);
  const Vec normal = unrotate(turn_a, pair.escape);
  manifold.count = 1;
  manifold.points[0] = {
      {{}, {}, pair.escape, 0, 0, 0, dot(normal, sweep.offset) + overlap}, sweep.offset, normal, -overlap, 0};
}

}  // namespace jounce::physics
