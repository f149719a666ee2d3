// Keeps each pair's contacts true. They are found for an expected path, with a margin round it, and are
// reused, from substep to substep and from step to step, for as long as the pair stays within that margin.
#include "base/threads.hpp"
#include "base/vector_path.hpp"
#include "physics/untangle.hpp"
#include "physics/world.hpp"

namespace jounce::physics {
namespace {

constexpr int kPairsPerBlock = 48;
// The path is taken as straight, so it ends before either body has turned this far, in radians and in px.
constexpr float kLongestTurn = 0.3f, kLongestArc = 6;
constexpr float kResistance = 0.015f, kDiscResistance = 0.002f;  // As a share of the radius.
constexpr float kCreepingSpeed = 12;                             // In px/s.

// How b moves in a's coordinates. A disc counts as not turning.
class Relative {
 public:
  Relative(const World& world, const Pair& pair)
      : a_(expected_velocity(world, pair.a)),
        b_(expected_velocity(world, pair.b)),
        between_(world.poses[pair.a].to(world.poses[pair.b])) {
    const bool a_turns = world.motions[pair.a].reach > 0 || world.shapes[pair.a]->is_wall();
    turn_a = a_turns ? world.poses[pair.a].turn : Vec{1, 0};
    if (!a_turns) a_.angular = 0;
    reach = world.motions[pair.b].reach;
    if (reach == 0) b_.angular = a_.angular;
    offset = unrotate(turn_a, between_);
    turn = unrotate(turn_a, world.poses[pair.b].turn);
  }

  Move travel(float time) const {
    const Vec later = unrotate(turn_a, between_ + (b_.linear - a_.linear) * time);
    return {unrotate(turn_of(a_.angular * time), later) - offset, (b_.angular - a_.angular) * time};
  }
  float horizon() const {
    const float spin = std::abs(b_.angular - a_.angular);
    return 1 / max(max(spin, std::abs(a_.angular)) / kLongestTurn, spin * reach / kLongestArc + 1e-9f);
  }
  // How far the true, curved path lies from the straight one.
  float bulge(Move travel, float time) const {
    return 0.25f * std::abs(a_.angular * time) * length(travel.linear) +
           0.25f * travel.angular * travel.angular * reach;
  }

  Vec turn_a, offset, turn;
  float reach;

 private:
  Move a_, b_;
  Vec between_;
};

bool contacts_hold(const World& world, const Pair& pair, const Relative& relative, bool step_begins) {
  if (pair.stale || (step_begins && pair.tangled != 0)) return false;
  const float reach = relative.reach;
  const Vec turned = unrotate(pair.start_turn, relative.turn);
  if (reach > 0 && turned.x < 0.5f) return false;
  const Move moved{relative.offset - pair.start, reach > 0 ? turned.y : 0};
  if (step_begins) {
    const float tolerance = 0.25f * pair.margin * pair.margin;
    return squared_size(pair.travel, reach) < tolerance && squared_size(moved, reach) < tolerance &&
           relative.horizon() >= world.time_left() &&
           squared_size(moved + relative.travel(world.time_left()), reach) < tolerance;
  }
  if (pair.tangled != 0) return true;
  const float time = min(pair.until - world.now, world.time_left());
  if (time < min(2 * world.substep_time, 0.99f * world.time_left())) return false;
  if (relative.horizon() < 0.5f * time) return false;
  const Move end = moved + relative.travel(time);
  const float along = dot(end.linear, pair.travel.linear) + end.angular * pair.travel.angular * reach * reach;
  const float share = std::clamp(along / (squared_size(pair.travel, reach) + 1e-12f), 0.0f, 1.0f);
  return squared_size(end - pair.travel * share, reach) < pair.margin * pair.margin;
}

// Without rolling resistance, rounded art would rock for minutes. A disc meets it only when it has almost
// stopped, so that it rolls down a slope at the textbook rate.
Material<float> material_of(const World& world, const Pair& pair) {
  const BodySettings &a = world.bodies[pair.a].settings, &b = world.bodies[pair.b].settings;
  const float friction = static_cast<float>(std::sqrt(a.friction * b.friction));
  const float radius = min(world.shapes[pair.a]->radius, world.shapes[pair.b]->radius);
  const bool disc = world.motions[pair.b].reach == 0;
  return {friction, static_cast<float>(std::max(a.restitution, b.restitution)),
          min(1.0f, 2 * friction) * radius * (disc ? kDiscResistance : kResistance),
          disc ? kCreepingSpeed / radius : kTopSpin};
}

// Each old impulse goes to the nearest new point that faces the same way.
void carry_impulses(const World& world, const Pair& pair, const Sweep& sweep, const Manifold& manifold,
                    Vec turn_a, std::span<Point> points) {
  for (int old = 0; old < pair.points; ++old) {
    const Vec impulse = world.contacts.impulse(pair, old);
    if (impulse.x == 0) continue;
    const Touch<float> was =
        measure(world.contacts.feature(pair, old), {sweep.offset, {1, 0}, sweep.turn, {}, {}});
    int best = -1;
    float least = 1e30f;
    for (int i = 0; i < manifold.count; ++i) {
      const Candidate& candidate = manifold.points[i];
      const Vec normal = pair.tangled != 0 ? unrotate(turn_a, was.normal) : was.normal;
      if (dot(candidate.normal, normal) < 0.9f || candidate.separation > sweep.margin) continue;
      const float distance = std::abs(cross(normal, candidate.position - was.arm_a)) +
                             (candidate.is_round() ? sweep.margin : 0);  // A face is the steadier.
      if (distance < least) least = distance, best = i;
    }
    if (best >= 0) points[best].impulse += impulse;
  }
}

void refresh(World& world, int index, bool step_begins, Findings& findings) {
  Pair& pair = world.pairs[index];
  if (pair.points == 0 && !world.grid.box(pair.a).overlaps(world.grid.box(pair.b))) {
    if (!pair.sensing) findings.items.push_back({Findings::Action::kDrop, index, 0, 0, 0});
    return;
  }
  if (pair.sensing) return;
  const Relative relative(world, pair);
  if (contacts_hold(world, pair, relative, step_begins)) {
    if (step_begins) pair.until = 1e30f;
    return;
  }

  const Shape &a = *world.shapes[pair.a], &b = *world.shapes[pair.b];
  const float time = min(world.time_left(), max(relative.horizon(), 2.01f * world.substep_time));
  pair.until = time < world.time_left() ? world.now + time : 1e30f;
  pair.start = relative.offset, pair.start_turn = relative.turn;
  pair.travel = relative.travel(time);
  pair.margin = min(a.margin, b.margin) + min(0.1f * std::sqrt(squared_size(pair.travel, relative.reach)),
                                              0.25f * min(a.thickness, b.thickness));
  if (pair.stale) pair.material = material_of(world, pair);
  const auto shift_of = [&](int body) {
    return world.scratch.struck.empty() ? 0 : length(world.scratch.bounces[body].shift.linear);
  };
  const Sweep sweep{relative.offset, relative.turn, pair.travel,
                    pair.margin + relative.bulge(pair.travel, time) + shift_of(pair.a) + shift_of(pair.b)};
  Manifold manifold(sweep.margin);
  JOUNCE_KERNEL(collide)(a, b, sweep, manifold);
  if (manifold.depth > 0 || pair.tangled != 0) untangle(a, b, sweep, relative.turn_a, pair, manifold);
  pair.stale = pair.placed = false;
  if (manifold.count == 0 && pair.points == 0 && pair.until > 1e29f) return;

  Point points[kMaxPoints];
  for (int i = 0; i < manifold.count; ++i) points[i] = {manifold.points[i].feature, {}};
  const std::span found(points, manifold.count);
  carry_impulses(world, pair, sweep, manifold, relative.turn_a, found);
  findings.items.push_back(
      {Findings::Action::kReplace, index, 0, static_cast<int>(findings.points.size()), manifold.count});
  findings.points.insert(findings.points.end(), found.begin(), found.end());
}

void apply(World& world, const Findings& findings) {
  for (const auto& item : findings.items) {
    if (item.action == Findings::Action::kDrop) {
      drop_pair(world, item.pair);
      continue;
    }
    const Pair& pair = world.pairs[item.pair];
    const bool was_parked = ContactStore::parked(pair);
    world.contacts.assign(world.pairs, item.pair,
                          std::span(findings.points).subspan(item.first_point, item.points), was_parked,
                          world.motions);
    if (pair.until < 1e29f) world.scratch.short_lived.push_back(item.pair);
    if (item.points == 0) continue;
    for (const int body : {pair.a, pair.b}) {
      Motion& motion = world.motions[body];
      if (motion.dynamic() && !motion.awake()) world.scratch.relocated.push_back(body);
      if (pair.tangled != 0) motion.due = true;
    }
  }
}

}  // namespace

// The mean velocity until the step ends, if nothing gets in the way.
Move expected_velocity(const World& world, int body) {
  const Motion& motion = world.motions[body];
  const Move velocity = world.velocities[body];
  return {velocity.linear + motion.fall * (motion.free ? 0.5f * world.time_left() : 0), velocity.angular};
}

void refresh_pairs(World& world, bool step_begins) {
  Scratch& scratch = world.scratch;
  const int count = static_cast<int>(scratch.pairs.size());
  const int blocks = (count + kPairsPerBlock - 1) / kPairsPerBlock;
  if (std::ssize(scratch.findings) < blocks) scratch.findings.resize(blocks);
  parallel_for(world.threads, count, kPairsPerBlock, [&](int begin, int end) {
    Findings& findings = scratch.findings[begin / kPairsPerBlock];
    findings.items.clear();
    findings.points.clear();
    for (int i = begin; i < end; ++i) refresh(world, scratch.pairs[i], step_begins, findings);
  });
  // Sleepers are woken last, because that moves the parked points on which the findings were based.
  std::vector<int>& sleepers = scratch.relocated;
  sleepers.clear();
  for (const Findings& findings : std::span(scratch.findings).first(blocks)) apply(world, findings);
  for (const int body : sleepers) wake(world, body);
}

}  // namespace jounce::physics
