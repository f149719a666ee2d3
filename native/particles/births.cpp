#include "particles/births.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace jounce::particles {
namespace {

constexpr float kRadians = std::numbers::pi_v<float> / 180;
constexpr double kShortestLife = 1e-3, kLongestLife = 1 << 24;  // In steps. A float cannot count down more.

float lerp(float from, float to, float share) { return to + (from - to) * (1 - share); }
Point lerp(Point from, Point to, float share) {
  return {lerp(from.x, to.x, share), lerp(from.y, to.y, share)};
}

Point turned(Point point, float degrees) {
  if (degrees == 0) return point;
  const float cos = std::cos(degrees * kRadians), sin = std::sin(degrees * kRadians);
  return {point.x * cos - point.y * sin, point.x * sin + point.y * cos};
}

}  // namespace

void Births::emit(Swarm& swarm, const Emission& emission) {
  const Pose &from = emission.from, &to = emission.to;
  const std::uint64_t first_place = derive_key(emission.key, ~0ull);
  for (int i = 0; i < emission.count; ++i) {
    const std::uint64_t index = emission.first + i;
    const std::uint32_t key = derive_key(emission.key, index);
    const float age = static_cast<float>(std::clamp(emission.age - i * emission.interval, 0.0, 1.0));
    const float along = unit(key, Draw::kAlongLine);
    Point offset{emission.line.x * along, emission.line.y * along};
    Color color = emission.color;
    if (const Sites* sites = emission.sites.get()) {
      const std::size_t site = (first_place + index) % sites->points.size();
      offset.x += sites->points[site].x * emission.scale;
      offset.y += sites->points[site].y * emission.scale;
      if (!sites->colors.empty()) color = sites->colors[site];
    }
    offset = turned(offset, lerp(from.turn, to.turn, 1 - age));
    const Point origin = lerp(from.position, to.position, 1 - age);
    const float spin = emission.spin * kRadians;
    const Start start{{origin.x + offset.x, origin.y + offset.y},
                      {emission.velocity.x - spin * offset.y, emission.velocity.y + spin * offset.x},
                      color,
                      1,
                      lerp(from.direction, to.direction, 1 - age),
                      emission.spread,
                      age};
    if (!bear(swarm, key, first_place + index, start)) return;
  }
}

void Births::follow(const Swarm& parent, int i, float steps) {
  const double lifetime = parent.lifetime[i], now = lifetime - parent.left[i];
  const double before = std::max(now - steps, 0.0), until = std::min(now, lifetime);
  const Point from{parent.from_x[i], parent.from_y[i]}, to{parent.x[i], parent.y[i]};
  Start start{to, {parent.velocity_x[i], parent.velocity_y[i]}, parent.color[i], 1, 0, 360, 0};
  std::uint64_t family = parent.key[i];  // The high half tells one trail or burst from the next.

  for (const Offspring& trail : parent.traits.trails) {
    family += 1ull << 32;
    const double rate = trail.amount * surroundings_.step, phase = unit(parent.key[i], Draw::kTrailPhase);
    const auto passed = [&](double age) { return static_cast<std::int64_t>(age * rate + phase); };
    for (std::int64_t index = passed(before) + 1, last = passed(until); index <= last; ++index) {
      const double born = std::clamp((static_cast<double>(index) - phase) / rate, before, until);
      const Moment& moment = parent.traits.life[static_cast<int>(born / lifetime * (kLifeMoments - 1))];
      Start left_behind = start;
      left_behind.position = lerp(from, to, static_cast<float>((born - before) / (until - before)));
      left_behind.opacity = moment.opacity / 256.0f;
      left_behind.age = static_cast<float>(now - born);
      if (!bear(*trail.swarm, derive_key(family, index), index, left_behind)) return;
    }
  }
  if (parent.left[i] > 0) return;
  start.age = -parent.left[i];
  for (const Offspring& burst : parent.traits.bursts) {
    family += 1ull << 32;
    const std::uint64_t first_place = derive_key(family, ~0ull);
    for (int index = 0; index < burst.amount; ++index) {
      if (!bear(*burst.swarm, derive_key(family, index), first_place + index, start)) return;
    }
  }
}

bool Births::bear(Swarm& swarm, std::uint32_t key, std::uint64_t place, const Start& start) {
  if (--room_ < 0) return false;
  const Traits& traits = swarm.traits;
  Color color = start.color;
  Point heading;
  if (const Sites* pattern = traits.pattern.get()) {
    const std::size_t site = place % pattern->points.size();
    heading = {pattern->points[site].x / traits.pattern_radius,
               pattern->points[site].y / traits.pattern_radius};
    if (!pattern->colors.empty()) color = pattern->colors[site];
  } else {
    heading = turned({1, 0}, start.direction + (unit(key, Draw::kDirection) - 0.5f) * start.spread);
  }
  if (!traits.palette.empty()) {
    color = traits.palette[derive_key(key, static_cast<int>(Draw::kColor)) % traits.palette.size()];
  }

  const int i = swarm.append();
  const float speed = traits.speed.draw(key, Draw::kSpeed);
  swarm.x[i] = start.position.x;
  swarm.y[i] = start.position.y;
  swarm.velocity_x[i] = heading.x * speed + start.velocity.x * traits.inherit;
  swarm.velocity_y[i] = heading.y * speed + start.velocity.y * traits.inherit;
  swarm.size[i] = traits.size.draw(key, Draw::kSize);
  swarm.color[i] = (color & 0xffffff) | static_cast<Color>(static_cast<float>(color >> 24) * start.opacity)
                                            << 24;
  swarm.key[i] = key;
  // Rounding must not carry a life of a whole number of steps into one more.
  const double steps = traits.lifetime.draw(key, Draw::kLifetime) / surroundings_.step * (1 - 0x1p-22);
  swarm.left[i] = swarm.lifetime[i] = static_cast<float>(std::clamp(steps, kShortestLife, kLongestLife));
  if (traits.tracked()) swarm.flight[i] = 0;

  Motion(swarm, surroundings_, start.age).move(i);
  if (traits.has_offspring()) follow(swarm, i, start.age);
  if (!(swarm.left[i] > 0)) --swarm.count;
  return true;
}

}  // namespace jounce::particles
