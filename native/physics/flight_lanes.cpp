#include "physics/flight.hpp"
#include "physics/rows_in_lanes.hpp"

namespace jounce::JOUNCE_LANES {
namespace {

using namespace physics;

// A Move of the body in each lane, and the float that follows it.
struct Quad {
  Twist<Part> twist;
  Part extra;
};

// A body for each lane. In the last of a list, spare lanes repeat a body, and so write the same values again.
class Flock {
 public:
  // Of the first few of these.
  Flock(const World& world, std::span<const int> bodies) : bodies_(bodies) {
    if (bodies.size() >= Part::kCount) {
      for (int lane = 0; lane < Part::kCount; ++lane) seats_[lane] = world.motions.seat_of(bodies[lane]);
    } else {
      for (std::size_t lane = 0; lane < Part::kCount; ++lane)
        seats_[lane] = world.motions.seat_of(bodies[std::min(lane, bodies.size() - 1)]);
    }
  }

  Seat seat(int lane) const { return seats_[lane]; }

  // place(seat) is the first of four floats.
  template <class Place>
  Quad load(const Place& place) const {
    const auto columns = gather<Part>([&](int lane) { return place(seats_[lane]); });
    return {{{columns[0], columns[1]}, columns[2]}, columns[3]};
  }
  template <class Place>
  void store(const Place& place, const Quad& quad) const {
    scatter<Part>([&](int lane) { return place(seats_[lane]); },
                  {quad.twist.linear.x, quad.twist.linear.y, quad.twist.angular, quad.extra});
  }
  template <class Visit>
  void for_each(unsigned lanes, const Visit& visit) const {
    if (lanes == 0) return;
    for (std::size_t lane = 0; lane < std::min<std::size_t>(Part::kCount, bodies_.size()); ++lane) {
      if ((lanes >> lane & 1) != 0) visit(bodies_[lane]);
    }
  }

 private:
  std::span<const int> bodies_;
  Seat seats_[Part::kCount];
};

template <class Item>
auto start_of(Seated<Item>& items) {
  return [all = items.by_seat()](Seat seat) { return reinterpret_cast<float*>(&row_at(all, seat)); };
}

template <class Item, class Member>
auto member_of(Seated<Item>& items, Member Item::* member) {
  return [all = items.by_seat(), member](Seat seat) {
    return reinterpret_cast<float*>(&(row_at(all, seat).*member));
  };
}

Part differ(const Twist<Part>& a, const Twist<Part>& b) {
  const auto apart = [](Part first, Part second) { return (first < second) | (first > second); };
  return apart(a.linear.x, b.linear.x) | apart(a.linear.y, b.linear.y) | apart(a.angular, b.angular);
}

}  // namespace

JOUNCE_FLATTEN void accelerate_bodies(World& world, std::span<const int> bodies) {
  const auto velocities = start_of(world.velocities);
  const auto falls = member_of(world.motions, &Motion::fall);
  const auto unconstrained = member_of(world.motions, &Motion::unconstrained);
  Motion* const motions = world.motions.by_seat();
  const Part time = world.substep_time;
  for (std::size_t first = 0; first < bodies.size(); first += Part::kCount) {
    const Flock flock(world, bodies.subspan(first));
    Quad velocity = flock.load(velocities);
    const Quad expected = flock.load(unconstrained);
    const unsigned held = bits(differ(velocity.twist, expected.twist));
    velocity.twist += flock.load(falls).twist * time;
    flock.store(velocities, velocity);
    flock.store(unconstrained, {velocity.twist, expected.extra});
    for (int lane = 0; lane < Part::kCount; ++lane)
      row_at(motions, flock.seat(lane)).ballistic &= (held >> lane & 1) == 0;
  }
}

JOUNCE_FLATTEN void list_stray_bodies(World& world, std::span<const int> bodies, std::vector<int>& strays) {
  const auto velocities = start_of(world.velocities);
  const auto falls = member_of(world.motions, &Motion::fall);
  const auto plans = member_of(world.motions, &Motion::plan);
  const auto strayings = member_of(world.motions, &Motion::strayed);
  const Part time = world.substep_time;
  for (std::size_t first = 0; first < bodies.size(); first += Part::kCount) {
    const Flock flock(world, bodies.subspan(first));
    const auto [plan, allowance] = flock.load(plans);
    Quad strayed = flock.load(strayings);
    strayed.twist += (flock.load(velocities).twist - plan) * time;
    flock.store(strayings, strayed);
    const Part reach = flock.load(falls).extra;
    flock.for_each(bits(squared_size(strayed.twist, reach) > allowance * allowance),
                   [&](int body) { strays.push_back(body); });
  }
}

JOUNCE_FLATTEN void advance_bodies(World& world, std::span<const int> bodies) {
  const auto velocities = start_of(world.velocities);
  const auto falls = member_of(world.motions, &Motion::fall);
  const auto unconstrained = member_of(world.motions, &Motion::unconstrained);
  const auto offsets = member_of(world.poses, &Pose::offset);
  const auto moves = start_of(world.moves);
  Motion* const motions = world.motions.by_seat();
  const Part time = world.substep_time;
  for (std::size_t first = 0; first < bodies.size(); first += Part::kCount) {
    const Flock flock(world, bodies.subspan(first));
    Twist<Part> velocity = flock.load(velocities).twist;
    const auto [expected, turned] = flock.load(unconstrained);
    const Part held = differ(velocity, expected);
    unsigned was_held = 0;
    for (int lane = 0; lane < Part::kCount; ++lane)
      was_held |= unsigned{!row_at(motions, flock.seat(lane)).free} << lane;
    if (const unsigned changed = bits(held) ^ was_held; changed != 0) {
      flock.for_each(changed, [&](int body) { restagger(world, body); });
      velocity = flock.load(velocities).twist;
    }
    // In free flight the mean of the old and the new velocity is exact.
    const auto [fall, reach] = flock.load(falls);
    velocity.linear -= fall.linear * select(held, 0.0f, time * 0.5f);
    const Twist<Part> move = bounded(velocity) * time;
    const Quad pose = flock.load(offsets);
    const Vector<Part> turn = rotate({pose.twist.angular, pose.extra}, turns_of(move.angular));
    flock.store(offsets, {{pose.twist.linear + move.linear, turn.x}, turn.y});
    flock.store(unconstrained, {expected, turned + move.angular});
    flock.store(moves, {move, move.angular * reach * move.angular * reach});
  }
}

}  // namespace jounce::JOUNCE_LANES
