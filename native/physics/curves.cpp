#include "physics/curves.hpp"

#include <optional>
#include <span>

namespace jounce::physics {
namespace {

constexpr int kLongestWalk = 24;  // In arcs. A point that would have to go further stays on its pieces.
// So many of them may be spent on walking to and fro where the other outline's arc changes.
constexpr int kLongestHesitation = 12;
constexpr float kShortFlat = 4;  // In px. Shorter, and small rounded boxes hop; longer, and piles are slower.
// A circle fits into a hollow if it leaves this share of its radius free. With less, the normal would spin.
constexpr float kLeastClearance = 0.01f;
// A cosine. Two circles that almost coincide may be nearest so far round that neither has an arc there.
constexpr float kOnArcs = 0.98f;
// In radians: how far a normal may be out before its point is found again. A slide loses its square each
// time. A hollow needs more care, since it aims whatever leaves it.
constexpr float kStaleAngle = 0.02f, kStaleHollowAngle = 0.001f;
// A point that has walked off leaves its plane behind as a guard, this many px inside the outline, if their
// normals differ by more than this cosine or it was far. That stops what moves too fast to be followed.
constexpr float kGuardDepth = 0.5f, kGuardAngle = 0.9f;
// In a hollow it lies deeper by what a substep along the tangent leaves the curve, but no more than this.
constexpr float kMostGuardDepth = 3;
constexpr float kTouchingGap = 0.1f;  // In px.

// A corner has no radius.
struct Circle {
  Vec centre;
  float radius;
};

// The place on an outline that is nearest to a point.
struct Foot {
  int arc;
  Vec point, normal;
  float curvature;
  int corner;  // If the point is beyond a convex corner, the arc that starts there; or else kNoArc.

  // The normal of its circle of curvature that passes through a point.
  Vec normal_towards(Vec other) const { return direction(normal + (other - point) * curvature); }
};

// A circle of one body, and its foot on the other, each in its own body's coordinates.
struct Meeting {
  bool circle_on_a;
  Circle circle;
  Foot foot;
  Seed seed;             // From which it is found again at once.
  bool swapped = false;  // The walk ran into a corner, which is now its circle.
  int beyond = kNoArc;   // It is beside a short flat, and this arc starts at the other end of that.
  int flat = kNoArc;     // The walk ended at this straight arc, which comes nearer still.
};

Circle circle_of(const Arc& arc) { return {arc.centre, arc.radius}; }

Foot foot_on(const Arc& arc, int index, Vec point) {
  if (arc.curvature != 0) {
    const Circle circle = circle_of(arc);
    const Vec normal = direction((point - circle.centre) * arc.curvature);
    return {index, circle.centre + normal * circle.radius, normal, arc.curvature, kNoArc};
  }
  // It may still be slightly bent.
  const Vec chord = arc.end - arc.start;
  const float share = std::clamp(dot(point - arc.start, chord) / (dot(chord, chord) + kTiny), 0.0f, 1.0f);
  const Vec bend = arc.end_normal - arc.start_normal;
  const Vec normal = direction(arc.start_normal + bend * share);
  if (arc.plain)
    return {index, point - normal * dot(normal, point - (arc.start + arc.end) * 0.5f), normal, 0, kNoArc};
  return {index, arc.start + chord * share + normal * (0.5f * dot(bend, chord) * share * (1 - share)), normal,
          0, kNoArc};
}

// Beyond the centre of a hollow, the outline comes nearer both ways. The walk then goes back, unless
// `heading` is 1.
std::optional<Foot> find_foot(const Shape& shape, int index, Vec point, int heading = 0) {
  for (int walked = 0; walked < kLongestWalk; ++walked) {
    const Arc& arc = shape.arcs[index];
    const bool behind = heading <= 0 && cross(arc.start_normal, point - arc.start) < 0;
    const bool ahead = !behind && heading >= 0 && cross(arc.end_normal, point - arc.end) > 0;
    if (!behind && !ahead) return foot_on(arc, index, point);
    if (ahead ? arc.smooth_end : arc.smooth_start) {
      heading = ahead ? 1 : -1;
      index = ahead ? arc.next : arc.previous;
      continue;
    }
    const int corner = ahead ? arc.next : index;
    const Arc& after = shape.arcs[corner];
    const bool convex = cross(shape.arcs[after.previous].end_normal, after.start_normal) > 0;
    return Foot{index, after.start, ahead ? arc.end_normal : arc.start_normal, 0, convex ? corner : kNoArc};
  }
  return std::nullopt;
}

bool fits(float radius, const Foot& foot) { return 1 + radius * foot.curvature > kLeastClearance; }

// The arc that starts at the far end of the flat that begins with this one, if that is too short for the
// pieces to have a vertex at each end.
int beyond_flat(const Shape& shape, int index, bool forwards) {
  for (float walked = 0; shape.arcs[index].curvature <= 0;) {
    const Arc& arc = shape.arcs[index];
    walked += length(arc.end - arc.start) + kSlop;
    if (walked > kShortFlat || !arc.smooth_start || !arc.smooth_end) return kNoArc;
    index = forwards ? arc.next : arc.previous;
  }
  return forwards ? index : shape.arcs[index].next;
}

// Walks from a vertex along its own outline, for as long as that is convex and comes nearer to the other.
std::optional<Meeting> descend(const Shape& own, const Shape& other, Seed seed, Transform to_other) {
  const Arc& after = own.arcs[seed.vertex_arc];
  const Arc& before = own.arcs[after.previous];
  std::optional<Foot> foot = find_foot(other, seed.other_arc, to_other(after.start));
  if (!foot) return std::nullopt;
  const auto slope = [&](Vec own_normal, Vec normal) {
    return cross(rotate(to_other.turn, own_normal), normal);
  };
  const bool forwards = slope(after.start_normal, foot->normal) < 0;
  const bool stays = !forwards && !after.smooth_start && slope(before.end_normal, foot->normal) <= 0;

  const Arc& passed = forwards ? before : after;
  const bool rounded = after.smooth_start && passed.curvature > 0;
  Circle circle = rounded ? circle_of(passed) : Circle{after.start, 0};
  Vec point = after.start;
  int index = forwards ? seed.vertex_arc : after.previous;
  int beyond = passed.curvature < 0 ? beyond_flat(own, forwards ? after.previous : seed.vertex_arc, !forwards)
                                    : kNoArc;
  int flat = kNoArc;
  for (int walked = 0; !stays && walked < kLongestWalk; ++walked) {
    const Arc& arc = own.arcs[index];
    if (arc.curvature == 0 && circle.radius == 0) flat = index;
    if (arc.curvature <= 0) beyond = beyond_flat(own, index, forwards);
    if (arc.curvature <= 0 || !fits(arc.radius, *foot)) break;
    circle = circle_of(arc);
    const Vec centre = to_other(circle.centre);
    const Vec normal = foot->normal_towards(centre);
    const bool goes_on = forwards ? slope(arc.end_normal, normal) < 0 : slope(arc.start_normal, normal) > 0;
    point = goes_on ? (forwards ? arc.end : arc.start)
                    : circle.centre - unrotate(to_other.turn, normal) * circle.radius;
    const int earlier = foot->arc;
    foot = find_foot(other, earlier, to_other(point));
    if (!foot) return std::nullopt;
    seed.vertex_arc = goes_on && forwards ? arc.next : index;
    if (!goes_on) {
      if (foot->arc == earlier || walked >= kLongestHesitation) break;
    } else if (forwards ? arc.smooth_end : arc.smooth_start) {
      index = forwards ? arc.next : arc.previous;
    } else {
      circle = {point, 0};
      break;
    }
  }
  const bool meets_elsewhere = dot(foot->normal_towards(to_other(circle.centre)), foot->normal) < kOnArcs;
  if (meets_elsewhere || !fits(circle.radius, *foot)) circle = {point, 0};
  seed.other_arc = foot->arc;
  return Meeting{seed.vertex_on_a, circle, *foot, seed, false, beyond, flat};
}

class CurveFollower {
 public:
  CurveFollower(const Shape& a, const Shape& b, const Sweep& sweep, Care care, Manifold& manifold)
      : a_(a),
        b_(b),
        sweep_(sweep),
        manifold_(manifold),
        near_(care == Care::kTrack ? sweep.margin : kTouchingGap),
        may_slide_(care != Care::kLeast),
        moves_(squared_size(sweep.travel, b.reach) > sweep.margin * sweep.margin) {}

  void add(const Candidate& found) {
    if (is_plain(found.seed)) return manifold_.keep(found);
    // A pair that moves is looked at again soon, so a point that is not expected to touch can wait.
    const bool misses = found.separation - max(found.closing, 0.0f) > a_.bulge + b_.bulge + near_;
    if (moves_ && misses && !found.is_round()) return add_guard(found, 0);
    const bool is_far = found.separation > sweep_.margin + a_.bulge + b_.bulge;
    std::optional<Meeting> later;
    if (is_far) {
      const float when = min(1.0f, found.separation / max(found.closing, kTinyLength));
      later = meet(found, found.seed, when);
      if (!later) return manifold_.add(found);
      if (!found.is_round()) later->foot.corner = kNoArc;  // It is the face that will be hit.
      const Candidate ahead = candidate(*later);
      if (sticks_out(ahead.feature, when)) return manifold_.add(found);
      if (ahead.separation > sweep_.margin) {
        manifold_.add(ahead);
        if (dot(ahead.normal, found.normal) < kGuardAngle) add_guard(found, kGuardDepth);
        return;
      }
    }
    const std::optional<Meeting> now = meet(found, found.seed, 0);
    if (!now) return manifold_.add(found);
    const Candidate present = candidate(*now);
    // It has walked round to the far side of something thin.
    if (present.separation < -(manifold_.depth + a_.bulge + b_.bulge + kGuardDepth))
      return add_guard(found, kGuardDepth);
    if (later && present.separation > sweep_.margin) {  // A circle that is met later is in the way already.
      later->foot.curvature = 0;
      const Candidate plane = candidate(*later);
      return manifold_.add(plane.separation > 0 ? plane : found);
    }
    manifold_.add(present);
    if (now->beyond != kNoArc) {
      const Seed seed{now->seed.vertex_on_a, now->beyond, now->seed.other_arc, kNoArc};
      if (const std::optional<Meeting> further = meet(found, seed, 0)) manifold_.add(candidate(*further));
    }
    if (found.seed.far_arc != kNoArc) add_far_rim(found, *now);
    const bool hollow = present.feature.is_hollow();
    const bool touches = present.separation - max(present.closing, 0.0f) < near_;
    if (touches && (moves_ ? may_slide_ || hollow : may_slide_ && hollow)) watch(found, *now, present);
    if (!is_far && !moves_) return;
    // A corner may be missed, and the face beyond it met.
    const bool at_corner = now->swapped || now->foot.corner != kNoArc;
    if (is_far || at_corner || dot(present.normal, found.normal) < kGuardAngle) {
      const float radius = std::abs(present.feature.radius_a + present.feature.radius_b);
      add_guard(found,
                kGuardDepth +
                    (hollow ? min(0.5f * kLongestApproach * kLongestApproach / radius, kMostGuardDepth) : 0));
    }
  }

  float lasting_share() const { return lasting_share_; }

 private:
  bool is_plain(const Seed& seed) const {
    const auto& own = (seed.vertex_on_a ? a_ : b_).arcs;
    const auto& other = (seed.vertex_on_a ? b_ : a_).arcs;
    if (seed.other_arc == kNoArc) return true;
    const auto plain_vertex = [](const std::vector<Arc>& arcs, int arc) {
      return arcs[arc].plain && arcs[arcs[arc].previous].plain;
    };
    if (seed.vertex_arc == kNoArc) return plain_vertex(other, seed.other_arc);
    return other[seed.other_arc].plain && plain_vertex(own, seed.vertex_arc);
  }

  // Where b is in a's coordinates, at a share of the travel.
  Transform pose(float when) const {
    if (when == 0) return {sweep_.offset, sweep_.turn};
    return {sweep_.offset + sweep_.travel.linear * when,
            rotate(sweep_.turn, turn_of(sweep_.travel.angular * when))};
  }

  std::optional<Meeting> meet(const Candidate& found, Seed seed, float when) const {
    const Shape& own = seed.vertex_on_a ? a_ : b_;
    const Shape& other = seed.vertex_on_a ? b_ : a_;
    const Transform to_other = seed.vertex_on_a ? pose(when).inverse() : pose(when);
    if (seed.vertex_arc == kNoArc) {
      const Feature<float>& feature = found.feature;
      const Circle circle = seed.vertex_on_a ? Circle{feature.anchor_a, feature.radius_a}
                                             : Circle{feature.anchor_b, feature.radius_b};
      const std::optional<Foot> foot = find_foot(other, seed.other_arc, to_other(circle.centre));
      if (!foot) return std::nullopt;
      return Meeting{seed.vertex_on_a, circle, *foot, {seed.vertex_on_a, kNoArc, foot->arc, kNoArc}};
    }
    const std::optional<Meeting> meeting = descend(own, other, seed, to_other);
    if (meeting && meeting->flat != kNoArc && meeting->foot.curvature > 0) {  // The other's curve lies on it.
      return descend(other, own, {!seed.vertex_on_a, meeting->foot.arc, meeting->flat, kNoArc},
                     to_other.inverse());
    }
    if (!meeting || meeting->foot.corner == kNoArc || meeting->circle.radius == 0) return meeting;
    // It is the other's corner that meets this curve.
    std::optional<Meeting> swapped =
        descend(other, own, {!seed.vertex_on_a, meeting->foot.corner, meeting->seed.vertex_arc, kNoArc},
                to_other.inverse());
    if (swapped) swapped->swapped = true;
    return swapped;
  }

  Touch<float> touch(const Feature<float>& feature, float when) const {
    const Transform b = pose(when);
    return measure(feature, {b.offset, {1, 0}, b.turn, {}, {}});
  }

  // Whether two circles would be well into each other before their pieces meet, and so where there is no arc.
  bool sticks_out(const Feature<float>& feature, float when) const {
    if (!feature.is_round()) return false;
    const Vec start = pose(0)(feature.anchor_b) - feature.anchor_a;
    const Vec way = pose(when)(feature.anchor_b) - feature.anchor_a - start;
    const Vec closest = start + way * std::clamp(-dot(start, way) / (dot(way, way) + kTiny), 0.0f, 1.0f);
    return length(closest) < feature.radius_a + feature.radius_b - (a_.bulge + b_.bulge + kGuardDepth);
  }

  static Feature<float> feature_of(const Meeting& meeting) {
    const auto& [own, radius] = meeting.circle;
    const Foot& foot = meeting.foot;
    const bool on_corner = foot.corner != kNoArc && radius > 0;
    if (!on_corner && (foot.curvature == 0 || !fits(radius, foot))) {
      return meeting.circle_on_a ? Feature<float>{own, foot.point, -foot.normal, 0, 1, radius, 0}
                                 : Feature<float>{foot.point, own, foot.normal, 1, 0, 0, radius};
    }
    const float other_radius = on_corner ? 0 : 1 / foot.curvature;
    const Vec other = foot.point - foot.normal * other_radius;
    return meeting.circle_on_a ? Feature<float>{own, other, {}, 0, 0, radius, other_radius}
                               : Feature<float>{other, own, {}, 0, 0, other_radius, radius};
  }

  Candidate candidate(const Meeting& meeting) const {
    const Feature<float> feature = feature_of(meeting);
    const Touch<float> now = touch(feature, 0);
    float closing = -dot(now.normal, sweep_.travel.at(now.arm_b));
    if (moves_ && now.separation > sweep_.margin)
      closing = max(closing, now.separation - touch(feature, 1).separation);
    return {feature, now.arm_a, now.normal, now.separation, closing, meeting.seed};
  }

  // A ball that is too large for a dent in an edge bridges it, and so has a second point.
  void add_far_rim(const Candidate& found, Meeting meeting) {
    const Shape& other = meeting.circle_on_a ? b_ : a_;
    const Vec centre = (meeting.circle_on_a ? pose(0).inverse() : pose(0))(meeting.circle.centre);
    const int last = other.arcs[found.seed.far_arc].previous;
    if (cross(other.arcs[last].end_normal, centre - other.arcs[last].end) <= 0) return;
    const std::optional<Foot> rim = find_foot(other, last, centre, 1);
    if (!rim) return;
    meeting.foot = *rim;
    manifold_.add(candidate(meeting));
  }

  void add_guard(Candidate guard, float inset) {
    if (guard.is_round()) return;
    const float depth = inset + dents_of(a_, b_);
    guard.feature.radius_a -= depth;
    guard.separation += depth;
    manifold_.keep(guard);
  }

  // Notes how soon the point will have slid on to other arcs.
  void watch(const Candidate& found, const Meeting& now, const Candidate& present) {
    const std::optional<Meeting> last = meet(found, now.seed, 1);
    const float angle =
        last ? length(touch(feature_of(*last), 1).normal - touch(present.feature, 1).normal) : 1;
    const float most = present.feature.is_hollow() ? kStaleHollowAngle : kStaleAngle;
    if (angle * lasting_share_ > most) lasting_share_ = most / angle;
  }

  const Shape &a_, &b_;
  const Sweep& sweep_;
  Manifold& manifold_;
  float near_;  // A moving point that stays further away is not followed.
  bool may_slide_, moves_;
  float lasting_share_ = 1;
};

}  // namespace

bool encloses(const Shape& shape, Vec point) {
  const float reach = kSlop + shape.bulge;
  bool found = false;
  shape.pieces_in(Box::around(point, {reach, reach}), [&](const Piece& piece) {
    const Nearest at = nearest(piece, point);
    found |= at.distance < kSlop;
    if (at.distance > reach || piece.count == 1) return;
    const std::optional<Foot> foot = find_foot(shape, piece.arcs[at.index], point);
    found |= foot && foot->corner == kNoArc && dot(foot->normal, point - foot->point) < kSlop;
  });
  return found;
}

float follow_curves(const Shape& a, const Shape& b, const Sweep& sweep, Care care, Manifold& manifold) {
  Candidate found[kMaxPoints];
  const int count = manifold.count;
  std::copy_n(manifold.points, count, found);
  manifold.restart(sweep.margin);
  CurveFollower follower(a, b, sweep, care, manifold);
  for (const Candidate& candidate : std::span(found, count)) follower.add(candidate);
  manifold.finish();
  return follower.lasting_share();
}

}  // namespace jounce::physics
