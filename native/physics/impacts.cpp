#include "physics/impacts.hpp"

#include "physics/materials.hpp"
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
// The slack is this many px, plus this many times gravity by the square of a substep.
constexpr float kLeastSlack = 0.015f, kSlackFalls = 2;
constexpr float kTouchingSlacks = 1.5f;  // A point within so many takes part. At 1, rounding could lose it.
constexpr float kRetryDelay = 0.05f;     // In substeps.
constexpr float kSameSide = 0.5f, kOpposite = -0.9f;  // Cosines.

bool can_meet(const Pair& pair) {
  return pair.points > 0 && pair.tangled == 0 && ContactStore::home_of(pair) != Home::kParked;
}

// When a gap closes, if it does within the time that is left. One that ends within `slack` closes at the end.
float meeting_time(float gap, float approach, float acceleration, float left, float slack) {
  if (gap <= 0 && approach > 0) return 0;
  const float room = max(gap, 0.0f);
  const float squared_speed = approach * approach + 2 * acceleration * room;
  if (squared_speed > 0 && (approach > 0 || acceleration > 0)) {
    const float speed = std::sqrt(squared_speed);
    const float time = approach > 0 ? 2 * room / (approach + speed) : (speed - approach) / acceleration;
    if (time <= left) return time;
  }
  return gap - (approach + 0.5f * acceleration * left) * left <= slack ? left : kNever;
}

// The impulse along the normal, as if there were no friction, and nothing else held the two. A dead blow is
// spread over the solver's next passes, so it cannot be read from them.
float lone_impulse(const World& world, const Pair& pair, std::span<const Blow::Point> points) {
  constexpr int kSweeps = 12;
  Duo<float> duo = duo_of(world, pair, points[0].velocity_a, points[0].velocity_b);
  std::array<float, kMaxPoints> impulses{};
  float total = 0;
  for (int sweep = 0; sweep < (points.size() > 1 ? kSweeps : 1); ++sweep) {
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Row<float>& row = points[i].row;
      const float more = max(-row.mass.x * row.normal_speed(duo.a, duo.b), -impulses[i]);
      duo.push(row.normal, row.lever_a.x, row.lever_b.x, more);
      impulses[i] += more;
      total += more;
    }
  }
  return total * (1 + restitution_of(world, pair));
}

const Blow::Point& fastest_of(std::span<const Blow::Point> points) {
  return *std::ranges::max_element(points, {}, &Blow::Point::approach);
}

// Whether two that touch meet in a new direction, as when a body that is both floor and wall stops a ball.
bool is_on_another_side(const World& world, const Pair& pair, std::span<const Blow::Point> points) {
  for (int i = 0; i < pair.points; ++i) {
    const Row<float> row = world.contacts.row(pair, i);
    if (row.impulse.x > 0 && dot(row.normal, fastest_of(points).row.normal) < kSameSide) return true;
  }
  return false;
}

}  // namespace

float least_rebound(const World& world) {
  return max(kSlowestRebound, kReboundTime * static_cast<float>(length(world.gravity)));
}

float impact_slack(const World& world) {
  return kLeastSlack +
         kSlackFalls * static_cast<float>(length(world.gravity)) * world.substep_time * world.substep_time;
}

Vec Impacts::fall(int body) const { return world_.motions[body].free ? world_.motions[body].fall : Vec{}; }

Move Impacts::velocity(int body, float time) const {
  return world_.velocities[body] + Move{fall(body) * time, 0};
}

Move Impacts::moved(int body, float time) const {
  return shifts_.of(body) + velocity(body, 0.5f * time) * time;
}

Placement<float> Impacts::placement(const Pair& pair, float time) const {
  const float left = world_.substep_time - time;
  return placement_of(world_, pair, moved(pair.a, time), moved(pair.b, time), velocity(pair.a, time) * left,
                      velocity(pair.b, time) * left);
}

bool Impacts::resolve(std::vector<int>& struck) {
  if (!std::exchange(world_.any_closing, false) && struck_.empty()) return false;
  slack_ = impact_slack(world_);
  least_rebound_ = least_rebound(world_);
  counts_.resize(world_.bodies.size());
  world_.contacts.for_each_used([&](int, Group& group) {
    for (Batch& batch : group.batches) {
      for (const bool bounces : {true, false}) {
        unsigned lanes = std::exchange(bounces ? batch.bouncing : batch.arriving, std::uint8_t{0});
        for (; lanes != 0; lanes &= lanes - 1) predict(batch.pair[std::countr_zero(lanes)], 0, bounces);
      }
    }
  });
  for (const int body : struck_) predict_all(body);  // They may have new contacts.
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
  if (max(counts_[pair.a], counts_[pair.b]) < kFreeBounces) return pair.material.liveliness > 0;
  return pair.material.liveliness >= kLivelyRestitution && effort_ < kMostEffort;
}

void Impacts::predict_all(int body) {
  for (const Neighbour neighbour : world_.neighbours[body]) {
    predict(neighbour.pair, 0, true);
    predict(neighbour.pair, 0, false);
  }
}

// Queues the first moment, from `after` on, at which the pair meets.
void Impacts::predict(int index, float after, bool bounces) {
  const Pair& pair = world_.pairs[index];
  if (!can_meet(pair)) return;
  if (bounces ? !may_bounce(pair) : !world_.reports_touches || pair.touching) return;
  const float start = max(after, max(shifts_.since(pair.a), shifts_.since(pair.b)));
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
    const float bend = left > 0 ? bending(feature, at, touch.normal) / (0.5f * left * left) : 0;
    const float pull = dot(touch.normal, fall(pair.a) - fall(pair.b)) - bend;
    const float time = meeting_time(gap, approach, pull, left, slack_);
    if (time == kNever) continue;
    const float arrival = approach + pull * time;
    if (bounces && world_.contacts.impulse(pair, i).x > 0 && !world_.contacts.row(pair, i).is_blow(arrival))
      continue;
    if (bounces ? arrival * pair.material.liveliness > least_rebound_ : arrival > 0)
      first = min(first, start + time);
  }
  if (first != kNever) queue_.push({first, index, counts_[pair.a], counts_[pair.b], bounces});
}

// Returns whether it bounced.
bool Impacts::take(const Impact& impact) {
  Pair& pair = world_.pairs[impact.pair];
  if (impact.count_a != counts_[pair.a] || impact.count_b != counts_[pair.b]) return false;
  blow_.points.clear();
  const float speed = enlist(impact.pair, impact.time, true);
  if (speed <= 0) {  // Curved surfaces meet a little later than their tangents.
    const float end = world_.substep_time;
    if (impact.time < end) predict(impact.pair, min(end, impact.time + kRetryDelay * end), impact.bounces);
    return false;
  }
  // A blow that runs to and fro through a row of wedged bodies takes no time, and would never end.
  const bool wedged = max(counts_[pair.a], counts_[pair.b]) >= kFreeBounces &&
                      impact.time == max(shifts_.since(pair.a), shifts_.since(pair.b));
  const auto is_lively = [&](float share) { return speed * share > kReboundLeeway * least_rebound_; };
  const bool is_blow = impact.bounces && !wedged && may_bounce(pair) && is_lively(pair.material.liveliness);
  const float restitution = restitution_of(world_, pair), rebound = is_lively(restitution) ? restitution : 0;
  const bool is_news =
      rebound > 0 || (speed * impact.time > slack_ && is_on_another_side(world_, pair, blow_.points));
  if (!pair.touching || (is_blow && is_news)) report(pair, blow_.points, impact.time);
  return is_blow && bounce(impact.pair, impact.time, rebound);
}

void Impacts::report(Pair& pair, std::span<const Blow::Point> points, float time) {
  if (!world_.reports_touches) return;
  if (pair.touching) end_touch(world_, pair);
  const Blow::Point& fastest = fastest_of(points);
  const Vec centre = world_.poses[pair.a].centre() + moved(pair.a, time).linear;
  begin_touch(world_, pair, centre + fastest.row.arm_a(), fastest.row.normal, fastest.approach,
              lone_impulse(world_, pair, points));
}

bool Impacts::is_enlisted(int index) const {
  return std::ranges::find(blow_.points, index, &Blow::Point::pair) != blow_.points.end();
}

// Whether the blow pushes a body against a pair of it, in a wedge that sweeps could not settle.
bool Impacts::is_wedged(int body, const Pair& pair, Vec normal) const {
  return std::ranges::any_of(blow_.points, [&](const Blow::Point& point) {
    const Pair& other = world_.pairs[point.pair];
    const float sign = (pair.a == body) == (other.a == body) ? 1 : -1;
    return &other != &pair && (other.a == body || other.b == body) &&
           sign * dot(point.row.normal, normal) < kOpposite;
  });
}

// Adds a body's pair if that is about to bounce too, and returns whether it is. One with another restitution
// is left to its own turn, as is one that wedges a loose body.
bool Impacts::enlist_alike(int body, int index, float time, float rebound) {
  Pair& pair = world_.pairs[index];
  const std::size_t earlier = blow_.points.size();
  if (restitution_of(world_, pair) != restitution_of(world_, world_.pairs[blow_.points[0].pair]) ||
      enlist(index, time, true) * pair.material.liveliness <= least_rebound_ ||
      (!world_.motions[body].jointed && is_wedged(body, pair, blow_.points.back().row.normal))) {
    blow_.points.resize(earlier);
    return false;
  }
  if (!pair.touching || rebound > 0) report(pair, std::span(blow_.points).subspan(earlier), time);
  return true;
}

// What else the blow's bodies, which have no joints, hit at this moment. Loose bodies count only for a lively
// bounce in a small scene, since a heap would become one blow.
void Impacts::enlist_company(float time, float rebound) {
  const bool spreads = rebound > kDeadRestitution && world_.awake.size() <= kFewBodies;
  for (std::size_t i = 0; i < blow_.bodies().size(); ++i) {
    const int body = blow_.bodies()[i];
    for (const auto [index, other] : world_.neighbours[body]) {
      const Pair& pair = world_.pairs[index];
      const Motion& motion = world_.motions[other];
      if ((spreads ? !motion.jointed : !motion.dynamic()) && can_meet(pair) && may_bounce(pair) &&
          !is_enlisted(index) && enlist_alike(body, index, time, rebound))
        blow_.extend(world_, other);
    }
  }
}

// Adds the pair's points that touch at `time` to the blow, and returns their fastest approach.
float Impacts::enlist(int index, float time, bool bounces) {
  const Pair& pair = world_.pairs[index];
  const Placement<float> at = placement(pair, time);
  const Duo<float> duo = duo_of(world_, pair, velocity(pair.a, time), velocity(pair.b, time));
  float fastest = 0;
  for (int i = 0; i < pair.points; ++i) {
    const Touch<float> touch = measure(world_.contacts.feature(pair, i), at);
    if (touch.separation > kTouchingSlacks * slack_) continue;
    Blow::Point& point = blow_.points.emplace_back(Blow::Point{index, {}, duo.a, duo.b, 0, bounces});
    duo.linearize(point.row, touch);
    point.approach = -point.row.normal_speed(duo.a, duo.b);
    fastest = max(fastest, point.approach);
  }
  return fastest;
}

// Whatever stands on the ground is held by it meanwhile, so a ball bounces off a box as off the floor.
// Jointed bodies that land together bounce together, as the corners of one body do.
bool Impacts::bounce(int index, float time, float restitution) {
  const Pair& pair = world_.pairs[index];
  const bool is_jointed = world_.motions[pair.a].jointed || world_.motions[pair.b].jointed;
  blow_.reach(world_, index);
  if (!is_jointed) enlist_company(time, restitution);
  for (const int body : blow_.bodies()) {
    const Motion& motion = world_.motions[body];
    if (motion.free && !motion.jointed) continue;
    for (const auto [each, other] : world_.neighbours[body]) {
      const Pair& support = world_.pairs[each];
      if (world_.motions[other].dynamic() || support.points == 0 || support.tangled != 0 || is_enlisted(each))
        continue;
      if (motion.jointed && !world_.contacts.is_pressed(support)) {
        enlist_alike(body, each, time, restitution);
      } else {
        enlist(each, time, false);
      }
    }
  }
  const std::span<const Move> changes = blow_.strike(world_, time, restitution);

  if (is_jointed) effort_ += static_cast<int>(blow_.bodies().size());
  if (changes.empty()) return false;
  for (std::size_t i = 0; i < changes.size(); ++i) {
    const int body = blow_.bodies()[i];
    world_.velocities[body] = bounded(world_.velocities[body] + changes[i]);
    world_.motions[body].struck = true;
    shifts_.add(body, changes[i] * -time, time);
    if (counts_[body]++ == 0) struck_.push_back(body);
    if (counts_[body] > kFreeBounces) ++effort_;
  }
  for (const int body : blow_.bodies()) predict_all(body);
  return true;
}

void Impacts::allow_for_bounces() {
  const float time = world_.substep_time;
  for (const int body : struck_) {
    for (const Neighbour neighbour : world_.neighbours[body]) {
      const Pair& pair = world_.pairs[neighbour.pair];
      if (pair.points == 0 || pair.tangled != 0 || ContactStore::home_of(pair) != Home::kSwept) continue;
      const Placement<float> end = placement(pair, time);
      const Move a = velocity(pair.a, 0.5f * time);
      const Move b = velocity(pair.b, 0.5f * time);
      for (int i = 0; i < pair.points; ++i) {
        const Row<float> row = world_.contacts.row(pair, i);
        const float speed = row.normal_speed(a, b);
        const Feature<float> feature = world_.contacts.feature(pair, i);
        const Touch<float> last = measure(feature, end);
        // One that cannot get clear of a hollow is steered round it, or it would be struck in every substep.
        if (feature.is_hollow() && speed > -least_rebound_ && row.separation < slack_ &&
            last.separation < row.separation) {
          continue;
        }
        // The gap from which it would get there if it had kept its present speed all along.
        const float gap = last.separation - speed * time;
        const float fastest = max(std::abs(speed), dot(last.normal, a.at(last.arm_a) - b.at(last.arm_b)));
        const bool bouncy = fastest * pair.material.liveliness > least_rebound_ && may_bounce(pair);
        const float room = max(bouncy ? bounce_room(fastest * time) : 0, -row.separation);
        // It may be slowed, but not sped up, which would add energy.
        world_.contacts.bias(pair, i) = max((gap + room) / time, min(-speed, 0.0f));
      }
    }
  }
}

void Impacts::end_substep() {
  for (const int body : struck_) counts_[body] = 0;
  struck_.clear();
  effort_ = 0;
}

}  // namespace jounce::physics
