#include "soft/knots.hpp"

namespace jounce::soft {
namespace {

// In seconds: how long it may be caught, and then undone for. That goes on until it holds less energy than it
// did.
constexpr float kLongestKnot = 0.4f, kShortestUndoing = 0.15f, kLongestUndoing = 3;
constexpr float kLeastKnot = 0.5f;  // In px.
// Of its load times its largest bend: the energy of a knot, and of one that lies through itself. Jelly that
// is only pressed into itself at the foot of a heap holds less, and would be undone again and again.
constexpr float kKnotShare = 2, kCrossedShare = 0.15f;
// In px/s². Under more, it could not be undone. Neighbours that are hooked into a knot press with less.
constexpr float kCrushingBurden = 32000;
// One with less energy than so many times that of its flutter is only wobbling.
constexpr float kKnotOverMotion = 5;
// In 1/s: how fast nodes near their places, and how fast they take that speed. The two are critically damped.
constexpr float kUndoingRate = 50, kFollowingRate = 4 * kUndoingRate;

bool lies_through_itself(int slot, std::span<const Encounter> encounters) {
  const auto own = std::ranges::equal_range(encounters, std::pair(slot, slot), {},
                                            [](const Encounter& each) { return std::pair(each.a, each.b); });
  return std::ranges::any_of(own, &Encounter::is_tangled);
}

// By Clapeyron's theorem, a body at rest holds about half the work of its loads over its bends, and no more.
bool is_caught(const Flesh& flesh, std::span<const Encounter> encounters) {
  const float bend = flesh.jelly->largest_bend(), spin = flesh.bulk.velocity.angular;
  if (bend < kLeastKnot || flesh.jelly->burden > kCrushingBurden) return false;
  const float load = flesh.bulk.mass * (flesh.jelly->burden + spin * spin * length(flesh.box.half()));
  const float share = lies_through_itself(flesh.jelly->slot, encounters) ? kCrossedShare : kKnotShare;
  return flesh.elastic_energy() > share * load * bend + kKnotOverMotion * flesh.flutter_energy();
}

}  // namespace

bool watch_for_knots(const Flesh& flesh, std::span<const Encounter> encounters, float time) {
  Jelly& jelly = *flesh.jelly;
  if (jelly.is_being_undone()) {
    jelly.undoing_time += time;
    const bool is_undone =
        jelly.undoing_time > kShortestUndoing && flesh.elastic_energy() < jelly.caught_energy;
    if (is_undone || jelly.undoing_time > kLongestUndoing) jelly.undoing_time = 0;
  } else if (jelly.caught_time = is_caught(flesh, encounters) ? jelly.caught_time + time : 0;
             jelly.caught_time > kLongestKnot) {
    jelly.caught_time = 0;
    jelly.undoing_time = time;
    jelly.caught_energy = flesh.elastic_energy();
  }
  return jelly.caught_time > 0 || jelly.is_being_undone();
}

float elastic_share(const Jelly& jelly) {
  if (!jelly.is_being_undone()) return 1;
  return max(jelly.undoing_time - kShortestUndoing, 0.0f) / (kLongestUndoing - kShortestUndoing);
}

void undo_knots(Flesh& flesh, float time) {
  const Tissue& tissue = *flesh.jelly->tissue;
  const Vec turn = flesh.best_turn() * static_cast<float>(flesh.jelly->scale);
  const float share = min(kFollowingRate * time, 1.0f);
  const Bulk bulk = flesh.find_bulk();
  Vec rest_centre{};
  for (const int node : tissue.all)
    rest_centre += tissue.rest[node] * (1 / (flesh.inverse_mass(node) * bulk.mass));
  for (const int node : tissue.all) {
    const Vec arm = flesh.places[node] - bulk.centre;
    const Vec wanted =
        bulk.velocity.at(arm) + (rotate(turn, tissue.rest[node] - rest_centre) - arm) * kUndoingRate;
    flesh.velocities[node] += (wanted - flesh.velocities[node]) * share;
  }
}

}  // namespace jounce::soft
