#include "physics/refresh.hpp"

#include "base/threads.hpp"
#include "base/vector_path.hpp"
#include "physics/curves.hpp"
#include "physics/districts.hpp"
#include "physics/materials.hpp"
#include "physics/motion.hpp"
#include "physics/one_way.hpp"
#include "physics/pairs.hpp"
#include "physics/sleep.hpp"
#include "physics/untangle.hpp"

namespace jounce::physics {
namespace {

constexpr int kPairsPerBlock = 16;
constexpr int kFewestBlocks = 4;  // Whose findings are worth storing on several threads.
// The path is taken as straight, so it ends before either body has turned this far, in radians and in px.
constexpr float kStraightTurn = 0.3f, kStraightArc = 6;
// In px. Two that touch are looked at again when they have slid this far, since parts that had no point may
// meet. Turning counts so many times.
constexpr float kLongestSlide = 9, kRollingWeight = 2;
// In substeps. Contacts are found again when less than this is left of their path.
constexpr float kShortestPath = 2, kRounding = 0.01f;
// A pair's margin grows by this share of its travel, up to this share of the thinner body.
constexpr float kMarginByTravel = 0.1f, kMarginByThickness = 0.25f;
// In margins: how far a pair may be from where its contacts were found for them to serve another step.
constexpr float kRestingShare = 0.5f;
// Of the path. A pair that has come to turn so much faster is looked at.
constexpr float kLeastHorizon = 0.5f;
constexpr float kRightAngleAway = 0.5f;  // A cosine. Beyond it, a sine no longer measures a turn.
constexpr float kSameFacing = 0.9f;      // A cosine: an impulse is carried over to a normal this near.

// How b moves in a's coordinates, from now or from the last bounce of either. A disc counts as not turning.
class Relative {
 public:
  Relative(const World& world, const Pair& pair, const Shifts& shifts)
      : a_(expected_velocity(world, pair.a)),
        b_(expected_velocity(world, pair.b)),
        between_(world.poses[pair.a].to(world.poses[pair.b])) {
    turn_a = world.poses[pair.a].turn;
    Vec turn_b = world.poses[pair.b].turn;
    if (shifts.has(pair.a) || shifts.has(pair.b)) {
      const float since = max(shifts.since(pair.a), shifts.since(pair.b));
      const Move moved_a = shifts.of(pair.a) + world.velocities[pair.a] * since;
      const Move moved_b = shifts.of(pair.b) + world.velocities[pair.b] * since;
      between_ += moved_b.linear - moved_a.linear;
      turn_a = rotate(turn_a, turn_of(moved_a.angular));
      turn_b = rotate(turn_b, turn_of(moved_b.angular));
    }
    const bool a_turns = world.motions[pair.a].reach > 0 || world.shapes[pair.a]->is_wall();
    if (!a_turns) {
      turn_a = {1, 0};
      a_.angular = 0;
    }
    reach = world.motions[pair.b].reach;
    if (reach == 0) b_.angular = a_.angular;
    offset = unrotate(turn_a, between_);
    turn = unrotate(turn_a, turn_b);
  }

  Move travel(float time) const {
    const Vec later = unrotate(turn_a, between_ + (b_.linear - a_.linear) * time);
    return {unrotate(turn_of(a_.angular * time), later) - offset, (b_.angular - a_.angular) * time};
  }
  // The inverse of the time for which its path is as good as straight.
  float bending_rate() const {
    const float spin = std::abs(b_.angular - a_.angular);
    return max(max(spin, std::abs(a_.angular)) * (1 / kStraightTurn), spin * reach * (1 / kStraightArc));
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
  if (reach > 0 && turned.x < kRightAngleAway) return false;
  const Move moved{relative.offset - pair.start, reach > 0 ? turned.y : 0};
  if (step_begins) {
    const float tolerance = kRestingShare * pair.margin * kRestingShare * pair.margin;
    return squared_size(pair.travel, reach) < tolerance && squared_size(moved, reach) < tolerance &&
           relative.bending_rate() * world.time_left() <= 1 &&
           squared_size(moved + relative.travel(world.time_left()), reach) < tolerance;
  }
  if (pair.tangled != 0) return true;
  const float time = min(pair.until - world.now, world.time_left());
  if (time < min(kShortestPath * world.substep_time, (1 - kRounding) * world.time_left())) return false;
  if (relative.bending_rate() * kLeastHorizon * time > 1) return false;
  const Move end = moved + relative.travel(time);
  const float along = dot(end.linear, pair.travel.linear) + end.angular * pair.travel.angular * reach * reach;
  const float share = std::clamp(along * (1 / (squared_size(pair.travel, reach) + kTinyLength)), 0.0f, 1.0f);
  return squared_size(end - pair.travel * share, reach) < pair.margin * pair.margin;
}

// How much of its path the pair may slide along these contacts. Loose bodies are spared, or piles would be
// slow.
float sliding_share(const World& world, const Pair& pair, Vec normal) {
  const auto is_loose = [&](int body) {
    return world.motions[body].dynamic() && !world.motions[body].coupled();
  };
  if (is_loose(pair.a) && is_loose(pair.b)) return 1;
  // The path of a disc over straight sides is swept exactly.
  if (world.motions[pair.b].reach == 0 && !world.shapes[pair.a]->curved) return 1;
  const float slide = std::abs(cross(normal, pair.travel.linear)) +
                      kRollingWeight * std::abs(pair.travel.angular) * world.motions[pair.b].reach;
  return kLongestSlide / max(slide, kLongestSlide);
}

// Each old impulse goes to the nearest new point that faces the same way.
void carry_impulses(const World& world, const Pair& pair, const Sweep& sweep, const Manifold& manifold,
                    Vec turn_a, std::span<Point> points) {
  for (int old = 0; old < pair.points; ++old) {
    const Vec impulse = world.contacts.impulse(pair, old);
    if (impulse.x == 0 || manifold.count == 0) continue;
    const Touch<float> was =
        measure(world.contacts.feature(pair, old), {sweep.offset, {1, 0}, sweep.turn, {}, {}});
    int best = -1;
    float least = kFar;
    for (int i = 0; i < manifold.count; ++i) {
      const Candidate& candidate = manifold.points[i];
      const Vec normal = pair.tangled != 0 ? unrotate(turn_a, was.normal) : was.normal;
      if (dot(candidate.normal, normal) < kSameFacing || candidate.separation > sweep.margin) continue;
      const float distance = std::abs(cross(normal, candidate.position - was.arm_a)) +
                             (candidate.is_round() ? sweep.margin : 0);  // A face is the steadier.
      if (distance >= least) continue;
      least = distance;
      best = i;
    }
    if (best >= 0) points[best].impulse += impulse;
  }
}

// The pair's district, if `Refresher::apply` and `set_points` would only store its points there. Or else the
// commons.
int sole_district(const World& world, const Pair& pair) {
  const auto is_plain = [](const Motion& motion) {
    return !motion.dynamic() || (motion.awake() && !motion.needs_mechanism() && !motion.coupled());
  };
  const int district = ContactStore::district_of(pair, world.motions);
  const bool stays = pair.points == 0 || pair.district == district;
  return stays && pair.tangled == 0 && is_plain(world.motions[pair.a]) && is_plain(world.motions[pair.b])
             ? district
             : kCommons;
}

}  // namespace

void Refresher::refresh(World& world, std::span<const int> pairs, const Shifts& shifts, bool step_begins) {
  if (step_begins) short_lived_.clear();
  const int count = static_cast<int>(pairs.size());
  const int blocks = (count + kPairsPerBlock - 1) / kPairsPerBlock;
  if (std::ssize(findings_) < blocks) findings_.resize(blocks);
  parallel_for(world.threads, count, kPairsPerBlock, [&](int begin, int end) {
    Findings& findings = findings_[begin / kPairsPerBlock];
    findings.items.clear();
    findings.points.clear();
    for (int i = begin; i < end; ++i) {
      prefetch_ahead(world, pairs, i);
      examine(world, pairs[i], shifts, step_begins, findings);
    }
  });
  // Sleepers are woken last, because that moves the parked points on which the findings were based.
  sleepers_.clear();
  const auto for_each_item = [&](const auto& visit) {
    for (const Findings& findings : std::span(findings_).first(blocks)) {
      for (const Findings::Item& item : findings.items) visit(item, findings.points_of(item));
    }
  };
  for_each_district(world, blocks < kFewestBlocks ? 1 : world.threads, [&](int district) {
    for_each_item([&](const Findings::Item& item, std::span<const Point> points) {
      if (item.district == district)
        world.contacts.assign(world.pairs, item.pair, points, Home::kSwept, world.motions);
    });
  });
  for_each_item([&](const Findings::Item& item, std::span<const Point> points) {
    if (item.district == kCommons) apply(world, item, points);
    if (item.is_short_lived) short_lived_.push_back(item.pair);
  });
  for (const int body : sleepers_) wake(world, body);
}

void Refresher::list_expiring(World& world, std::vector<int>& pairs) {
  pairs.clear();
  std::erase_if(short_lived_, [&](int index) {
    Pair& pair = world.pairs[index];
    if (pair.a < 0 || !pair.is_short_lived()) return true;
    if (pair.until - world.now >= kShortestPath * world.substep_time) return false;
    if (!std::exchange(pair.stale, true)) pairs.push_back(index);
    return true;
  });
}

void Refresher::examine(World& world, int index, const Shifts& shifts, bool step_begins, Findings& findings) {
  Pair& pair = world.pairs[index];
  if (pair.sensing) return;
  if (pair.cored) {
    if (!step_begins) return;
    const Feature<float> cores{{}, {}, {}, 0, 0, world.motions[pair.a].core, world.motions[pair.b].core};
    findings.items.push_back({index, false, static_cast<int>(findings.points.size()), 1});
    findings.points.push_back({cores, pair.points > 0 ? world.contacts.impulse(pair, 0) : Vec{}});
    pair.until = kNever;
    return;
  }
  if (pair.points == 0 && !world.grid.box(pair.a).overlaps(world.grid.box(pair.b))) {
    findings.items.push_back({index, true, 0, 0});
    return;
  }
  const Relative relative(world, pair, shifts);
  if (contacts_hold(world, pair, relative, step_begins)) {
    if (step_begins) pair.until = kNever;
    return;
  }

  const Shape& a = *world.shapes[pair.a];
  const Shape& b = *world.shapes[pair.b];
  const float shortest = (kShortestPath + kRounding) * world.substep_time;
  const float rate = relative.bending_rate();
  const float time =
      rate * world.time_left() > 1 ? min(world.time_left(), max(1 / rate, shortest)) : world.time_left();
  pair.until = time < world.time_left() ? world.now + time : kNever;
  pair.start = relative.offset;
  pair.start_turn = relative.turn;
  pair.travel = relative.travel(time);
  pair.margin =
      min(a.margin, b.margin) + min(kMarginByTravel * std::sqrt(squared_size(pair.travel, relative.reach)),
                                    kMarginByThickness * min(a.thickness, b.thickness));
  if (pair.stale) {
    pair.material = material_of(world, pair);
    pair.one_way = is_one_way(world.bodies[pair.a].settings) || is_one_way(world.bodies[pair.b].settings);
  }
  const Sweep sweep{relative.offset, relative.turn, pair.travel,
                    pair.margin + relative.bulge(pair.travel, time)};
  // Curves stand out from their pieces. That may use up part of the margin, but not what a resting pair
  // needs.
  const Sweep wide{sweep.offset, sweep.turn, sweep.travel,
                   max(sweep.margin, kRestingShare * sweep.margin + a.bulge + b.bulge)};
  Manifold manifold(wide.margin);
  JOUNCE_KERNEL(collide)(a, b, wide, manifold);
  if (pair.one_way) keep_solid_side(world, pair, sweep, relative.turn_a, manifold);
  if (manifold.depth > 0 || pair.tangled != 0) untangle(a, b, sweep, relative.turn_a, pair, manifold);
  if (manifold.count > 0 && pair.tangled == 0) {
    float share = sliding_share(world, pair, manifold.points[0].normal);
    if (a.curved || b.curved)
      share = min(share, follow_curves(a, b, sweep, world.contacts.is_pressed(pair), manifold));
    // A path is given up a substep before its end.
    if (share < 1) pair.until = min(pair.until, world.now + max(time * share + world.substep_time, shortest));
  }
  pair.stale = pair.placed = false;
  if (manifold.count == 0 && pair.points == 0 && !pair.is_short_lived()) return;

  Point points[kMaxPoints];
  for (int i = 0; i < manifold.count; ++i) points[i] = {manifold.points[i].feature, {}};
  const std::span found(points, manifold.count);
  carry_impulses(world, pair, sweep, manifold, relative.turn_a, found);
  if (!found.empty()) set_rolling_resistance(world, pair, found);
  findings.items.push_back({index, false, static_cast<int>(findings.points.size()), manifold.count,
                            sole_district(world, pair), pair.is_short_lived()});
  findings.points.insert(findings.points.end(), found.begin(), found.end());
}

// What it does besides storing points, `sole_district` must rule out.
void Refresher::apply(World& world, const Findings::Item& item, std::span<const Point> points) {
  if (item.parted) return drop_pair(world, item.pair);
  const Pair& pair = world.pairs[item.pair];
  set_points(world, item.pair, points);
  if (points.empty()) return;
  for (const int body : {pair.a, pair.b}) {
    Motion& motion = world.motions[body];
    if (motion.dynamic() && !motion.awake()) sleepers_.push_back(body);
    if (pair.tangled != 0) motion.due = true;
  }
}

}  // namespace jounce::physics
