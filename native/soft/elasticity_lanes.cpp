#include "base/transpose.hpp"
#include "soft/elasticity.hpp"

namespace jounce::JOUNCE_LANES {
namespace {

using namespace soft;
using Vec8 = physics::Vector<F8>;
using Arms = std::array<Vec8, kElementNodes - 1>;  // From an element's first node to the others.

// Below this |a| an element is about to be mirrored, and has no axes of its own to speak of.
constexpr float kLeastTurning = 0.3f;

// An element whose gradient varies by more than this is about to fold between its points, and could stay so.
// The excess is resisted with this share of the bulk modulus.
constexpr float kFreeUnevenness = 0.3f, kEvening = 0.3f;

// Stretched by more than two fifths, where √(1 + |b|²) is the first, it hardens as rubber does, towards this
// share of the bulk modulus. Or a pile would press loose jelly as flat as paper.
constexpr float kFreeStretch = 1.06f, kHardening = 0.6f;
// A pull acts on |a| + |b|, so a strip would grow wider if only |b| were held back. Beyond this, which is
// about 2.4 times its length, |a| is held back alike.
constexpr float kFreeSize = 1.45f;

constexpr float kMostSwelling = 0.5f;  // Only absurd forces give more, and the stiffness must stay bounded.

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

// A deformation's gradient, or an energy's derivatives by it.
struct Gradient {
  Vec8 a, b;
};

Gradient gradient_at(const Batch::Point& point, const Arms& arms, F8 half_scale) {
  Vec8 across = arms[0] * lanes_of(point.slope_x[0]), down = arms[0] * lanes_of(point.slope_y[0]);
  for (int i = 1; i < kElementNodes - 1; ++i) {
    across += arms[i] * lanes_of(point.slope_x[i]);
    down += arms[i] * lanes_of(point.slope_y[i]);
  }
  return {Vec8{across.x + down.y, across.y - down.x} * half_scale,
          Vec8{across.x - down.y, across.y + down.x} * half_scale};
}

struct Deformation {
  std::array<Gradient, kGaussPoints> at;
  std::array<Gradient, kGaussPoints> apart;  // From their mean.
  F8 squared_unevenness = kTiny;             // The sum of the squares of that.

  Deformation(const Batch& batch, const Straining& straining) {
    const Arms arms = arms_of(batch, straining.places);
    for (int i = 0; i < kGaussPoints; ++i) at[i] = gradient_at(batch.points[i], arms, 0.5f / straining.scale);
    const Gradient mean{(at[0].a + at[1].a + at[2].a) * F8(1.0f / 3),
                        (at[0].b + at[1].b + at[2].b) * F8(1.0f / 3)};
    for (int i = 0; i < kGaussPoints; ++i) {
      apart[i] = {at[i].a - mean.a, at[i].b - mean.b};
      squared_unevenness += dot(apart[i].a, apart[i].a) + dot(apart[i].b, apart[i].b);
    }
  }
};

struct Strain {
  F8 size, inverse_size, inverse_even;  // |a|, and the inverse of that at which the area would be kept.
  Vec8 turn;                            // a is turn × size.
  F8 swelling;
  Vec8 lag;  // The strain of the viscous branch, in the material's own axes.

  Strain(const Gradient& gradient, const Memory::Point& memory)
      : size(sqrt(dot(gradient.a, gradient.a) + kTiny)),
        inverse_size(F8(1.0f) / size),
        inverse_even(F8(1.0f) / sqrt(dot(gradient.b, gradient.b) + 1.0f)),
        turn(gradient.a * inverse_size),
        swelling(size * inverse_even - 1.0f),
        lag(unrotate(turn, gradient.b) - Vec8{lanes_of(memory.shear_x), lanes_of(memory.shear_y)}) {}
};

// A quarter of the derivatives of the energy, for each area that the moduli are multiplied by. Their torques
// cancel.
Gradient stress_of(const Gradient& gradient, const Strain& strain, Memory::Point& memory, F8 bulk, F8 shear,
                   float relaxing) {
  const auto& [size, inverse_size, inverse_even, turn, swelling, lag] = strain;
  const F8 tension = bulk * inverse_even * (swelling + (swelling - lanes_of(memory.swelling)) * kForesight);
  swelling.store(memory.swelling.lane);
  (lanes_of(memory.shear_x) + lag.x * relaxing).store(memory.shear_x.lane);
  (lanes_of(memory.shear_y) + lag.y * relaxing).store(memory.shear_y.lane);
  const Vec8 viscous = rotate(turn, lag) * (shear * (kViscousStiffness * (1 - relaxing)));
  const F8 hardening = bulk * kHardening * max(F8(1.0f) - inverse_even * kFreeStretch, 0.0f);
  const F8 restraint = (bulk * kHardening + shear) * max(size - kFreeSize, 0.0f);
  return {turn * (tension + restraint) -
              perp(turn) * (cross(gradient.b, viscous) * min(inverse_size, 1 / kLeastTurning)),
          gradient.b * (shear + hardening - tension * inverse_even * (min(swelling, kMostSwelling) + 1.0f)) +
              viscous};
}

}  // namespace

JOUNCE_FLATTEN bool add_forces(const Straining& straining, Vec* forces) {
  F8 largest = 0.0f;
  for (std::size_t index = 0; index < straining.batches.size(); ++index) {
    const Batch& batch = straining.batches[index];
    const F8 bulk = lanes_of(straining.moduli[index].bulk), shear = lanes_of(straining.moduli[index].shear);
    const Deformation deformation(batch, straining);
    std::array<Gradient, kGaussPoints> stresses;
    for (int at = 0; at < kGaussPoints; ++at) {
      const F8 weight = lanes_of(batch.points[at].area) * 2.0f;
      Memory::Point& memory = straining.memories[index].points[at];
      const Strain strain(deformation.at[at], memory);
      largest = max(largest, strain.size);
      stresses[at] =
          stress_of(deformation.at[at], strain, memory, bulk * weight, shear * weight, straining.relaxing);
    }
    if (bits(deformation.squared_unevenness > F8(kFreeUnevenness * kFreeUnevenness)) != 0) {
      const F8 evening = bulk * lanes_of(batch.points[0].area) * (2 * kEvening) *
                         max(F8(1.0f) - F8(kFreeUnevenness) / sqrt(deformation.squared_unevenness), 0.0f);
      for (int at = 0; at < kGaussPoints; ++at) {
        stresses[at].a += deformation.apart[at].a * evening;
        stresses[at].b += deformation.apart[at].b * evening;
      }
    }
    for (Gradient& stress : stresses)
      stress = {stress.a + stress.b, perp(stress.a - stress.b)};  // Now by columns.
    std::array<Vec8, kElementNodes> pulls;
    for (int i = 1; i < kElementNodes; ++i) {
      const auto part = [&](int at) {
        const Batch::Point& point = batch.points[at];
        return stresses[at].a * lanes_of(point.slope_x[i - 1]) +
               stresses[at].b * lanes_of(point.slope_y[i - 1]);
      };
      pulls[i] = part(0) + part(1) + part(2);
    }
    pulls[0] = -(pulls[1] + pulls[2] + pulls[3] + pulls[4] + pulls[5]);
    for (int i = 0; i < kElementNodes; ++i)
      subtract_pairs([&](int lane) { return &forces[batch.nodes[i][lane]].x; }, pulls[i].x, pulls[i].y);
  }
  return bits(largest > F8(kFreeSize)) != 0;
}

double stored_energy(const Straining& straining) {
  double energy = 0;
  for (std::size_t index = 0; index < straining.batches.size(); ++index) {
    const Batch& batch = straining.batches[index];
    const F8 bulk = lanes_of(straining.moduli[index].bulk), shear = lanes_of(straining.moduli[index].shear);
    const Deformation deformation(batch, straining);
    const F8 excess = max(sqrt(deformation.squared_unevenness) - kFreeUnevenness, 0.0f);
    F8 half = bulk * kEvening * excess * excess * lanes_of(batch.points[0].area);
    for (int at = 0; at < kGaussPoints; ++at) {
      const Vec8 b = deformation.at[at].b;
      const Strain strain(deformation.at[at], straining.memories[index].points[at]);
      const F8 stretch = max(F8(1.0f) / strain.inverse_even - kFreeStretch, 0.0f);
      const F8 growth = max(strain.size - kFreeSize, 0.0f);
      half +=
          lanes_of(batch.points[at].area) *
          (bulk * (strain.swelling * strain.swelling + (stretch * stretch + growth * growth) * kHardening) +
           shear * (dot(b, b) + growth * growth + dot(strain.lag, strain.lag) * kViscousStiffness));
    }
    Eight halves{};
    half.store(halves.lane);
    for (const float each : halves.lane) energy += 2 * each;
  }
  return energy;
}

}  // namespace jounce::JOUNCE_LANES
