#include "particles/births.hpp"

#include <algorithm>
#include <cmath>

#include "base/elementary.hpp"
#include "base/threads.hpp"

namespace jounce::particles {
namespace {

constexpr auto kRadians = static_cast<float>(physics::kRadian);
constexpr int kGrain = 256;

// Exact at the end.
template <class T>
T between(T from, T to, float share) {
  return to + (from - to) * (1 - share);
}

Point heading(float degrees) {
  const auto [cos, sin] = elementary::cos_sin(degrees * kRadians);
  return {static_cast<float>(cos), static_cast<float>(sin)};
}

// The first of a run of sites.
std::uint64_t first_place(std::uint64_t key) { return derive_key(key, ~0ull); }

}  // namespace

Births::Start Births::start_of(const Emission& emission, int number) {
  const Pose &from = emission.from, &to = emission.to;
  const std::uint64_t index = emission.first + number, place = first_place(emission.key) + index;
  const std::uint32_t key = derive_key(emission.key, index);
  const auto age = static_cast<float>(std::clamp(emission.age - number * emission.interval, 0.0, 1.0));
  Point offset = emission.line * unit(key, Draw::kAlongLine);
  Color color = emission.color;
  if (const Sites* sites = emission.sites.get()) {
    const std::size_t site = place % sites->points.size();
    offset += sites->points[site];
    if (!sites->colors.empty()) color = sites->colors[site];
  }
  offset =
      rotate(heading(between(from.turn, to.turn, 1 - age)), offset * between(from.scale, to.scale, 1 - age));
  return {key,
          place,
          between(from.position, to.position, 1 - age) + offset,
          emission.velocity - emission.gain * age + perp(offset) * (emission.spin * kRadians),
          color,
          1,
          between(from.direction, to.direction, 1 - age),
          emission.spread,
          age};
}

void Births::emit(Swarm& swarm, const Emission& emission) {
  swarm.has_burst |= emission.interval == 0;
  if (swarm.traits->has_offspring()) {
    for (int i = 0; i < emission.count && !overflowed(); ++i) bear(swarm, start_of(emission, i));
    return;
  }
  const auto count = static_cast<int>(std::clamp<std::int64_t>(room_, 0, emission.count));
  room_ -= emission.count;
  const int first = swarm.append(count);
  parallel_for(world_.threads, count, kGrain, [&](int begin, int end) {
    for (int i = begin; i < end; ++i) launch(swarm, first + i, start_of(emission, i));
  });
  std::vector<int> dead;
  for (int i = first; i < swarm.count; ++i) {
    if (!(swarm.left[i] > 0)) dead.push_back(i);
  }
  swarm.remove(dead, world_.threads);
}

void Births::follow(const Swarm& parent, int i, float steps) {
  const double lifetime = parent.lifetime[i], now = lifetime - parent.left[i];
  const double until = std::min(now, lifetime), before = std::clamp(now - steps, 0.0, until);
  const Point from{parent.from_x[i], parent.from_y[i]}, to = parent.position(i);
  std::uint64_t family = parent.key[i];  // The high half tells one trail or burst from the next.
  const auto bear_child = [&](std::int64_t index, Point position, float opacity, double born) {
    return bear(swarms_[parent.offspring[(family >> 32) - 1]],
                {derive_key(family, index), first_place(family) + index, position, parent.velocity(i),
                 parent.color[i], opacity, 0, 360, static_cast<float>(now - born)});
  };

  for (const Offspring& trail : parent.traits->trails) {
    family += 1ull << 32;
    const double rate = trail.amount * world_.step_time, phase = unit(parent.key[i], Draw::kTrailPhase);
    const auto passed = [&](double age) { return static_cast<std::int64_t>(age * rate + phase); };
    for (std::int64_t index = passed(before) + 1, last = passed(until); index <= last; ++index) {
      const double born = std::clamp((static_cast<double>(index) - phase) / rate, before, until);
      const Point position = between(from, to, static_cast<float>((born - before) / (until - before)));
      const Moment& moment = parent.traits->life[static_cast<int>(born / lifetime * (kLifeMoments - 1))];
      if (!bear_child(index, position, moment.opacity(), born)) return;
    }
  }
  if (parent.left[i] > 0) return;
  for (const Offspring& burst : parent.traits->bursts) {
    family += 1ull << 32;
    swarms_[parent.offspring[(family >> 32) - 1]].has_burst = true;
    for (int index = 0; index < burst.amount; ++index) {
      if (!bear_child(index, to, 1, lifetime)) return;
    }
  }
}

bool Births::bear(Swarm& swarm, const Start& start) {
  if (--room_ < 0) return false;
  const int i = swarm.append(1);
  launch(swarm, i, start);
  if (swarm.traits->has_offspring()) follow(swarm, i, start.age);
  if (!(swarm.left[i] > 0)) --swarm.count;
  return true;
}

void Births::launch(Swarm& swarm, int i, const Start& start) const {
  const Traits& traits = *swarm.traits;
  const std::uint32_t key = start.key;
  Color color = start.color;
  Point way;
  if (const Sites* pattern = traits.pattern.get()) {
    const std::size_t site = start.place % pattern->points.size();
    way = pattern->points[site] * (1 / traits.pattern_radius);
    if (!pattern->colors.empty()) color = pattern->colors[site];
  } else {
    way = heading(start.direction + (unit(key, Draw::kDirection) - 0.5f) * start.spread);
  }
  if (!traits.palette.empty()) {
    color =
        traits
            .palette[derive_key(key, static_cast<int>(Draw::kColor)) * std::uint64_t{traits.palette.size()} >>
                     32];
  }

  swarm.set_position(i, start.position);
  swarm.set_velocity(i, way * traits.speed.draw(key, Draw::kSpeed) + start.velocity * traits.inherit);
  swarm.size[i] = traits.size.draw(key, Draw::kSize);
  swarm.color[i] = faded(color, start.opacity);
  swarm.key[i] = key;
  // Rounding must not carry a life of a whole number of steps into one more.
  const double steps = traits.lifetime.draw(key, Draw::kLifetime) / world_.step_time * (1 - 0x1p-22);
  swarm.left[i] = swarm.lifetime[i] = std::clamp(static_cast<float>(steps), kShortestLife, kLongestLife);
  if (traits.tracked()) swarm.flight[i] = 0;
  Motion(swarm, world_, start.age).move(i);
}

}  // namespace jounce::particles
