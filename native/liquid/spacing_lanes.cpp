#include "liquid/spacing.hpp"

#include "base/lanes.hpp"

namespace jounce::JOUNCE_LANES {
namespace {

// As multiples of the mean size of two drops. Colours must not reach through the thinnest wall.
constexpr float kReach = 1.9f, kMixingReach = 1.2f;
constexpr float kAversion = 0.25f;    // Between liquids of different density, so that each gathers in blobs.
constexpr float kMostMixing = 0.06f;  // For each neighbour.
constexpr int kMostInRow = 40;        // Of three cells. Only crushed liquid has more.
constexpr float kNudge = 1e-3f;       // Of a size, so that drops in one spot have a way to part.
constexpr unsigned kEveryLane = (1 << kLanes) - 1;
constexpr float kCounting[kLanes] = {0, 1, 2, 3, 4, 5, 6, 7};

float total(F8 lanes) {
  float each[kLanes];
  lanes.store(each);
  return ((each[0] + each[4]) + (each[2] + each[6])) + ((each[1] + each[5]) + (each[3] + each[7]));
}

}  // namespace

JOUNCE_FLATTEN void space_drops(const liquid::Cells& cells, const liquid::Columns& columns, int begin,
                                int end, float mixing, physics::Vec down, liquid::Drop* drops,
                                liquid::Spacing* spacings) {
  using Points = physics::Vector<F8>;
  const bool mixes = !columns.velocity_x.empty();
  for (int cell = begin; cell < end; ++cell) {
    for (int i = cells.starts[cell]; i < cells.starts[cell + 1]; ++i) {
      Points apart{0.0f, 0.0f}, together = apart;
      F8 sinking = 0.0f;
      std::array<F8, 4> tinge{0.0f, 0.0f, 0.0f, 0.0f};
      for (const int middle : {cells.above[cell], cell, cells.below[cell]}) {
        const int first = cells.starts[middle - 1],
                  last = std::min(cells.starts[middle + 2], first + kMostInRow);
        for (int j = first; j < last; j += kLanes) {
          const auto gain = [&](const std::vector<float>& column) {
            return F8::load(&column[j]) - column[i];
          };
          const F8 size = (F8::load(&columns.size[j]) + columns.size[i]) * 0.5f;
          const F8 order =
              min(max(F8::load(kCounting) + static_cast<float>(j - i), -1.0f), 1.0f) * size * kNudge;
          const Points toward{gain(columns.x) + order, gain(columns.y)};
          const F8 distance = sqrt(dot(toward, toward)) + physics::kTinyLength;
          const F8 is_there = F8::load(kCounting) < static_cast<float>(last - j);
          const F8 inverse = select(is_there, 1.0f / distance, 0.0f), gap = distance - size;
          const F8 pull = max(min(gap, size * kReach - distance), 0.0f) * inverse;
          const F8 heavier = gain(columns.density);
          const F8 is_alike = heavier * heavier < physics::kTinyLength;
          apart += toward * (min(gap, 0.0f) * inverse);
          together += toward * select(is_alike, pull, 0.0f);
          if (bits(is_alike) != kEveryLane) {
            apart -= toward * select(is_alike, 0.0f, pull * kAversion);
            const F8 below = (toward.x * down.x + toward.y * down.y) * inverse;
            const F8 contrast = sqrt(sqrt(max(heavier, -heavier) / (heavier + 2 * columns.density[i])));
            sinking += select(heavier * below < 0.0f,
                              below * contrast * max(1.0f - distance / (size * kReach), 0.0f), 0.0f);
          }
          if (!mixes) continue;
          const Points rubbing{gain(columns.velocity_x), gain(columns.velocity_y)};
          const F8 share = select(is_there & is_alike & (distance < size * kMixingReach),
                                  min(sqrt(dot(rubbing, rubbing)) * mixing, kMostMixing), 0.0f);
          for (int channel = 0; channel < 4; ++channel)
            tinge[channel] += gain(columns.color[channel]) * share;
        }
      }
      spacings[i] = {
          {total(apart.x), total(apart.y)}, {total(together.x), total(together.y)}, total(sinking)};
      for (int channel = 0; mixes && channel < 4; ++channel)
        drops[i].color[channel] = std::clamp(drops[i].color[channel] + total(tinge[channel]), 0.0f, 1.0f);
    }
  }
}

}  // namespace jounce::JOUNCE_LANES
