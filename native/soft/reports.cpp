#include "soft/reports.hpp"

namespace jounce::soft {
namespace {

using physics::Bearing;
using physics::EventType;

constexpr double kSameNormal = 0.9;   // A cosine. Touches that are so alike are one bearing.
constexpr double kTouchingGap = 0.1;  // In px, for a point that bears nothing.

Vec out_of_b(const Touch& touch) { return touch.point >= 0 ? touch.normal : -touch.normal; }

void add_bearings(std::vector<Bearing>& bearings, const Encounter& encounter, Vec64 base) {
  std::vector<double> weights;
  for (const Touch& touch : encounter.touches) {
    if (touch.force.x == 0 && touch.gap > kTouchingGap) continue;
    const Vec64 normal = widen(out_of_b(touch)), point = base + widen(touch.place);
    std::size_t same = 0;
    while (same < bearings.size() && dot(bearings[same].normal, normal) < kSameNormal) ++same;
    if (same == bearings.size()) {
      bearings.push_back({encounter.b, point, normal, {}});
      weights.push_back(0);
    }
    Bearing& bearing = bearings[same];
    const double weight = double{touch.force.x} + kTiny, share = weight / (weights[same] += weight);
    bearing.point += (point - bearing.point) * share;
    bearing.normal = direction(bearing.normal + (normal - bearing.normal) * share);
    bearing.force += rotate(normal, widen(touch.force));
  }
  // What is so near must wake with it.
  if (bearings.empty() && !encounter.touches.empty())
    bearings.push_back(
        {encounter.b, base + widen(encounter.touches[0].place), widen(out_of_b(encounter.touches[0])), {}});
}

}  // namespace

void report_meeting(World& world, const Company& company, Encounter& encounter, const Touch& touch) {
  encounter.is_touching = true;
  if (!world.reports_touches) return;
  // A point of what rolls on to the next tile comes down fast, but that is no blow.
  const float falling = -dot(company.flesh(encounter.a)->bulk.velocity.linear, out_of_b(touch));
  const bool rolls_on =
      encounter.has_seams &&
      std::ranges::any_of(world.soft_bearings_of(encounter.a), [&](const Bearing& each) {
        return each.other != encounter.b && dot(each.normal, widen(out_of_b(touch))) > kSameNormal;
      });
  const float speed = max(rolls_on ? min(touch.approach, falling) : touch.approach, 0.0f);
  const float mobility = world.poses[encounter.a].inverse_mass + world.poses[encounter.b].inverse_mass;
  world.events.push_back({EventType::kCollision, world.bodies[encounter.a].id, world.bodies[encounter.b].id,
                          narrow(company.flesh(encounter.a)->base) + touch.place, -out_of_b(touch), speed,
                          speed / mobility});
}

void report_parting(World& world, Encounter& encounter) {
  if (!std::exchange(encounter.is_touching, false) || !world.reports_touches) return;
  const physics::Pose &a = world.poses[encounter.a], &b = world.poses[encounter.b];
  world.events.push_back({EventType::kSeparation, world.bodies[encounter.a].id, world.bodies[encounter.b].id,
                          a.centre(),
                          world.shapes[encounter.b]->is_wall() ? perp(b.turn) : direction(a.to(b)), 0});
}

void report_bearings(World& world, const Company& company, std::span<const Encounter> encounters) {
  world.soft_bearings.resize(world.bodies.size());
  for (std::vector<Bearing>& bearings : world.soft_bearings) bearings.clear();
  std::vector<Bearing> found;
  for (const Encounter& encounter : encounters) {
    if (encounter.a == encounter.b) continue;
    found.clear();
    add_bearings(found, encounter, company.flesh(encounter.a)->base);
    for (const Bearing& bearing : found) {
      world.soft_bearings[encounter.a].push_back(bearing);
      world.soft_bearings[encounter.b].push_back(
          {encounter.a, bearing.point, -bearing.normal, -bearing.force});
    }
  }
}

}  // namespace jounce::soft
