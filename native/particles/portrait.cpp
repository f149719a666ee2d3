#include "particles/portrait.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/threads.hpp"

namespace jounce::particles {
namespace {

constexpr int kGrain = 8192;
constexpr int kRun = 128;                // Particles whose ages are worked out together.
constexpr Range kTwinkleRate = {5, 12};  // In Hz: under half of a slow frame rate.

// Gives each particle its size and colour at its moment of life.
void age_run(const Swarm& swarm, const int* moments, int begin, int count, float* sizes, Color* colors) {
  const Moment* life = swarm.traits->life.data();
  const float* own_sizes = &swarm.size[begin];
  std::uint16_t shares[4 * kRun];
  Color added[kRun];
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    const Moment& moment = life[static_cast<unsigned>(moments[i]) % kLifeMoments];
    std::memcpy(shares + 4 * i, &moment.shares, sizeof moment.shares);
    added[i] = moment.added;
    sizes[i] = own_sizes[i] * moment.size;
  }
  const auto* own = reinterpret_cast<const std::uint8_t*>(&swarm.color[begin]);
  const auto* more = reinterpret_cast<const std::uint8_t*>(added);
  auto* channels = reinterpret_cast<std::uint8_t*>(colors);
  for (int i = 0; i < 4 * count; ++i)
    channels[i] =
        static_cast<std::uint8_t>((static_cast<std::uint16_t>(own[i] * shares[i] + 128) >> 8) + more[i]);
}

// Each loop does one simple thing to plain arrays, so that compilers vectorise it.
void portray_run(const Swarm& swarm, float step, float lag, const Portrait& out, int begin, int count) {
  const Traits& traits = *swarm.traits;
  const float *x = &swarm.x[begin], *vx = &swarm.velocity_x[begin], *left = &swarm.left[begin];
  const float *y = &swarm.y[begin], *vy = &swarm.velocity_y[begin], *lifetime = &swarm.lifetime[begin];
  const std::uint32_t* keys = &swarm.key[begin];
  Point* positions = out.positions + begin;
  Color* colors = out.colors + begin;

  // In steps. One that was born since is where it was born, so that nothing blinks as it bursts.
  float back[kRun], age[kRun];
  int moments[kRun];
  for (int i = 0; i < count; ++i) {
    const float now = lifetime[i] - left[i];
    back[i] = now < lag ? now : lag;
    age[i] = now - back[i];
    moments[i] = static_cast<int>(age[i] / lifetime[i] * (kLifeMoments - 1) + 0.5f);
  }

  if (lag == 0) {
    for (int i = 0; i < count; ++i) positions[i].x = x[i], positions[i].y = y[i];
  } else if (traits.tracked()) {
    for (int i = 0; i < count; ++i) {
      const float share = back[i] > 0 ? back[i] / std::min(swarm.age(begin + i), 1.0f) : 0;
      positions[i] = {x[i] + (swarm.from_x[begin + i] - x[i]) * share,
                      y[i] + (swarm.from_y[begin + i] - y[i]) * share};
    }
  } else {
    for (int i = 0; i < count; ++i) {
      positions[i].x = x[i] - vx[i] * (back[i] * step);
      positions[i].y = y[i] - vy[i] * (back[i] * step);
    }
  }

  float* sizes = out.sizes + begin;
  age_run(swarm, moments, begin, count, sizes, colors);
  std::copy_n(&swarm.serial[begin], count, out.serials + begin);
  // In a stream, one that was born since has no size yet, or it would show ahead of its source.
  if (lag > 0 && !swarm.has_burst) {
    for (int i = 0; i < count; ++i) sizes[i] = back[i] < lag ? 0 : sizes[i];
  }

  for (int i = 0; traits.twinkle > 0 && i < count; ++i) {
    const float turns =
        age[i] * step * kTwinkleRate.draw(keys[i], Draw::kTwinkleRate) + unit(keys[i], Draw::kTwinklePhase);
    colors[i] = faded(colors[i], 1 - traits.twinkle * (0.5f + 0.5f * wave(turns)));
  }
  for (int i = 0; out.tails && i < count; ++i) {
    const float flight = traits.tracked() ? std::max(swarm.flight[begin + i] - back[i], 0.0f) : age[i];
    const float seconds = std::min(traits.streak, flight * step);
    out.tails[begin + i] = {positions[i].x - vx[i] * seconds, positions[i].y - vy[i] * seconds};
  }
  const float turn = traits.spin.low == 0 && traits.spin.high == 0 ? 0.0f : 360.0f;
  for (int i = 0; out.angles && i < count; ++i) {
    out.angles[begin + i] =
        turn * unit(keys[i], Draw::kAngle) + traits.spin.draw(keys[i], Draw::kSpin) * age[i] * step;
  }
}

}  // namespace

void portray(const Swarm& swarm, float step, float lag, const Portrait& portrait, int threads) {
  parallel_for(threads, swarm.count, kGrain, [&](int begin, int end) {
    for (int first = begin; first < end; first += kRun) {
      portray_run(swarm, step, lag / step, portrait, first, std::min(kRun, end - first));
    }
  });
}

}  // namespace jounce::particles
