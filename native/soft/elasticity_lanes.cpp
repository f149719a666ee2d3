#include "base/transpose.hpp"
#include "soft/elasticity.hpp"

namespace jounce::JOUNCE_LANES {
namespace {

using namespace soft;
using Vec8 = physics::Vector<F8>;
using Arms = std::array<Vec8, kElementNodes - 1>;  // From an element's first node to the others.

// Below this |a| an element is about to be mirrored, and has no axes of its own to speak of.
constexpr float kLeastTurning = 0.3f;

F8 lanes_of(const Eight& values) { return F8::load(values.lane); }

Arms arms_of(const Batch& batch, const Vec* places) {
  const auto place = [&](int node) {
    const auto columns = gather([&](int lane) { return &places[batch.nodes[node][lane]].x; });
    return Vec8{columns[0], columns[1]};
  };
  const Vec8 first = place(0);
  Arms arms;
  for (int i = 1; i < kElementNodes; ++i) arms[i - 1] = place(i) - first;
  return arms;
}

struct Strain {
  Vec8 turn, b;  // a is turn × size.
  F8 size;
  F8 inverse_even;  // Of the size at which the area would be kept.
};

Strain strain_at(const Batch::Point& point, const Arms& arms, float scale) {
  Vec8 across = arms[0] * lanes_of(point.slope_x[0]), down = arms[0] * lanes_of(point.slope_y[0]);
  for (int i = 1; i < kElementNodes - 1; ++i) {
    across += arms[i] * lanes_of(point.slope_x[i]);
    down += arms[i] * lanes_of(point.slope_y[i]);
  }
  const F8 half = 0.5f / scale;
  const Vec8 a = Vec8{across.x + down.y, across.y - down.x} * half + Vec8{kTinyLength, 0.0f};
  const Vec8 b = Vec8{across.x - down.y, across.y + down.x} * half;
  const F8 size = sqrt(dot(a, a) + kTiny);
  return {a * (F8(1.0f) / size), b, size, F8(1.0f) / sqrt(dot(b, b) + 1.0f)};
}

}  // namespace

JOUNCE_FLATTEN void add_forces(const Straining& straining, Vec* forces) {
  for (std::size_t index = 0; index < straining.batches.size(); ++index) {
    const Batch& batch = straining.batches[index];
    const F8 bulk = lanes_of(straining.moduli[index].bulk), shear = lanes_of(straining.moduli[index].shear);
    const Arms arms = arms_of(batch, straining.places);
    std::array<Vec8, kElementNodes> pulls;
    pulls.fill({0.0f, 0.0f});
    for (int at = 0; at < kGaussPoints; ++at) {
      const Batch::Point& point = batch.points[at];
      Memory::Point& memory = straining.memories[index].points[at];
      const auto [turn, b, size, inverse_even] = strain_at(point, arms, straining.scale);

      const F8 swelling = size * inverse_even - 1.0f;
      const F8 tension =
          bulk * inverse_even * (swelling + (swelling - lanes_of(memory.swelling)) * kForesight);
      swelling.store(memory.swelling.lane);
      const Vec8 own = unrotate(turn, b);
      const Vec8 lag =
          (own - Vec8{lanes_of(memory.shear_x), lanes_of(memory.shear_y)}) * F8(1 - straining.relaxing);
      (own.x - lag.x).store(memory.shear_x.lane);
      (own.y - lag.y).store(memory.shear_y.lane);
      const Vec8 viscous = rotate(turn, lag) * (shear * kViscousStiffness);

      // A quarter of the energy's derivatives by a and by b. Their torques cancel.
      const Vec8 by_a = turn * tension - perp(turn) * (cross(b, viscous) / max(size, kLeastTurning));
      const Vec8 by_b = b * (shear - tension * size * inverse_even * inverse_even) + viscous;
      const F8 weight = lanes_of(point.area) * 2.0f;
      const Vec8 across = (by_a + by_b) * weight, down = perp(by_a - by_b) * weight;
      for (int i = 1; i < kElementNodes; ++i)
        pulls[i] -= across * lanes_of(point.slope_x[i - 1]) + down * lanes_of(point.slope_y[i - 1]);
    }
    for (int i = 1; i < kElementNodes; ++i) pulls[0] -= pulls[i];
    for (int i = 0; i < kElementNodes; i += 2) {
      std::array<std::array<Vec, 2>, kLanes> rows;
      scatter([&](int lane) { return &rows[lane][0].x; },
              {pulls[i].x, pulls[i].y, pulls[i + 1].x, pulls[i + 1].y});
      for (int lane = 0; lane < kLanes; ++lane) {
        forces[batch.nodes[i][lane]] += rows[lane][0];
        forces[batch.nodes[i + 1][lane]] += rows[lane][1];
      }
    }
  }
}

double stored_energy(const Straining& straining) {
  double energy = 0;
  for (std::size_t index = 0; index < straining.batches.size(); ++index) {
    const Batch& batch = straining.batches[index];
    const Arms arms = arms_of(batch, straining.places);
    for (int at = 0; at < kGaussPoints; ++at) {
      const Memory::Point& memory = straining.memories[index].points[at];
      const auto [turn, b, size, inverse_even] = strain_at(batch.points[at], arms, straining.scale);
      const Vec8 lag = unrotate(turn, b) - Vec8{lanes_of(memory.shear_x), lanes_of(memory.shear_y)};
      const F8 swelling = size * inverse_even - 1.0f;
      const F8 density =
          lanes_of(straining.moduli[index].bulk) * swelling * swelling +
          lanes_of(straining.moduli[index].shear) * (dot(b, b) + dot(lag, lag) * kViscousStiffness);
      Eight parts{};
      (density * lanes_of(batch.points[at].area) * 2.0f).store(parts.lane);
      for (const float part : parts.lane) energy += part;
    }
  }
  return energy;
}

}  // namespace jounce::JOUNCE_LANES
