// The nodes round a point of the art, by which a joint holds it. One alone would be pulled out as a spike.
//
// The point follows the shift, turn and enlargement that best fit the nodes. That is linear in their places,
// so a joint does no work however they are strained.
#pragma once

#include "soft/jelly.hpp"

namespace jounce::soft {

class Patch {
 public:
  // z ↦ point + turn z in complex numbers, with z from the point at rest. Or the rate of that.
  struct Fit {
    Vec point, turn;
  };

  // The point is from the centre of mass, at rest and at a scale of 1.
  Patch(const Tissue& tissue, Vec point);

  // To the nodes' places, or their velocities.
  template <class Value>
  Fit fit(const Value& value_of) const {
    Vec mean{}, turn{};
    for (const Member& member : members_) mean += value_of(member.node) * member.share;
    for (const Member& member : members_)
      turn += unrotate(member.arm, value_of(member.node) - mean) * member.share;
    turn = turn * (1 / gyration_);
    return {mean + rotate(turn, arm_), turn};
  }

  // Calls push(node, change of velocity) for impulses on the point and on the turn, at a density of 1.
  template <class Push>
  void spread(Fit impulse, const Push& push) const {
    const auto [mean, turn] = changes(impulse);
    for (const Member& member : members_) push(member.node, mean + rotate(turn, member.arm));
  }
  // What that adds to the rate of the fit.
  Fit response(Fit impulse) const {
    const auto [mean, turn] = changes(impulse);
    return {mean + rotate(turn, arm_), turn};
  }

 private:
  struct Member {
    int node;
    float share;  // Of the mass.
    Vec arm;      // From their centre.
  };

  std::pair<Vec, Vec> changes(Fit impulse) const {
    return {impulse.point * (1 / mass_),
            (unrotate(arm_, impulse.point) + impulse.turn) * (1 / (mass_ * gyration_))};
  }

  std::vector<Member> members_;
  Vec arm_{};                      // From their centre to the point.
  float mass_ = 0, gyration_ = 0;  // The latter is the square of the radius.
};

// From a point of the art at rest to where a joint there now holds, and back. Both are from the art's origin.
Vec64 bent(const Jelly& jelly, Vec64 point);
Vec64 unbent(const Jelly& jelly, Vec64 point);

// Notes in a joint's settings where its soft bodies have carried its anchors.
void bend_anchors(std::span<const Jelly> jellies, physics::JointSettings& settings);

}  // namespace jounce::soft
