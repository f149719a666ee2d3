#include "soft/elasticity.hpp"

namespace jounce::soft {
namespace {

// Moduli are so many times the weight, under usual gravity, of a column as high as the body is long. So any
// size sags by the same share.
constexpr double kUsualGravity = 980, kFirmest = 1000, kLoosest = 10, kBulk = 600;
// The radians in a slice of the fastest vibration. With the foresight it blows up at 1.63.
constexpr double kTopPhase = 1.35;
// The least stiffness against waves, over Young's modulus: that with a Poisson's ratio of a half.
constexpr float kLeastWave = 1 + (1 + kViscousStiffness) / 3;

}  // namespace

Stuff::Stuff(const Tissue& tissue, double softness, double scale) {
  const double size = tissue.size * scale, weight = kUsualGravity * size;
  young = static_cast<float>(weight * kFirmest *
                             elementary::exp(softness * elementary::log(kLoosest / kFirmest)));
  pulsatance = static_cast<float>(std::numbers::pi / 2 * std::sqrt(young) / size);
  rate = std::clamp(std::sqrt(kLeastWave * young * tissue.usual_sharpness) / (scale * kTopPhase), kLeastRate,
                    kTopRate);
  const auto room = static_cast<float>(kTopPhase * rate * scale * kTopPhase * rate * scale);
  const float wanted = max(static_cast<float>(kBulk * weight), young);
  for (const Batch& batch : tissue.batches) {
    Moduli& own = moduli.emplace_back();
    for (int lane = 0; lane < 8; ++lane) {
      const float wave = room / (batch.sharpness[lane] + kTinyLength);
      const float modulus = min(young, wave / kLeastWave);
      own.bulk[lane] = min(wanted, wave - modulus * (kLeastWave - 1));
      own.shear[lane] = modulus / (4 - modulus / own.bulk[lane]);
    }
  }
}

}  // namespace jounce::soft
