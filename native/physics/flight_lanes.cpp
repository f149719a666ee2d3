#include "base/transpose.hpp"
#include "physics/flight.hpp"

namespace jounce::JOUNCE_LANES {
namespace {

using namespace physics;

// A Move of each of eight bodies, and the float that follows it.
struct Quad {
  Twist<F8> twist;
  F8 extra;
};

// Eight bodies. In the last of a list, spare lanes repeat a body, and so write the same values again.
class Octet {
 public:
  Octet(std::span<const int> bodies, std::size_t first) {
    const std::size_t left = bodies.size() - first;
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      bodies_[lane] = bodies[first + std::min(lane, left - 1)];
    used_ = (1u << std::min<std::size_t>(left, kLanes)) - 1;
  }

  int operator[](int lane) const { return bodies_[lane]; }

  // place(body) is the first of four floats.
  template <class Place>
  Quad load(const Place& place) const {
    const auto columns = gather([&](int lane) { return place(bodies_[lane]); });
    return {{{columns[0], columns[1]}, columns[2]}, columns[3]};
  }
  template <class Place>
  void store(const Place& place, const Quad& quad) const {
    scatter([&](int lane) { return place(bodies_[lane]); },
            {quad.twist.linear.x, quad.twist.linear.y, quad.twist.angular, quad.extra});
  }
  template <class Visit>
  void for_each(unsigned lanes, const Visit& visit) const {
    if (lanes == 0) return;
    for (int lane = 0; lane < kLanes; ++lane) {
      if (((lanes & used_) >> lane & 1) != 0) visit(bodies_[lane]);
    }
  }

 private:
  int bodies_[kLanes];
  unsigned used_;
};

template <class Item>
auto start_of(std::vector<Item>& items) {
  return [all = items.data()](int body) { return reinterpret_cast<float*>(all + body); };
}

template <class Item, class Member>
auto member_of(std::vector<Item>& items, Member Item::* member) {
  return [all = items.data(), member](int body) { return reinterpret_cast<float*>(&(all[body].*member)); };
}

F8 differ(const Twist<F8>& a, const Twist<F8>& b) {
  const auto apart = [](F8 first, F8 second) { return (first < second) | (first > second); };
  return apart(a.linear.x, b.linear.x) | apart(a.linear.y, b.linear.y) | apart(a.angular, b.angular);
}

Vector<F8> turns_of(F8 radians) {
  if (bits(max(radians, -radians) > kLargestSmallAngle) == 0) return small_turn(radians);
  Eight angles;
  Vector<Eight> turns;
  radians.store(angles.lane);
  for (int lane = 0; lane < kLanes; ++lane) {
    const Vec turn = turn_of(angles[lane]);
    turns.x[lane] = turn.x;
    turns.y[lane] = turn.y;
  }
  return {F8::load(turns.x.lane), F8::load(turns.y.lane)};
}

}  // namespace

JOUNCE_FLATTEN void accelerate_bodies(World& world, std::span<const int> bodies) {
  const auto velocities = start_of(world.velocities);
  const auto falls = member_of(world.motions, &Motion::fall);
  const auto unconstrained = member_of(world.motions, &Motion::unconstrained);
  Motion* const motions = world.motions.data();
  const F8 time = world.substep_time;
  for (std::size_t first = 0; first < bodies.size(); first += kLanes) {
    const Octet octet(bodies, first);
    Quad velocity = octet.load(velocities);
    const Quad expected = octet.load(unconstrained);
    const unsigned held = bits(differ(velocity.twist, expected.twist));
    velocity.twist += octet.load(falls).twist * time;
    octet.store(velocities, velocity);
    octet.store(unconstrained, {velocity.twist, expected.extra});
    for (int lane = 0; lane < kLanes; ++lane) motions[octet[lane]].ballistic &= (held >> lane & 1) == 0;
  }
}

JOUNCE_FLATTEN int list_stray_bodies(World& world, std::span<const int> bodies, int* strays) {
  int count = 0;
  const auto velocities = start_of(world.velocities);
  const auto falls = member_of(world.motions, &Motion::fall);
  const auto plans = member_of(world.motions, &Motion::plan);
  const auto strayings = member_of(world.motions, &Motion::strayed);
  const F8 time = world.substep_time;
  for (std::size_t first = 0; first < bodies.size(); first += kLanes) {
    const Octet octet(bodies, first);
    const auto [plan, allowance] = octet.load(plans);
    Quad strayed = octet.load(strayings);
    strayed.twist += (octet.load(velocities).twist - plan) * time;
    octet.store(strayings, strayed);
    const F8 reach = octet.load(falls).extra;
    octet.for_each(bits(squared_size(strayed.twist, reach) > allowance * allowance),
                   [&](int body) { strays[count++] = body; });
  }
  return count;
}

JOUNCE_FLATTEN void advance_bodies(World& world, std::span<const int> bodies) {
  const auto velocities = start_of(world.velocities);
  const auto falls = member_of(world.motions, &Motion::fall);
  const auto unconstrained = member_of(world.motions, &Motion::unconstrained);
  const auto offsets = member_of(world.poses, &Pose::offset);
  const auto moves = start_of(world.moves);
  Motion* const motions = world.motions.data();
  const F8 time = world.substep_time;
  for (std::size_t first = 0; first < bodies.size(); first += kLanes) {
    const Octet octet(bodies, first);
    Twist<F8> velocity = octet.load(velocities).twist;
    const auto [expected, turned] = octet.load(unconstrained);
    const F8 held = differ(velocity, expected);
    unsigned was_free = 0;
    for (int lane = 0; lane < kLanes; ++lane) was_free |= unsigned{motions[octet[lane]].free} << lane;
    if (const unsigned changed = (bits(held) ^ ~was_free) & 0xff; changed != 0) {
      octet.for_each(changed, [&](int body) { restagger(world, body); });
      velocity = octet.load(velocities).twist;
    }
    // In free flight the mean of the old and the new velocity is exact.
    const auto [fall, reach] = octet.load(falls);
    velocity.linear -= fall.linear * select(held, 0.0f, time * 0.5f);
    const Twist<F8> move = bounded(velocity) * time;
    const Quad pose = octet.load(offsets);
    const Vector<F8> turn = rotate({pose.twist.angular, pose.extra}, turns_of(move.angular));
    octet.store(offsets, {{pose.twist.linear + move.linear, turn.x}, turn.y});
    octet.store(unconstrained, {expected, turned + move.angular});
    octet.store(moves, {move, move.angular * reach * move.angular * reach});
  }
}

}  // namespace jounce::JOUNCE_LANES
