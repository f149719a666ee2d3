#include "physics/impacts.hpp"

#include "physics/touches.hpp"

namespace jounce::physics {
namespace {

// More bounces of one body in one substep are a collapse, which the solvers end. Only those that keep nearly
// all their speed may go on, as a light block does between a heavy one and a wall, until the effort is spent.
constexpr int kFreeBounces = 32, kMostEffort = 4096;
constexpr float kLivelyRestitution = 0.95f;
// Bounces of jointed bodies may move this many in all in a substep, since each takes several factorisations.
constexpr int kMostJointedEffort = 1024;
// A rebound is dropped below this many seconds of gravity, when it would rise under a tenth of a pixel, and
// below this many px/s.
constexpr float kReboundTime = 0.0125f, kSlowestRebound = 0.5f;
// Of the least rebound. A bounce that was foreseen is carried out even if it proves a little slower.
constexpr float kReboundLeeway = 0.9f;
constexpr float kLeastSlack = 0.015f;  // In px.
constexpr float kTouchingSlacks = 1.5f;
constexpr float kRetryDelay = 0.05f;  // In substeps.

}  // namespace

float least_rebound(const World& world) {
  return max(kSlowestRebound, kReboundTime * static_cast<float>(length(world.gravity)));
}

float impact_slack(const World& world) {
  return kLeastSlack + 2 * static_cast<float>(length(world.gravity)) * world.substep_time * world.substep_time;
}

Vec Impacts::fall(int body) const { return world_.motions[body].free ? world_.motions[body].fall : Vec{}; }

Move Impacts::velocity(int body, float time) const { return world_.velocities[body] + Move{fall(body) * time, 0}; }

Move Impacts::moved(int body, float time) const { return shifts_.of(body) + velocity(body, 0.5f * time) * time; }

Placement<float> Impacts::placement(const Pair& pair, float time) const {
  const Pose& a = world_.poses[pair.a];
  const Pose& b = world_.poses[pair.b];
  const Move moved_a = moved(pair.a, time);
  const Move moved_b = moved(pair.b, time);
  const float left = world_.substep_time - time;
  return {a.to(b) + (moved_b.linear - moved_a.linear), rotate(a.turn, turn_of(moved_a.angular)),
          rotate(b.turn, turn_of(moved_b.angular)), velocity(pair.a, time) * left, velocity(pair.b, time) * left};
}

bool Impacts::resolve(std::vector<int>& struck) {
  if (!std::exchange(world_.any_closing, false)) return false;
  slack_ = impact_slack(world_);
  least_rebound_ = least_rebound(world_);
  histories_.resize(world_.bodies.size());
  for (const int group : world_.contacts.used()) {
    for (Batch& batch : world_.contacts.groups[group].batches) {
      for (const bool bounces : {true, false}) {
        unsigned lanes = std::exchange(bounces ? batch.bouncing : batch.arriving, std::uint8_t{0});
        for (; lanes != 0; lanes &= lanes - 1) predict(batch.pair[std::countr_zero(lanes)], 0, bounces);
      }
    }
  }
  bool any = false;
  while (!queue_.empty()) {
    const Impact impact = queue_.top();
    queue_.pop();
    any |= take(impact);
  }
  if (any) struck = struck_;
  return any;
}

bool Impacts::may_bounce(const Pair& pair) const {
  if (world_.motions[pair.a].jointed || world_.motions[pair.b].jointed) {
    if (effort_ >= kMostJointedEffort) return false;
  }
  if (max(histories_[pair.a].count, histories_[pair.b].count) < kFreeBounces) return pair.material.restitution > 0;
  return pair.material.restitution >= kLivelyRestitution && effort_ < kMostEffort;
}

// Queues the first moment, from `after` on, at which the pair meets.
void Impacts::predict(int index, float after, bool bounces) {
  const Pair& pair = world_.pairs[index];
  if (pair.points == 0 || pair.tangled != 0 || ContactStore::home_of(pair) == Home::kParked) return;
  if (bounces ? !may_bounce(pair) : !world_.reports_touches || pair.touching) return;
  const float start = max(after, max(histories_[pair.a].last_time, histories_[pair.b].last_time));
  const float left = world_.substep_time - start;
  const Placement<float> at = placement(pair, start);
  const Move a = velocity(pair.a, start);
  const Move b = velocity(pair.b, start);
  float first = kNever;
  for (int i = 0; i < pair.points; ++i) {
    const Feature<float> feature = world_.contacts.feature(pair, i);
    const Touch<float> touch = measure(feature, at);
    const float gap = touch.separation;
    const float approach = dot(touch.normal, a.at(touch.arm_a) - b.at(touch.arm_b));
    const float pull = dot(touch.normal, fall(pair.a) - fall(pair.b));
    const float last_gap = gap - (approach + 0.5f * pull * left) * left;
    if (min(gap, last_gap) > slack_) continue;
    const float speed = std::sqrt(max(0.0f, approach * approach + 2 * pull * gap));
    const float time = gap <= 0 ? 0 : (last_gap >= 0 ? left : min(left, 2 * gap / (approach + speed + kTiny)));
    const float arrival = approach + pull * time;
    if (bounces && world_.contacts.impulse(pair, i).x > 0 && !world_.contacts.row(pair, i).is_blow(arrival)) continue;
    if (bounces ? arrival * pair.material.restitution > least_rebound_ : arrival > 0) first = min(first, start + time);
  }
  if (first != kNever) queue_.push({first, index, histories_[pair.a].count, histories_[pair.b].count, bounces});
}

// Returns whether it bounced.
bool Impacts::take(const Impact& impact) {
  Pair& pair = world_.pairs[impact.pair];
  if (impact.count_a != histories_[pair.a].count || impact.count_b != histories_[pair.b].count) return false;
  blow_.points.clear();
  const float speed = enlist(impact.pair, impact.time, false);
  if (speed <= 0) {  // Curved surfaces meet a little later than their tangents.
    const float end = world_.substep_time;
    if (impact.time < end) predict(impact.pair, min(end, impact.time + kRetryDelay * end), impact.bounces);
    return false;
  }
  const bool bounces = impact.bounces && may_bounce(pair) && speed * pair.material.restitution > kReboundLeeway * least_rebound_;
  if (world_.reports_touches && (bounces || !pair.touching)) {
    if (pair.touching) end_touch(world_, pair);
    const Row<float>& row = std::ranges::max_element(blow_.points, {}, &Blow::Point::approach)->row;
    const Vec centre = world_.poses[pair.a].centre() + moved(pair.a, impact.time).linear;
    begin_touch(world_, pair, centre + row.arm_a(), row.normal, speed);
  }
  if (bounces) bounce(impact.pair, impact.time);
  return bounces;
}

// Adds the pair's points that touch at `time` to the blow, and returns their fastest approach.
float Impacts::enlist(int index, float time, bool only_loaded) {
  const Pair& pair = world_.pairs[index];
  const Placement<float> at = placement(pair, time);
  const Duo<float> duo = duo_of(world_, pair, velocity(pair.a, time), velocity(pair.b, time));
  float fastest = 0;
  for (int i = 0; i < pair.points; ++i) {
    if (only_loaded && world_.contacts.impulse(pair, i).x == 0) continue;
    const Touch<float> touch = measure(world_.contacts.feature(pair, i), at);
    if (touch.separation > kTouchingSlacks * slack_) continue;
    Blow::Point& point = blow_.points.emplace_back(Blow::Point{index, {}, duo.a, duo.b, 0});
    duo.linearize(point.row, touch);
    point.approach = -point.row.normal_speed(duo.a, duo.b);
    fastest = max(fastest, point.approach);
  }
  return fastest;
}

// Whatever stands on the ground is held by it meanwhile, so a ball bounces off a box as off the floor.
void Impacts::bounce(int index, float time) {
  blow_.reach(world_, index);
  for (const int body : blow_.bodies()) {
    const Motion& motion = world_.motions[body];
    if (motion.free) continue;
    for (const int other : world_.pairs_of[body]) {
      const Pair& support = world_.pairs[other];
      if (other == index || support.points == 0 || support.tangled != 0) continue;
      if (!world_.motions[support.other(body)].dynamic()) enlist(other, time, motion.jointed);
    }
  }
  const std::span<const Move> changes = blow_.strike(world_, time);

  const Pair& pair = world_.pairs[index];
  const bool jointed = world_.motions[pair.a].jointed || world_.motions[pair.b].jointed;
  for (std::size_t i = 0; i < changes.size(); ++i) {
    const int body = blow_.bodies()[i];
    world_.velocities[body] = bounded(world_.velocities[body] + changes[i]);
    shifts_.add(body, changes[i] * -time);
    History& history = histories_[body];
    if (history.count++ == 0) struck_.push_back(body);
    history.last_time = time;
    if (jointed || history.count > kFreeBounces) ++effort_;
  }
  for (const int body : blow_.bodies()) {
    for (const int other : world_.pairs_of[body]) {
      predict(other, time, true);
      predict(other, time, false);
    }
  }
}

void Impacts::allow_for_bounces() {
  const float time = world_.substep_time;
  for (const int body : struck_) {
    for (const int index : world_.pairs_of[body]) {
      const Pair& pair = world_.pairs[index];
      if (pair.points == 0 || pair.tangled != 0) continue;
      const Placement<float> end = placement(pair, time);
      const Move a = velocity(pair.a, 0.5f * time);
      const Move b = velocity(pair.b, 0.5f * time);
      for (int i = 0; i < pair.points; ++i) {
        const Row<float> row = world_.contacts.row(pair, i);
        const float speed = row.normal_speed(a, b);
        // The gap from which it would get there if it had kept its present speed all along.
        const float gap = measure(world_.contacts.feature(pair, i), end).separation - speed * time;
        const bool bouncy = -speed * pair.material.restitution > least_rebound_ && may_bounce(pair);
        const float room = bouncy ? bounce_room(-speed * time) : 0;
        const float own_overlap = min(row.separation, 0.0f);
        world_.contacts.bias(pair, i) = (gap - own_overlap + room) / time;
      }
    }
  }
}

void Impacts::end_substep() {
  for (const int body : struck_) histories_[body] = {};
  struck_.clear();
  effort_ = 0;
}

}  // namespace jounce::physics
