// Bounces. Each happens at its true moment within the substep, so it turns at the surface and keeps its
// energy, and they are taken one at a time, so a blow passes along a row of balls.
#include <queue>

#include "physics/world.hpp"

namespace jounce::physics {
namespace {

constexpr int kMaxRows = 24;
constexpr int kMaxIterations = 60;
// More bounces than this of one body in one substep are a collapse; the contact solver ends it.
constexpr int kMaxBounces = 32;

struct Impact {
  float time;
  int pair, count_a, count_b;  // It is out of date when either body has bounced since.
  bool bounces;                // If not, it is only to be reported. Reports must not change the motion.

  bool operator<(const Impact& other) const {
    return std::tie(other.time, other.pair, other.bounces) < std::tie(time, pair, bounces);
  }
};

// A point that takes part in an impact.
struct Participant {
  Row<float> row;
  const Pair* pair;
  float floor;  // The least normal impulse.
};

class Impacts {
 public:
  explicit Impacts(World& world)
      : world_(world),
        bounces_(world.scratch.bounces),
        slack_(impact_slack(world)),
        least_(least_rebound(world)) {
    bounces_.resize(world.bodies.size());
  }

  // Queues the first moment, from `after` on, at which the pair meets.
  void predict(int index, float after, bool bounces) {
    const Pair& pair = world_.pairs[index];
    if (pair.points == 0 || pair.tangled != 0 || ContactStore::parked(pair)) return;
    if (bounces ? pair.material.restitution == 0 : !world_.reports_touches || pair.touching) return;
    if (max(bounces_[pair.a].count, bounces_[pair.b].count) >= kMaxBounces) return;
    const float start = max(after, max(bounces_[pair.a].time, bounces_[pair.b].time));
    const float left = world_.substep_time - start;
    const Placement<float> at = placement(pair, start);
    const Move a = velocity(pair.a, start), b = velocity(pair.b, start);
    float first = 1e30f;
    for (int i = 0; i < pair.points; ++i) {
      const Touch<float> touch = measure(world_.contacts.feature(pair, i), at);
      const float gap = touch.separation, approach = dot(touch.normal, a.at(touch.arm_a) - b.at(touch.arm_b));
      const float pull = dot(touch.normal, fall(pair.a) - fall(pair.b));
      const float last_gap = gap - (approach + 0.5f * pull * left) * left;
      if (min(gap, last_gap) > slack_) continue;
      const float speed = std::sqrt(max(0.0f, approach * approach + 2 * pull * gap));
      const float time = gap <= 0        ? 0
                         : last_gap >= 0 ? left
                                         : min(left, 2 * gap / (approach + speed + 1e-9f));
      const float arrival = approach + pull * time;
      if (bounces && world_.contacts.impulse(pair, i).x > 0 && !world_.contacts.row(pair, i).is_blow(arrival))
        continue;
      if (bounces ? arrival * pair.material.restitution > least_ : arrival > 0)
        first = min(first, start + time);
    }
    if (first < 1e29f) queue_.push({first, index, bounces_[pair.a].count, bounces_[pair.b].count, bounces});
  }

  bool run() {
    bool any = false;
    while (!queue_.empty()) {
      const Impact impact = queue_.top();
      queue_.pop();
      Pair& pair = world_.pairs[impact.pair];
      if (impact.count_a != bounces_[pair.a].count || impact.count_b != bounces_[pair.b].count) continue;
      count_ = 0;
      const float speed = enlist(pair, impact.time);
      if (speed <= 0) {  // Curved surfaces meet a little later than their tangents.
        if (impact.time < world_.substep_time)
          predict(impact.pair, min(world_.substep_time, impact.time + 0.05f * world_.substep_time),
                  impact.bounces);
        continue;
      }
      if (world_.reports_touches && !pair.touching) {
        const Row<float>& row = rows_[0].row;
        begin_touch(world_, pair, centre(pair.a, impact.time) + row.arm_a(), row.normal, speed);
      }
      if (!impact.bounces || speed * pair.material.restitution <= 0.9f * least_) continue;
      bounce(pair, impact.time);
      any = true;
      for (const int body : {pair.a, pair.b}) {
        if (!world_.motions[body].dynamic()) continue;
        for (const int index : world_.pairs_of[body]) {
          predict(index, impact.time, true);
          predict(index, impact.time, false);
        }
      }
    }
    return any;
  }

 private:
  Vec fall(int body) const { return world_.motions[body].free ? world_.motions[body].fall : Vec{}; }
  Move velocity(int body, float time) const { return world_.velocities[body] + Move{fall(body) * time, 0}; }
  Move moved(int body, float time) const { return bounces_[body].shift + velocity(body, 0.5f * time) * time; }
  Vec centre(int body, float time) const { return world_.poses[body].centre() + moved(body, time).linear; }

  Placement<float> placement(const Pair& pair, float time) const {
    const Pose &a = world_.poses[pair.a], &b = world_.poses[pair.b];
    const Move moved_a = moved(pair.a, time), moved_b = moved(pair.b, time);
    const float left = world_.substep_time - time;
    return {a.to(b) + (moved_b.linear - moved_a.linear), rotate(a.turn, turn_of(moved_a.angular)),
            rotate(b.turn, turn_of(moved_b.angular)), velocity(pair.a, time) * left,
            velocity(pair.b, time) * left};
  }

  Duo<float> duo_of(const Pair& pair, Move a, Move b) const {
    const Pose &first = world_.poses[pair.a], &second = world_.poses[pair.b];
    return {first.inverse_mass, first.inverse_inertia, second.inverse_mass, second.inverse_inertia, a, b};
  }

  // Adds the pair's points that touch at `time`, and returns their fastest approach.
  float enlist(const Pair& pair, float time) {
    Placement<float> at = placement(pair, time);
    const Duo<float> duo = duo_of(pair, velocity(pair.a, time), velocity(pair.b, time));
    float fastest = 0;
    for (int i = 0; i < pair.points && count_ < kMaxRows; ++i) {
      const Touch<float> touch = measure(world_.contacts.feature(pair, i), at);
      if (touch.separation > 1.5f * slack_) continue;
      Participant& participant = rows_[count_++] = {{}, &pair, 0};
      duo.linearize(participant.row, touch);
      fastest = max(fastest, -participant.row.normal_speed(duo.a, duo.b));
    }
    return fastest;
  }

  // Poisson's law: stop the approach, then give the impulse that this took again, times the restitution.
  // Whatever stands on the ground is held by it meanwhile, so a ball bounces off a box as off the floor.
  void bounce(const Pair& pair, float time) {
    const int own = count_;
    for (const int body : {pair.a, pair.b}) {
      if (!world_.motions[body].dynamic() || world_.motions[body].free) continue;
      for (const int index : world_.pairs_of[body]) {
        const Pair& support = world_.pairs[index];
        if (&support != &pair && support.tangled == 0 && !world_.motions[support.other(body)].dynamic())
          enlist(support, time);
      }
    }
    const Move before[2] = {velocity(pair.a, time), velocity(pair.b, time)};
    Move after[2] = {before[0], before[1]};
    settle(pair, after, time);
    for (int i = 0; i < own; ++i) rows_[i].floor = (1 + pair.material.restitution) * rows_[i].row.impulse.x;
    settle(pair, after, time);

    for (int side = 0; side < 2; ++side) {
      const int body = side == 0 ? pair.a : pair.b;
      if (!world_.motions[body].dynamic()) continue;
      const Move change = after[side] - before[side];
      world_.velocities[body] += change;
      world_.motions[body].ballistic = false;
      Scratch::Bounce& record = bounces_[body];
      if (record.count++ == 0) world_.scratch.struck.push_back(body);
      record.shift -= change * time;
      record.time = time;
    }
  }

  void settle(const Pair& pair, Move (&velocities)[2], float time) {
    for (int iteration = 0; iteration < kMaxIterations; ++iteration) {
      float largest = 0, total = 0;
      for (const bool rubbing : {false, true}) {
        for (auto& [row, own, floor] : std::span(rows_, count_)) {
          Move others[2] = {velocity(own->a, time), velocity(own->b, time)};
          Move& a = own->a == pair.a ? velocities[0] : own->a == pair.b ? velocities[1] : others[0];
          Move& b = own->b == pair.b ? velocities[1] : own->b == pair.a ? velocities[0] : others[1];
          Duo<float> duo = duo_of(*own, a, b);
          const Vec old = row.impulse;
          if (rubbing) {
            duo.rub(row, own->material.friction);
          } else {
            duo.press(row, max(row.impulse.x - row.mass.x * row.normal_speed(a, b), floor));
            total += row.impulse.x;
          }
          a = duo.a, b = duo.b;
          largest = max(largest, std::abs(row.impulse.x - old.x) + std::abs(row.impulse.y - old.y));
        }
      }
      if (largest <= (pair.material.restitution > 0.3f ? 1e-5f : 1e-3f) * total) break;
    }
  }

  World& world_;
  std::vector<Scratch::Bounce>& bounces_;
  float slack_, least_;
  std::priority_queue<Impact> queue_;
  Participant rows_[kMaxRows];
  int count_ = 0;
};

}  // namespace

// In px/s. A slower rebound would rise less than a tenth of a pixel under ordinary gravity.
float least_rebound(const World& world) {
  return max(0.5f, 0.0125f * static_cast<float>(length(world.gravity)));
}

// In px. A bounce this early costs no energy; one that the solver got to first would lose it all.
float impact_slack(const World& world) {
  return 0.015f + 2 * static_cast<float>(length(world.gravity)) * world.substep_time * world.substep_time;
}

bool resolve_impacts(World& world) {
  if (!std::exchange(world.any_closing, false)) return false;
  Impacts impacts(world);
  for (const int group : world.contacts.used()) {
    for (Batch& batch : world.contacts.groups[group].batches) {
      for (const bool bounces : {true, false}) {
        unsigned lanes = std::exchange(bounces ? batch.bouncing : batch.arriving, std::uint8_t{0});
        for (; lanes != 0; lanes &= lanes - 1)
          impacts.predict(batch.pair[std::countr_zero(lanes)], 0, bounces);
      }
    }
  }
  return impacts.run();
}

// The solver takes velocities to last for the whole substep; this tells it of the shifts.
void allow_for_bounces(World& world) {
  for (const int body : world.scratch.struck) {
    const Move shift = world.scratch.bounces[body].shift * (1 / world.substep_time);
    for (const int index : world.pairs_of[body]) {
      const Pair& pair = world.pairs[index];
      for (int i = 0; i < pair.points; ++i) {
        const Row<float> row = world.contacts.row(pair, i);
        world.contacts.bias(pair, i) +=
            body == pair.a ? row.normal_speed(shift, {}) : row.normal_speed({}, shift);
      }
    }
  }
}

}  // namespace jounce::physics
