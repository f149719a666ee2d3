#include "physics/tempo.hpp"

#include "physics/materials.hpp"

namespace jounce::physics {
namespace {

// In a track's hollow, a body goes no further than this many radians round it.
constexpr float kWidestSwing = 0.08f;
// In px: the least that it is held to. Where many bodies pay for that, it must be on the track already.
constexpr float kShortestApproach = 0.5f, kShortestCrowdedApproach = 1.5f;
// Bodies that bounce harder than this can turn all their speed into spin within the step, so get shorter
// ones.
constexpr float kWhirlingRestitution = 0.5f, kLongestWhirlingApproach = 3;

// The least radius of a path that b could take round a hollow of a, within this travel. Its contacts cannot
// tell: it may come from a straight.
float tightest_bend(const World& world, const Pair& pair, float travel) {
  const Shape& track = *world.shapes[pair.a];
  const Pose& pose = world.poses[pair.a];
  const float radius = world.shapes[pair.b]->radius, range = radius + travel;
  float tightest = kFar;
  track.pieces_in(Box::around(unrotate(pose.turn, pose.to(world.poses[pair.b])), {range, range}),
                  [&](const Piece& piece) {
                    for (int i = 0; piece.count > 1 && i < piece.count; ++i) {
                      for (const int arc : {piece.arcs[i], track.arcs[piece.arcs[i]].previous}) {
                        const float bend = -track.arcs[arc].radius - radius;
                        if (bend > 0) tightest = min(tightest, bend);
                      }
                    }
                  });
  return tightest;
}

bool is_close(const World& world, const Pair& pair) {
  for (int i = 0; i < pair.points; ++i) {
    if (world.contacts.row(pair, i).separation < world.shapes[pair.b]->margin) return true;
  }
  return false;
}

}  // namespace

float substep_rate(const World& world, const Pair& pair) {
  const Move a = world.velocities[pair.a];
  const Move b = world.velocities[pair.b];
  const float reach_a = world.motions[pair.a].reach;
  const float reach_b = world.motions[pair.b].reach;
  const float spin_a = reach_a > 0 ? std::abs(a.angular) : 0;
  const float spin_b = reach_b > 0 ? std::abs(b.angular) : 0;
  const float speed = length(b.linear - a.linear) + spin_a * reach_a + spin_b * reach_b;
  const float turning_rate = max(spin_a, spin_b) * (1 / kWidestTurn);
  const bool is_crowded = world.awake.size() > kFewBodies;
  const float shortest = is_crowded ? kShortestCrowdedApproach : kShortestApproach;
  if (speed < shortest * kSubstepRate) return turning_rate;
  const bool whirls = reach_b > 0 && restitution_of(world, pair) > kWhirlingRestitution;
  float longest = whirls ? kLongestWhirlingApproach : kLongestApproach;
  if (world.shapes[pair.a]->curved && is_track(world, pair) && (!is_crowded || is_close(world, pair))) {
    const float bend = tightest_bend(world, pair, speed * static_cast<float>(world.step_time));
    longest = std::clamp(kWidestSwing * bend, shortest, longest);
  }
  return max(speed / longest, turning_rate);
}

}  // namespace jounce::physics
