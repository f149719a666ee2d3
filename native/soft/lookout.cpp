#include "soft/lookout.hpp"

#include "base/threads.hpp"
#include "base/vector_path.hpp"
#include "physics/crowds.hpp"
#include "physics/one_way.hpp"
#include "physics/pairs.hpp"
#include "physics/sleep.hpp"
#include "soft/glue.hpp"
#include "soft/reports.hpp"
#include "soft/search.hpp"
#include "soft/tangles.hpp"
#include "soft/tiles.hpp"
#include "soft/touches.hpp"

namespace jounce::soft {
namespace {

constexpr int kEncountersPerBlock = 16;
// Points are watched within this many px, and this many times what they can close in a substep.
constexpr float kLeastReach = 0.25f, kReachByTravel = 1.5f;
constexpr float kLongestTravel = 24;  // In px. Faster than this, every point would be watched by every edge.
// Candidates are found for so many substeps' closing further, within these bounds in px.
constexpr float kSubstepsAhead = 8, kLeastSlack = 1.5f, kMostSlack = 6;
constexpr float kSkin = 0.2f;  // In px, between soft bodies. Their pictures stand out from their edges.
// In node spacings: how deep surfaces must cross to be tangled, and how shallowly to be clear again.
constexpr float kTangledDepth = 0.25f, kClearDepth = 0.02f;
constexpr double kTimeBetweenChecks = 0.25;  // In seconds. A blow's overlap is gone by the next.
constexpr int kMostPeers = 24;               // Onwards along x, so that thousands in one spot can be borne.
constexpr float kLikeSize = 2.5f;  // A body that is this many times as large is a place to get out of.

float spacing_of(const Flesh& flesh) {
  return flesh.jelly->tissue->spacing * static_cast<float>(flesh.jelly->scale);
}

float travel_of(const World& world, const Flesh& flesh) {
  return (length(flesh.bulk.velocity.linear) + flesh.spread) * world.substep_time;
}

float speed_of(const World& world, const Company& company, const Encounter& encounter) {
  const Flesh& a = *company.flesh(encounter.a);
  if (encounter.a == encounter.b) return 2 * a.flutter;
  if (const Flesh* b = company.flesh(encounter.b))
    return length(a.bulk.velocity.linear - b->bulk.velocity.linear) + a.spread + b->spread;
  const Move other = world.velocities[encounter.b];
  const Vec arm = narrow(a.base - world.poses[encounter.b].exact_centre()) + a.box.centre();
  return length(a.bulk.velocity.linear - other.at(arm)) + a.spread +
         std::abs(other.angular) * length(a.box.half());
}

// A point that is surely inside.
Vec heart_of(const Surface& surface, const Flesh* flesh, const physics::Shape& shape) {
  if (flesh != nullptr) {
    const auto& nodes = flesh->jelly->tissue->mesh->elements[0];
    return (surface.at(nodes[3]) + surface.at(nodes[4]) + surface.at(nodes[5])) * (1.0f / 3);
  }
  const physics::Piece& piece = shape.pieces[0];
  Vec sum{};
  for (int i = 0; i < piece.count; ++i) sum += piece.vertex(i);
  return surface.offset + rotate(surface.turn, sum * (1 / static_cast<float>(piece.count)));
}

Vec escape_of(const Encounter& encounter, const Surface& a, const Surface& b) {
  const float size_a = length(a.box.half()), size_b = length(b.box.half());
  if (size_b > kLikeSize * size_a) return way_out(b, a.box.centre()).normal;
  if (size_a > kLikeSize * size_b) return -way_out(a, b.box.centre()).normal;
  const auto nudge = [&](int slot) {  // It gives each body in one spot its own way.
    return narrow(physics::turn_of_degrees(physics::kGoldenAngle * slot)) * (0.01f * size_a);
  };
  return direction(a.box.centre() + nudge(encounter.a) - b.box.centre() - nudge(encounter.b));
}

void check_tangle(const World& world, const Company& company, Encounter& encounter, const Surface& a,
                  const Surface& b, bool glued) {
  const Flesh* flesh = company.flesh(encounter.a);
  const bool is_one_way = physics::is_one_way(world.bodies[encounter.b].settings);
  const bool is_unsupported = is_one_way && encounter.touches.empty();
  const float depth = min(spacing_of(*flesh) * (encounter.is_tangled ? kClearDepth : kTangledDepth),
                          is_unsupported ? physics::kFoothold : kFar);
  const bool is_through =
      glued || crosses(a, b, depth) ||
      (&a != &b && (is_sunk(a, b, depth) || is_sunk(b, a, depth) ||
                    contains(b, heart_of(a, flesh, *world.shapes[encounter.a])) ||
                    contains(a, heart_of(b, company.flesh(encounter.b), *world.shapes[encounter.b]))));
  // Under a load, it would only sink further in without its contacts.
  const Flesh* other = company.flesh(encounter.b);
  const float force = encounter.force();
  const bool is_free =
      glued || (!flesh->is_burdened(force) && (other == nullptr || !other->is_burdened(force)));
  const bool is_sure = encounter.is_placed || (encounter.is_suspect && is_free) || is_unsupported;
  if (is_through && is_sure && !encounter.is_tangled && &a != &b && !is_one_way)
    encounter.escape = escape_of(encounter, a, b);
  encounter.is_tangled = is_through && (is_sure || encounter.is_tangled);
  encounter.is_suspect = is_through;
}

// Whether a point lies just behind an edge at rest, as across a stroke or round a corner.
bool is_across(const Tissue& tissue, Candidate candidate) {
  constexpr float kWidestStroke = 2;  // In node spacings. The sides of a wider one are never near.
  const Vec start = tissue.rest[candidate.edge], along = tissue.rest[tissue.rim.next[candidate.edge]] - start;
  const Vec arm = tissue.rest[candidate.point] - start;
  return cross(along, arm) > 0 && length(arm - along * 0.5f) < kWidestStroke * tissue.spacing;
}

void find_candidates(Encounter& encounter, const Surface& a, const Surface& b, float margin) {
  std::vector<Candidate>& found = encounter.candidates;
  found.clear();
  if (b.is_wall()) {
    for (const auto* points : {&a.rim->points, &a.rim->inner}) {
      for (const int point : *points) {
        if (cross(b.turn, a.at(point) - b.offset) > -margin) found.push_back({point, 0});
      }
    }
  } else {
    if (&a != &b) JOUNCE_KERNEL(search)(b, a, margin, ~0, found);
    JOUNCE_KERNEL(search)(a, b, margin, 0, found);
  }
  std::ranges::sort(found, {}, [](Candidate each) { return std::pair(each.point, each.edge); });
}

}  // namespace

void Lookout::look(World& world, Company& company, std::vector<Encounter>& encounters) {
  list_pairs(world, company);
  renew(world, encounters);
  if (world.now == 0) outer_force_ = outer_force(world, encounters);
  threats_.assign(world.bodies.size(), 0);
  for (Encounter& encounter : encounters) {
    if (!is_active(world, encounter)) continue;
    encounter.speed = speed_of(world, company, encounter);
    for (const int body : {encounter.a, encounter.b}) threats_[body] = max(threats_[body], encounter.speed);
  }

  // Those that it wakes have encounters of their own.
  std::vector<char> is_examined(encounters.size());
  for (std::size_t awake = -1; awake != world.awake.size();) {
    awake = world.awake.size();
    due_.clear();
    for (int i = 0; i < std::ssize(encounters); ++i) {
      if (!is_active(world, encounters[i]) || std::exchange(is_examined[i], 1) != 0) continue;
      company.meet(world, encounters[i].b);
      due_.push_back(i);
    }
    scratches_.resize(max(scratches_.size(), due_.size() / kEncountersPerBlock + 1));
    parallel_for(world.threads, static_cast<int>(due_.size()), kEncountersPerBlock, [&](int begin, int end) {
      for (int i = begin; i < end; ++i)
        examine(world, company, encounters[due_[i]], scratches_[begin / kEncountersPerBlock]);
    });
    for (const int index : due_) {
      const Encounter& encounter = encounters[index];
      if (encounter.touches.empty() && !encounter.is_tangled) continue;
      for (const int body : {encounter.a, encounter.b}) {
        if (world.motions[body].yields() && !world.motions[body].awake()) wake(world, body);
      }
    }
  }
}

// Soft bodies find each other by sweeping along x, and rigid ones in the world's grid.
void Lookout::list_pairs(const World& world, const Company& company) {
  pairs_.clear();
  extents_.clear();
  const auto add = [&](int a, int b) {
    if (!world.bodies[b].settings.sensor && physics::may_meet(world, a, b)) pairs_.emplace_back(a, b);
  };
  for (const Flesh& flesh : company.fleshes) {
    const int slot = flesh.jelly->slot;
    const Vec base = narrow(flesh.base);
    const Box box = Box{flesh.box.low + base, flesh.box.high + base}.grown(
        kLeastSlack + kReachByTravel * travel_of(world, flesh));
    if (!world.bodies[slot].settings.solid || world.bodies[slot].settings.sensor) continue;
    if (!flesh.jelly->is_being_undone()) pairs_.emplace_back(slot, slot);
    extents_.push_back({box, slot});
    world.grid.query(box, [&](int other) {
      if (!world.motions[other].soft) add(slot, other);
    });
  }
  std::ranges::sort(extents_, {}, [](const Extent& each) { return std::pair(each.box.low.x, each.slot); });
  for (auto first = extents_.begin(); first != extents_.end(); ++first) {
    const std::size_t most = pairs_.size() + kMostPeers;
    for (auto other = first + 1; other != extents_.end() && other->box.low.x <= first->box.high.x; ++other) {
      const bool is_peer = 2 * length(other->box.half()) > length(first->box.half());
      if (first->box.overlaps(other->box) && (pairs_.size() < most || !is_peer))
        add(min(first->slot, other->slot), max(first->slot, other->slot));
    }
  }
  std::ranges::sort(pairs_);
}

void Lookout::renew(World& world, std::vector<Encounter>& encounters) {
  const auto pair_of = [](const Encounter& each) { return std::pair(each.a, each.b); };
  if (std::ranges::equal(encounters, pairs_, {}, pair_of)) return;
  renewed_.clear();
  auto old = encounters.begin();
  for (const auto& pair : pairs_) {
    for (; old != encounters.end() && pair_of(*old) < pair; ++old) report_parting(world, *old);
    const bool is_known = old != encounters.end() && pair_of(*old) == pair;
    renewed_.push_back(is_known ? std::move(*old++) : Encounter{pair.first, pair.second});
  }
  for (; old != encounters.end(); ++old) report_parting(world, *old);
  encounters.swap(renewed_);
}

void Lookout::examine(const World& world, const Company& company, Encounter& encounter,
                      std::vector<Touch>& scratch) const {
  const Flesh& flesh = *company.flesh(encounter.a);
  const Surface a = company.surface(world, encounter.a, flesh.base);
  const Surface other = company.surface(world, encounter.b, flesh.base);
  const Surface& b = encounter.a == encounter.b ? a : other;
  const bool is_soft = company.flesh(encounter.b) != nullptr;
  const bool is_one_way = physics::is_one_way(world.bodies[encounter.b].settings);
  // A blow from elsewhere could otherwise drive it through a thin wall before that is noticed.
  const float speed = is_soft ? encounter.speed : max(encounter.speed, threats_[encounter.a]);
  const float travel = min(speed * world.substep_time, &a == &b ? spacing_of(flesh) : kLongestTravel);
  const float reach =
      kLeastReach + kReachByTravel * travel + (encounter.is_placed ? kTangledDepth * spacing_of(flesh) : 0);

  const auto period = static_cast<std::int64_t>(std::ceil(kTimeBetweenChecks / world.step_time));
  const bool is_routine =
      world.now == 0 && (encounter.is_tangled || (world.steps + encounter.a + encounter.b) % period == 0);
  if (!b.is_wall() && (encounter.is_placed || is_routine || (is_one_way && encounter.touches.empty())))
    check_tangle(world, company, encounter, a, b, is_routine && is_glued(company, encounter, outer_force_));
  encounter.is_stale |= encounter.has_seams && world.now == 0;  // The other tiles may have gone.
  if (encounter.is_tangled) {
    encounter.candidates.clear();
    encounter.slack = 0;
  } else if (encounter.is_stale || encounter.slack < reach) {
    float depth = 0;
    for (const Touch& touch : encounter.touches) depth = max(depth, -touch.gap);
    encounter.slack = reach + std::clamp(kSubstepsAhead * travel, kLeastSlack, kMostSlack);
    find_candidates(encounter, a, b, encounter.slack + depth + kSkin);
    hide_seams(world, flesh.base, a, b, encounter.slack, encounter);
    if (&a == &b)
      std::erase_if(encounter.candidates,
                    [&](Candidate each) { return is_across(*flesh.jelly->tissue, each); });
  }
  encounter.slack -= encounter.speed * world.substep_time;
  encounter.is_stale = encounter.is_placed = false;
  if (encounter.candidates.empty() && encounter.touches.empty() && !encounter.is_near) return;
  measure({a, b, reach, &a == &b ? kTangledDepth * spacing_of(flesh) : kFar, is_soft && &a != &b ? kSkin : 0,
           is_one_way ? solid_side(world, encounter.b) : Vec{}},
          encounter, scratch);
}

}  // namespace jounce::soft
