#include "physics/districts.hpp"

#include <bit>

namespace jounce::physics {
namespace {

constexpr int kStepsBetweenDrawings = 16;
constexpr std::size_t kBodiesForEachNewcomer = 4;  // With fewer, the districts are drawn at once.
constexpr int kCoordinateBits = 24;
// Between districts and before their borders, since a processor reads ahead.
constexpr int kSpareSeats = 256, kSeatsBeforeBorder = 32;

// Each district leaves batches half empty, and so costs a single core a little.
int wanted_count(std::size_t bodies) {
  constexpr std::size_t kFewestForTwo = 320, kBodiesEach = 500, kMostDistricts = 16;
  if (bodies < kFewestForTwo) return 0;
  return static_cast<int>(std::bit_floor(std::clamp<std::size_t>(bodies / kBodiesEach, 2, kMostDistricts)));
}

// Whole pixels, from 0 up.
int coordinate(float at) {
  constexpr float kHalf = (1 << (kCoordinateBits - 1)) - 1;
  return static_cast<int>(bounded(at, kHalf) + kHalf);
}

// The value that would be at this place if they were sorted, found bit by bit.
int quantile(std::span<const int> values, std::size_t place) {
  int found = 0;
  for (int bit = 1 << (kCoordinateBits - 1); bit > 0; bit /= 2) {
    unsigned below = 0;
    for (const int value : values) below += value < found + bit ? 1 : 0;
    if (below <= place) found += bit;
  }
  return found;
}

// Halves the bodies across their longer side, until there are `count` districts.
void divide(World& world, std::span<int> bodies, int first, int count) {
  if (count == 1) {
    for (const int body : bodies) world.motions[body].district = static_cast<std::uint8_t>(first);
    world.district_ends.push_back(static_cast<int>(bodies.data() - world.awake.data() + std::ssize(bodies)));
    return;
  }
  std::vector<int> xs, ys;
  for (const int body : bodies) {
    xs.push_back(coordinate(world.poses[body].base.x));
    ys.push_back(coordinate(world.poses[body].base.y));
  }
  const std::size_t size = bodies.size();
  const auto spread = [&](std::span<const int> values) {  // A few that have flown off do not count.
    return quantile(values, size - size / 8) - quantile(values, size / 8);
  };
  const std::vector<int>& along = spread(xs) >= spread(ys) ? xs : ys;
  const int middle = quantile(along, size / 2);
  std::vector<int> ordered;
  for (const int side : {-1, 0, 1}) {
    for (std::size_t i = 0; i < size; ++i) {
      if (std::clamp(along[i] - middle, -1, 1) == side) ordered.push_back(bodies[i]);
    }
  }
  std::ranges::copy(ordered, bodies.begin());
  divide(world, bodies.first(size / 2), first, count / 2);
  divide(world, bodies.subspan(size / 2), first + count / 2, count / 2);
}

bool is_on_border(const World& world, int body) {
  return std::ranges::any_of(world.neighbours[body], [&](Neighbour each) {
    const int other = world.motions[each.body].district;
    return other != kCommons && other != world.motions[body].district;
  });
}

// The units of contact between districts.
int crossings(World& world) {
  Batches& commons = world.contacts.districts[kCommons];
  int units = 0;
  for (const int number : commons.used())
    units += Batches::home_of(number) == Home::kSwept ? commons.groups[number].end : 0;
  return units;
}

// Drawing them takes a third of a quiet step, so it waits until bodies have come, gone or mingled.
bool are_outworn(World& world, std::size_t newcomers) {
  const World::Drawing& last = world.last_drawing;
  return newcomers > 0 || world.district_ends.back() != last.bodies ||
         2 * crossings(world) > 3 * last.crossings;
}

// Each district has its own row of seats. Its border sits at the end of that, since whoever solves the
// commons takes those cache lines from it in every pass.
[[maybe_unused]] void reseat(World& world) {
  std::vector<Seat> seats(world.bodies.size());
  int count = 1;
  std::vector<int> border;
  for (int district = kCommons + 1; district <= district_count(world); ++district) {
    count += kSpareSeats;
    border.clear();
    for (const int body : residents(world, district)) {
      if (is_on_border(world, body)) {
        border.push_back(body);
      } else {
        seats[body] = seat_at(count++);
      }
    }
    count += kSeatsBeforeBorder;
    for (const int body : border) seats[body] = seat_at(count++);
  }
  if (count > 1) count += kSpareSeats;
  for (int body = 1; body < std::ssize(seats); ++body) {
    if (seats[body] == Seat{}) seats[body] = seat_at(count++);
  }
  if (seats == world.motions.seats()) return;
  world.poses.reseat(seats, count);
  world.velocities.reseat(seats, count);
  world.moves.reseat(seats, count);
  world.motions.reseat(seats, count);
  world.contacts.follow_seats(world.pairs, world.motions);
}

}  // namespace

void draw_districts(World& world) {
  const int earlier = district_count(world);
  if (earlier == 0 && wanted_count(world.awake.size()) == 0) return;
  const auto is_dynamic = [&](int body) { return world.motions[body].dynamic(); };
  const std::span<const int> commons = residents(world, kCommons);
  const std::size_t newcomers = std::ranges::count_if(commons, is_dynamic);
  const std::size_t dynamic = world.awake.size() - commons.size() + newcomers;
  const int count = wanted_count(dynamic);
  const bool is_due =
      earlier > 0 && (newcomers > dynamic / kBodiesForEachNewcomer ||
                      (world.steps % kStepsBetweenDrawings == 0 && are_outworn(world, newcomers)));
  if (count <= earlier && !is_due) return;

  for (std::size_t i = 0, next = 0; i < world.awake.size(); ++i) {
    world.motions[world.awake[i]].district = kCommons;
    if (is_dynamic(world.awake[i])) std::swap(world.awake[i], world.awake[next++]);
  }
  world.district_ends.clear();
  if (count > 0) divide(world, std::span(world.awake).first(dynamic), kCommons + 1, count);
  for (int i = 0; i < std::ssize(world.awake); ++i) world.motions[world.awake[i]].awake_index = i;
  if constexpr (kHasThreads) reseat(world);

  world.contacts.districts.resize(1 + max(count, earlier));
  for (int index = 0; index < std::ssize(world.pairs); ++index) {
    const Pair& pair = world.pairs[index];
    if (pair.points > 0 && ContactStore::home_of(pair) == Home::kSwept &&
        pair.district != ContactStore::district_of(pair, world.motions))
      world.contacts.move(world.pairs, index, Home::kSwept, 1, world.motions);
  }
  world.contacts.districts.resize(1 + count);
  world.last_drawing = {static_cast<int>(dynamic), crossings(world)};
}

// The last of its district fills the hole, the last of the next fills that one's, and so on.
void evict(World& world, int body) {
  Motion& motion = world.motions[body];
  int hole = motion.awake_index;
  const auto fill_from = [&](int last) {
    if (last != hole) world.motions[world.awake[hole] = world.awake[last]].awake_index = hole;
    hole = last;
  };
  for (int& end : world.district_ends) {
    if (end > hole) fill_from(--end);
  }
  fill_from(static_cast<int>(world.awake.size()) - 1);
  world.awake.pop_back();
  motion.awake_index = -1;
  motion.district = kCommons;
}

}  // namespace jounce::physics
