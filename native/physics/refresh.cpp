#include "physics/refresh.hpp"

#include "base/threads.hpp"
#include "base/vector_path.hpp"
#include "physics/curves.hpp"
#include "physics/districts.hpp"
#include "physics/materials.hpp"
#include "physics/one_way.hpp"
#include "physics/pairs.hpp"
#include "physics/seams.hpp"
#include "physics/sleep.hpp"
#include "physics/tempo.hpp"
#include "physics/untangle.hpp"

namespace jounce::physics {
namespace {

constexpr int kPairsPerBlock = 16;
constexpr int kFewestBlocks = 4;  // Whose findings are worth storing on several threads.
// In px. Two that touch are looked at again when they have slid this far, since parts that had no point may
// meet. Turning counts so many times.
constexpr float kLongestSlide = 9, kRollingWeight = 2;
// A pair's margin grows by this share of its travel, up to this share of the thinner body.
constexpr float kMarginByTravel = 0.1f, kMarginByThickness = 0.25f;
constexpr float kSameFacing = 0.9f;  // A cosine: an impulse is carried over to a normal this near.

// How much of its path the pair may slide along these contacts. Loose bodies are spared, or piles would be
// slow.
float sliding_share(const World& world, const Pair& pair, Vec normal) {
  if (world.motions[pair.a].loose() && world.motions[pair.b].loose()) return 1;
  // The path of a disc over straight sides is swept exactly.
  if (world.motions[pair.b].reach == 0 && !world.shapes[pair.a]->curved) return 1;
  const float slide = std::abs(cross(normal, pair.travel.linear)) +
                      kRollingWeight * std::abs(pair.travel.angular) * world.motions[pair.b].reach;
  return kLongestSlide / max(slide, kLongestSlide);
}

// Whether the pieces will do for the curves: two tumble past each other, and neither is far from its outline.
// The travel is too long for `still_true`, so the pair is looked at again in the next step, and has its
// curves back when it has slowed.
bool is_rough(const World& world, const Pair& pair, const Course<float>& course) {
  const Shape &a = *world.shapes[pair.a], &b = *world.shapes[pair.b];
  return pair.tumbling && course.size > kRestingShare * pair.margin &&
         max(a.bulge, a.dent) + max(b.bulge, b.dent) < pair.margin;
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
    findings.districts = 0;
    for (int first = begin; first < end; first += kPairsInSurvey) {
      const std::span<const int> some = pairs.subspan(first, min(kPairsInSurvey, end - first));
      for (int i = first; i < first + kPairsInSurvey; ++i) prefetch_ahead(world, pairs, i);
      Survey survey;
      JOUNCE_KERNEL(survey_pairs)(world, some, shifts, step_begins, survey);
      for (unsigned left = survey.due; left != 0; left &= left - 1)
        world.contacts.prefetch_points(world.pairs[some[std::countr_zero(left)]]);
      for (unsigned left = survey.parted | survey.due; left != 0; left &= left - 1) {
        const int lane = std::countr_zero(left);
        if ((survey.parted >> lane & 1) != 0) {
          findings.items.push_back({some[lane], true, 0, 0});
        } else {
          examine(world, some[lane], lane_of(survey.courses, lane), findings);
        }
      }
    }
  });
  // Sleepers are woken last, because that moves the parked points on which the findings were based.
  sleepers_.clear();
  const std::span<const Findings> all = std::span(findings_).first(blocks);
  for_each_district(world, blocks < kFewestBlocks ? 1 : world.threads, [&world, all](int district) {
    for (const Findings& findings : all) {
      if ((findings.districts >> district & 1) == 0) continue;
      for (const Findings::Item& item : findings.items) {
        if (item.district == district)
          world.contacts.assign(world.pairs, item.pair, findings.points_of(item), Home::kSwept,
                                world.motions);
      }
    }
  });
  for (const Findings& findings : all) {
    for (const Findings::Item& item : findings.items) {
      if (item.district == kCommons) apply(world, item, findings.points_of(item));
      if (item.is_short_lived) short_lived_.push_back(item.pair);
    }
  }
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

void Refresher::examine(World& world, int index, const Course<float>& course, Findings& findings) {
  Pair& pair = world.pairs[index];
  if (pair.cored) {
    const Feature<float> cores{{}, {}, {}, 0, 0, world.motions[pair.a].core, world.motions[pair.b].core};
    findings.items.push_back({index, false, static_cast<int>(findings.points.size()), 1});
    findings.points.push_back({cores, pair.points > 0 ? world.contacts.impulse(pair, 0) : Vec{}});
    pair.until = kNever;
    return;
  }

  const Shape& a = *world.shapes[pair.a];
  const Shape& b = *world.shapes[pair.b];
  const float time = course.time;
  pair.until = time < world.time_left() ? world.now + time : kNever;
  pair.start = course.offset;
  pair.start_turn = course.turn;
  pair.travel = course.travel;
  const bool tumbles = world.motions[pair.a].tumbles || world.motions[pair.b].tumbles;
  pair.margin = min(a.margin, b.margin) + (tumbles ? min(a.leeway, b.leeway) : 0) +
                min(kMarginByTravel * course.size, kMarginByThickness * min(a.thickness, b.thickness));
  const bool both_tumble = world.motions[pair.a].tumbles && world.motions[pair.b].tumbles;
  if (std::exchange(pair.tumbling, both_tumble) != both_tumble || pair.stale) {
    pair.material = material_of(world, pair);
    pair.one_way = is_one_way(world.bodies[pair.a].settings) || is_one_way(world.bodies[pair.b].settings);
  }
  const Sweep sweep{course.offset, course.turn, course.travel, pair.margin + course.bulge};
  const bool has_curves = (a.curved || b.curved) && !is_rough(world, pair, course);
  // Curves stand out from their pieces. That may use up part of the margin, but not what a resting pair
  // needs.
  const Sweep wide{sweep.offset, sweep.turn, sweep.travel,
                   max(sweep.margin, has_curves ? kRestingShare * sweep.margin + a.bulge + b.bulge : 0)};
  Manifold manifold(wide.margin);
  JOUNCE_KERNEL(collide)(a, b, wide, manifold);
  if (pair.one_way) keep_solid_side(world, pair, sweep, course.turn_a, manifold);
  if (manifold.depth > 0 || pair.tangled != 0)
    untangle(a, b, sweep, course.turn_a, is_track(world, pair), pair, manifold);
  if (manifold.count > 0 && pair.tangled == 0) {
    float share = sliding_share(world, pair, manifold.points[0].normal);
    if (has_curves) {
      const Care care = is_track(world, pair)             ? Care::kTrack
                        : world.contacts.is_pressed(pair) ? Care::kPressed
                                                          : Care::kLeast;
      share = min(share, follow_curves(a, b, sweep, care, manifold));
    }
    share = min(share, smooth_seams(world, pair, sweep, manifold));
    // A path is given up a substep before its end.
    if (share < 1)
      pair.until = min(pair.until, world.now + max(time * share + world.substep_time, shortest_path(world)));
  }
  pair.stale = pair.placed = false;
  if (manifold.count == 0 && pair.points == 0 && !pair.is_short_lived()) return;

  Point points[kMaxPoints];
  for (int i = 0; i < manifold.count; ++i) points[i] = {manifold.points[i].feature, {}};
  const std::span found(points, manifold.count);
  carry_impulses(world, pair, sweep, manifold, course.turn_a, found);
  if (!found.empty()) set_rolling_resistance(world, pair, found);
  findings.items.push_back({index, false, static_cast<int>(findings.points.size()), manifold.count,
                            sole_district(world, pair), pair.is_short_lived()});
  findings.districts |= 1u << findings.items.back().district;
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
