#include "engine/taps.hpp"

#include <numbers>

#include "physics/queries.hpp"

namespace jounce::engine {
namespace {

using liquid::Drop;
using physics::Vec;

constexpr double kSoon = 1e-9;  // In seconds, or in drops. Amounts this close count as the same.
// A tap pushes liquid aside, but adds none where that is packed so many times too tightly, within this many
// drop sizes.
constexpr double kTightest = 1.4, kReach = 2;
// Neighbouring places take turns, in this order. Whole rows would stay apart as slices when a stream
// stretches.
constexpr std::array kTurns{0, 2, 1, 3};
constexpr double kMostHurry = 2.5;  // As a multiple of a tap's speed.

// Places for drops, evenly spaced along a line.
struct Row {
  Vec64 first, across;  // The second is a unit vector.
  double spacing;
  int count;

  Vec64 at(int place) const { return first + across * (spacing * place); }
  physics::Box reach() const {
    const Vec start = narrow(first);
    return physics::Box{start, start}.swept(narrow(at(count - 1) - first)).grown(static_cast<float>(spacing));
  }
  // For each place: how tightly the points lie round it, where 1 is as usual for drops of this size.
  std::vector<double> packing(std::span<const Vec> points, double drop_size) const {
    const double radius = kReach * drop_size;
    std::vector<double> sums(count);
    for (const Vec point : points) {
      const Vec64 offset = unrotate(across, widen(point) - first);
      if (std::abs(offset.y) >= radius) continue;
      const int last = std::min(static_cast<int>((offset.x + radius) / spacing), count - 1);
      for (int place = std::max(static_cast<int>((offset.x - radius) / spacing), 0); place <= last; ++place) {
        const double nearness = 1 - length(offset - Vec64{place * spacing, 0}) / radius;
        sums[place] += std::max(nearness, 0.0) * 3 / (std::numbers::pi * kReach * kReach);
      }
    }
    return sums;
  }
};

bool is_barred(const physics::World& world, Vec from, Vec to) {
  const auto holds = [&](const physics::Hit& hit) { return liquid::holds_liquid(world, hit.body); };
  if (std::ranges::any_of(bodies_near(world, to, 0), holds, &std::pair<physics::Hit, float>::first))
    return true;
  const auto hit = cast_ray(world, from, to, physics::kAllLayers);
  return hit && holds(*hit);
}

}  // namespace

Mouth Tap::mouth(const Cast& cast) const {
  const Body* host = cast.body(spout.body);
  if (host == nullptr) return {spout.offset, spout.velocity};
  return {scene_point(*host, spout.offset), turned(spout.velocity, host->degrees)};
}

bool Tap::is_over(const Cast& cast) const { return cast.time() >= start + spout.duration - kSoon; }

std::vector<Drop> Tap::run(const Cast& cast, std::span<const Drop> others, double drop_size,
                           std::size_t room) {
  const auto [position, velocity] = mouth(cast);
  const Vec64 travel = position - std::exchange(last_position, position);
  const double time = cast.time();
  const double opened = std::max(time - 1 / cast.step_rate, start);
  const int count = static_cast<int>(std::max(std::ceil(spout.width / drop_size - kSoon), 1.0));
  const int turns = std::min<int>(count, kTurns.size());
  const double rate = turns * length(velocity) * spout.width / (count * drop_size * drop_size);  // Of rows.
  const double before = owed;
  const double due = before + rate * std::max(std::min(time, start + spout.duration) - opened, 0.0);
  owed = due - std::floor(due / turns) * turns;
  const int first = static_cast<int>(before) + 1;
  if (due < first) return {};

  const Body* host = cast.body(spout.body);
  const Vec64 carried = host != nullptr ? velocity_at(*host, position) : Vec64{};
  const Vec64 across = perp(direction(velocity));
  // A stream must narrow as fast as gravity stretches it, or it would tear.
  const double narrowing = std::clamp(dot(cast.world.gravity, velocity) / dot(velocity, velocity), 0.0,
                                      2 * length(velocity) / spout.width);
  const auto age_of = [&](double number) { return time - opened - (number - before) / rate; };
  // Each has flown since the moment at which it was due, from where the mouth then was.
  const auto flight_of = [&](double age) {
    return (velocity + carried + cast.world.gravity * (age / 2)) * age;
  };
  double spacing = drop_size;
  const auto row_of = [&](double age) {
    const Vec64 middle = position - travel * (age * cast.step_rate) + flight_of(age);
    return Row{middle - across * (spacing * (count - 1) / 2), across, spacing, count};
  };

  const physics::Box reach = row_of(age_of(first))
                                 .reach()
                                 .joined(row_of(age_of(std::floor(due))).reach())
                                 .grown(static_cast<float>(drop_size));
  std::vector<Vec> near;
  double hurry = 0;
  for (const Drop& other : others) {
    if (!reach.contains({other.position, other.position})) continue;
    near.push_back(other.position);
    hurry += dot(widen(other.velocity) - carried - velocity, velocity) / dot(velocity, velocity);
  }
  // The weight of a thick stream draws it from the mouth faster than it was given, and so thinner.
  if (hurry > 0) spacing /= std::min(1 + hurry / static_cast<double>(near.size()), kMostHurry);
  std::vector<Drop> born;
  for (int number = first; number <= due && born.size() < room; ++number) {
    const double age = age_of(number);
    const Row row = row_of(age);
    const std::vector<double> packing = row.packing(near, drop_size);
    const Vec64 from_mouth = flight_of(age) - carried * age;
    const int turn = number % turns;
    for (int place = turns == std::ssize(kTurns) ? kTurns[turn] : turn; place < count && born.size() < room;
         place += turns) {
      const Vec point = narrow(row.at(place));
      if (packing[place] > kTightest || is_barred(cast.world, narrow(row.at(place) - from_mouth), point))
        continue;
      const Vec64 inward = across * (narrowing * spacing * (0.5 * (count - 1) - place));
      born.push_back({point, narrow(velocity + carried + inward + cast.world.gravity * age), {}});
    }
  }
  return born;
}

}  // namespace jounce::engine
