#include "physics/courses.hpp"
#include "physics/rows_in_lanes.hpp"

namespace jounce::JOUNCE_LANES {
namespace {

using namespace physics;

// The path is taken as straight, so it ends before either body has turned this far, in radians and in px.
constexpr float kStraightTurn = 0.3f, kStraightArc = 6;
// Of the path. A pair that has come to turn so much faster is looked at.
constexpr float kLeastHorizon = 0.5f;
constexpr float kRightAngleAway = 0.5f;  // A cosine. Beyond it, a sine no longer measures a turn.

template <class Item>
using ForLanes = std::array<Item, Part::kCount>;

// A bit for each pair of which this is true.
template <class Test>
unsigned those_that(const ForLanes<Pair*>& pairs, const Test& test) {
  unsigned found = 0;
  for (int lane = 0; lane < Part::kCount; ++lane) found |= unsigned{test(*pairs[lane])} << lane;
  return found;
}

// One body of each pair.
struct Side {
  Vector<Part> base, offset, turn;
  Twist<Part> velocity, expected;
  Part reach;

  Side(World& world, const ForLanes<Seat>& seats) {
    const auto place = gather_seated<Part>(world.poses.by_seat(), seats.data());
    const auto rest = gather_seated<Part>(world.poses.by_seat(), seats.data(), offsetof(Pose, turn));
    const auto speeds = gather_seated<Part>(world.velocities.by_seat(), seats.data());
    const auto fall = gather_seated<Part>(world.motions.by_seat(), seats.data());
    unsigned free = 0;
    for (int lane = 0; lane < Part::kCount; ++lane)
      free |= unsigned{row_at(world.motions.by_seat(), seats[lane]).free} << lane;
    base = {place[0], place[1]};
    offset = {place[2], place[3]};
    turn = {rest[0], rest[1]};
    expected = velocity = {{speeds[0], speeds[1]}, speeds[2]};
    // As in expected_velocity.
    expected.linear += Vector<Part>{fall[0], fall[1]} * select(mask_of(free), 0.5f * world.time_left(), 0.0f);
    reach = fall[3];
  }
};

// How far the bodies have moved in this substep, if one of the pair has bounced.
std::array<Twist<Part>, 2> moved_by_bounces(const World& world, const ForLanes<Pair*>& pairs,
                                            const Shifts& shifts) {
  std::array<Twist<Eight>, 2> moved{};
  for (int lane = 0; lane < Part::kCount; ++lane) {
    const int a = pairs[lane]->a, b = pairs[lane]->b;
    if (!shifts.has(a) && !shifts.has(b)) continue;
    const float since = max(shifts.since(a), shifts.since(b));
    set_lane(moved[0], lane, shifts.of(a) + world.velocities[a] * since);
    set_lane(moved[1], lane, shifts.of(b) + world.velocities[b] * since);
  }
  return {lanes_of<Part>(moved[0]), lanes_of<Part>(moved[1])};
}

class Relative {
 public:
  Relative(World& world, const ForLanes<Pair*>& pairs, const Shifts& shifts) {
    ForLanes<Seat> seats_a, seats_b;
    for (int lane = 0; lane < Part::kCount; ++lane) {
      seats_a[lane] = world.motions.seat_of(pairs[lane]->a);
      seats_b[lane] = world.motions.seat_of(pairs[lane]->b);
    }
    Side a(world, seats_a), b(world, seats_b);
    between_ = (b.base - a.base) + (b.offset - a.offset);
    if (!shifts.empty()) {
      const auto [moved_a, moved_b] = moved_by_bounces(world, pairs, shifts);
      between_ += moved_b.linear - moved_a.linear;
      a.turn = rotate(a.turn, turns_of(moved_a.angular));
      b.turn = rotate(b.turn, turns_of(moved_b.angular));
    }
    const unsigned walls =
        those_that(pairs, [&](const Pair& pair) { return world.shapes[pair.a]->is_wall(); });
    const Part a_turns = (a.reach > 0.0f) | mask_of(walls);
    turn_a = {select(a_turns, a.turn.x, 1.0f), select(a_turns, a.turn.y, 0.0f)};
    reach = b.reach;
    velocity_ = b.expected.linear - a.expected.linear;
    spin_a_ = select(a_turns, a.expected.angular, 0.0f);
    spin_ = select(reach > 0.0f, b.expected.angular - spin_a_, 0.0f);
    offset = unrotate(turn_a, between_);
    turn = unrotate(turn_a, b.turn);
    bending_rate = max(max(size_of(spin_), size_of(spin_a_)) * (1 / kStraightTurn),
                       size_of(spin_) * reach * (1 / kStraightArc));
  }

  Twist<Part> travel(Part time) const {
    const Vector<Part> later = unrotate(turn_a, between_ + velocity_ * time);
    return {unrotate(turns_of(spin_a_ * time), later) - offset, spin_ * time};
  }

  Course<Part> course(Part time) const {
    const Twist<Part> path = travel(time);
    const Part bulge = 0.25f * size_of(spin_a_ * time) * sqrt(dot(path.linear, path.linear)) +
                       0.25f * path.angular * path.angular * reach;
    return {turn_a, offset, turn, time, path, sqrt(squared_size(path, reach)), bulge};
  }

  Vector<Part> turn_a, offset, turn;
  Part reach;
  Part bending_rate;  // The inverse of the time for which its path is as good as straight.

 private:
  Vector<Part> between_, velocity_;
  Part spin_a_, spin_;
};

// The pairs whose contacts hold.
unsigned still_true(const World& world, const ForLanes<Pair*>& pairs, const Relative& relative,
                    bool step_begins) {
  static_assert(offsetof(Pair, start_turn) == offsetof(Pair, start) + sizeof(Vec) &&
                offsetof(Pair, margin) == offsetof(Pair, travel) + sizeof(Move));
  const auto start = gather<Part>([&](int lane) { return &pairs[lane]->start.x; });
  const auto path = gather<Part>([&](int lane) { return &pairs[lane]->travel.linear.x; });
  const Twist<Part> travel{{path[0], path[1]}, path[2]};
  const Part &margin = path[3], &reach = relative.reach;
  const Part left = world.time_left();
  const Vector<Part> turned = unrotate({start[2], start[3]}, relative.turn);
  const unsigned spoilt = those_that(pairs, [](const Pair& pair) { return pair.stale; }) |
                          bits((reach > 0.0f) & (turned.x < kRightAngleAway));
  const unsigned tangled = those_that(pairs, [](const Pair& pair) { return pair.tangled != 0; });
  const Twist<Part> moved{relative.offset - Vector<Part>{start[0], start[1]},
                          select(reach > 0.0f, turned.y, 0.0f)};
  Part time = left;
  Part is_lost = relative.bending_rate * left > 1.0f;
  if (!step_begins) {
    Eight until;
    for (int lane = 0; lane < Part::kCount; ++lane) until[lane] = pairs[lane]->until;
    time = min(Part::load(until.lane) - world.now, left);
    is_lost = (time < min(kShortestPath * world.substep_time, (1 - kPathRounding) * world.time_left())) |
              (relative.bending_rate * kLeastHorizon * time > 1.0f);
  }
  const Twist<Part> end = moved + relative.travel(select(is_lost, 0.0f, time));
  if (step_begins) {
    const Part furthest =
        max(max(squared_size(travel, reach), squared_size(moved, reach)), squared_size(end, reach));
    return bits(furthest < kRestingShare * margin * kRestingShare * margin) &
           ~(bits(is_lost) | spoilt | tangled);
  }
  const Part along = dot(end.linear, travel.linear) + end.angular * travel.angular * reach * reach;
  const Part share = min(max(along * (1.0f / (squared_size(travel, reach) + kTinyLength)), 0.0f), 1.0f);
  const unsigned on_path = bits(squared_size(end - travel * share, reach) < margin * margin) & ~bits(is_lost);
  return (on_path | tangled) & ~spoilt;
}

// Those that have no points, and whose boxes have parted.
unsigned have_parted(const World& world, const ForLanes<Pair*>& pairs) {
  const auto a = gather<Part>([&](int lane) { return &world.grid.box(pairs[lane]->a).low.x; });
  const auto b = gather<Part>([&](int lane) { return &world.grid.box(pairs[lane]->b).low.x; });
  return those_that(pairs, [](const Pair& pair) { return pair.points == 0; }) &
         bits((a[0] > b[2]) | (a[1] > b[3]) | (b[0] > a[2]) | (b[1] > a[3]));
}

}  // namespace

JOUNCE_FLATTEN void survey_pairs(World& world, std::span<const int> indices, const Shifts& shifts,
                                 bool step_begins, Survey& survey) {
  survey.parted = survey.due = 0;
  const int count = static_cast<int>(indices.size());
  for (int first = 0; first < count; first += Part::kCount) {
    ForLanes<Pair*> pairs;
    for (int lane = 0; lane < Part::kCount; ++lane)
      pairs[lane] = &world.pairs[indices[std::min(first + lane, count - 1)]];
    const unsigned cored = those_that(pairs, [](const Pair& pair) { return pair.cored; });
    const unsigned used = ((1u << std::min(Part::kCount, count - first)) - 1) &
                          ~those_that(pairs, [](const Pair& pair) { return pair.sensing; });
    const Relative relative(world, pairs, shifts);
    const unsigned parted = used & ~cored & have_parted(world, pairs);
    const unsigned holds = still_true(world, pairs, relative, step_begins);
    const unsigned holding = step_begins ? holds & ~cored : holds | cored;
    const unsigned due = used & ~parted & ~holding;
    for (int lane = 0; step_begins && lane < Part::kCount; ++lane) {
      if (pairs[lane]->is_short_lived() && (used & holding) >> lane & 1) pairs[lane]->until = kNever;
    }
    survey.parted |= parted << first;
    survey.due |= due << first;
    if (due == 0) continue;

    const Part left = world.time_left(), rate = relative.bending_rate;
    const Part time = select(rate * left > 1.0f, min(left, max(1.0f / rate, shortest_path(world))), left);
    lanes_of<Part>(survey.courses, first) = relative.course(select(mask_of(due), time, 0.0f));
  }
}

}  // namespace jounce::JOUNCE_LANES
