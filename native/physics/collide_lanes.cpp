#include <tuple>
#include <utility>

#include "base/lanes.hpp"
#include "physics/collide.hpp"

namespace jounce::JOUNCE_LANES {
namespace {

using namespace physics;
using physics::bits;
using physics::max;
using physics::min;

// In slops. Between equals, the larger body's edge is the better: the smaller slides along it.
constexpr float kHandicap = 0.3f;
constexpr float kCrossed = -1e9f;  // The score of an edge that is no longer between the pieces.
// A hit only grazes an edge if it would be this many times as deep along the edge that it meets first.
constexpr float kGrazeRatio = 3;
constexpr float kLeastOverlapShare = 0.25f;  // Of a very short edge, in place of the slop.
// Two pieces that overlap by so many px need a point that is this share as deep. If they have none, a tip is
// looked for, up to so many times as deep.
constexpr float kSunk = 0.1f, kHeldShare = 0.5f, kTipDepths = 4;
// In px. A notch's floor lies behind its bottom, or it would take part in each bounce off one of the sides.
constexpr float kFloorDepth = 0.15f;
constexpr float kAlongSide = 0.98f;  // A cosine.
constexpr int kNewtonSteps = 8;
constexpr Box kNowhere{{kFar, kFar}, {-kFar, -kFar}};

Vector<F8> load(const Eight& x, const Eight& y) { return {F8::load(x.lane), F8::load(y.lane)}; }
Vector<F8> splat(Vec a) { return {a.x, a.y}; }

// How far `other` lies outside each edge of `piece`.
F8 edge_separations(const Piece& piece, const Piece& other) {
  const Vector<F8> normals = load(piece.normal_x, piece.normal_y);
  F8 least = dot(normals, splat(other.vertex(0)));
  for (int i = 1; i < other.count; ++i) least = min(least, dot(normals, splat(other.vertex(i))));
  return least - dot(normals, load(piece.x, piece.y));
}

struct Best {
  float value;
  int lane;
};

Best highest(F8 lanes) {
  const float value = greatest(lanes);
  return {value, std::countr_zero(~bits(lanes < value)) & 7};
}

int deepest_vertex(const Piece& piece, Vec normal) {
  return highest(-dot(load(piece.x, piece.y), splat(normal))).lane;
}

// One piece of b, moved into a's coordinates, against the pieces of a.
class PieceTest {
 public:
  PieceTest(const Shape& a, const Shape& b, const Piece& piece, const Sweep& sweep, Manifold& manifold)
      : shape_a_(a), shape_b_(b), b_(piece), sweep_(sweep), manifold_(manifold) {
    const Vector<F8> vertices = rotate(splat(sweep.turn), load(piece.x, piece.y)) + splat(sweep.offset);
    const Vector<F8> normals = rotate(splat(sweep.turn), load(piece.normal_x, piece.normal_y));
    vertices.x.store(b_.x.lane);
    vertices.y.store(b_.y.lane);
    normals.x.store(b_.normal_x.lane);
    normals.y.store(b_.normal_y.lane);
    b_.box =
        Box{{-greatest(-vertices.x), -greatest(-vertices.y)}, {greatest(vertices.x), greatest(vertices.y)}}
            .grown(piece.radius);
    travel_ = travel_of(b_.box.centre());
    slack_ = sweep.margin + (piece.count > 1 ? std::abs(sweep.travel.angular) * length(piece.box.half()) : 0);
  }

  Box region() const { return b_.box.swept(travel_).grown(slack_); }

  void against(const Piece& a) {
    if (a.count > 1 && b_.count > 1) return polygons(a);
    b_.count == 1 ? circle(a, b_, true) : circle(b_, a, false);
  }

  void against_wall() {
    for (int i = 0; i < b_.count; ++i) {
      if (b_.count > 1 && !b_.is_corner(i)) continue;
      const float separation = -b_.y[i] - b_.radius;
      manifold_.depth = max(manifold_.depth, -separation);
      manifold_.met |= separation < max(0.0f, travel_of(b_.vertex(i)).y);
      add(true, {0, 0}, {0, -1}, b_.vertex(i), 0, b_.radius, separation, {false, b_.arcs[i], 0, kNoArc});
    }
  }

 private:
  Vec travel_of(Vec point) const { return sweep_.travel.at(point - sweep_.offset); }

  // `normal` leaves the base, which is a face or, when `round`, a vertex or circle. The tip meets it.
  void add(bool base_on_a, Vec base, Vec normal, Vec tip, float base_radius, float tip_radius,
           float separation, Seed seed, bool round = false) {
    const Vec a_to_b = base_on_a ? normal : -normal;
    const float closing = -dot(a_to_b, travel_of(tip));
    deepest_ = min(deepest_, separation);
    if (separation - max(closing, 0.0f) > sweep_.margin) return;
    const auto in_b = [&](Vec point) { return unrotate(sweep_.turn, point - sweep_.offset); };
    const float face = round ? 0.0f : 1.0f;
    const Feature<float> feature =
        base_on_a ? Feature<float>{base, in_b(tip), a_to_b * face, face, 0, base_radius, tip_radius}
                  : Feature<float>{tip,        in_b(base), unrotate(sweep_.turn, a_to_b) * face, 0, face,
                                   tip_radius, base_radius};
    manifold_.add({feature, tip - normal * tip_radius, a_to_b, separation, closing, seed});
  }

  void polygons(const Piece& a) {
    const F8 now_a = edge_separations(a, b_);
    const F8 closing_a = -dot(load(a.normal_x, a.normal_y), splat(travel_));
    const F8 least_a = now_a - max(closing_a, 0.0f);
    if (bits(least_a > slack_) != 0) return;
    const F8 now_b = edge_separations(b_, a);
    const F8 closing_b = dot(load(b_.normal_x, b_.normal_y), splat(travel_));
    const F8 least_b = now_b - max(closing_b, 0.0f);
    if (bits(least_b > slack_) != 0) return;

    const float separation = greatest(max(now_a, now_b));
    manifold_.depth = max(manifold_.depth, -separation);
    manifold_.met |= separation < 0;
    // An edge that holds all the way scores above 1, by its room to spare; one that is crossed, by when.
    const float level = min(separation, 0.0f) - kSlop;
    const auto score = [&](F8 now, F8 least, F8 closing, float handicap) {
      const F8 crossed = (now - (level + handicap)) / max(closing, kSlop);
      return select(now < level, kCrossed,
                    select(least < level, min(crossed, 1.0f), least + (2 - level - handicap)));
    };
    Best of_a = highest(score(now_a, least_a, closing_a, 0));
    Best of_b = highest(score(now_b, least_b, closing_b, kHandicap * kSlop));
    const float when = max(of_a.value, of_b.value);
    const bool hits = when <= 1;
    if (hits && separation > 0 && passes_aside(a)) return;
    manifold_.met |= hits;
    if (hits) {
      // It may only graze below an edge that it is above now, as when it lands by the joint of two tiles.
      const Best graze_a = highest(select(now_a < level, kCrossed, least_a));
      const Best graze_b = highest(select(now_b < level, kCrossed, least_b - kHandicap * kSlop));
      const float graze = max(graze_a.value, graze_b.value);
      const float blow = (of_a.value >= of_b.value ? -dot(a.normal(of_a.lane), travel_)
                                                   : dot(b_.normal(of_b.lane), travel_)) *
                         (1 - when);
      if (graze > -sweep_.margin && blow > -kGrazeRatio * graze) {
        of_a = graze_a;
        of_b = graze_b;
      }
    }
    const bool base_on_a = of_a.value >= of_b.value;
    const int edge = base_on_a ? of_a.lane : of_b.lane;
    const Piece &base = base_on_a ? a : b_, &tip = base_on_a ? b_ : a;
    const float arrival = hits ? min(1.0f, max(when, 0.0f) + 2 * kSlop / (length(travel_) + kSlop)) : 0;
    // Edges in one line separate equally well, and the tip may be over any of them.
    int first = edge;
    deepest_ = kFar;
    while (base.runs_straight(first)) first = base.previous(first);
    do {
      meet_edge(base, first, tip, base_on_a, arrival, hits || separation < -kSlop);
      first = base.next(first);
    } while (base.runs_straight(first));
    if (hits || separation <= 0) mind_hollows(a, min(separation, 0.0f));
  }

  // The axis of two pieces says little of a sharp tip that enters a hollow corner of the whole outline.
  void mind_hollows(const Piece& a, float separation) {
    const bool is_held = deepest_ < (separation < -kSunk ? kHeldShare * separation : kFar);
    const float sunk = -kTipDepths * separation;
    for (const bool base_on_a : {true, false}) {
      const Piece &base = base_on_a ? a : b_, &tip = base_on_a ? b_ : a;
      if (!is_held) catch_tip(base, tip, base_on_a, sweep_.margin + sunk);
      const Box near = tip.box.grown(slack_ + std::abs(travel_.x) + std::abs(travel_.y));
      for (unsigned left = base.notches; left != 0; left &= left - 1) {
        const int notch = std::countr_zero(left);
        if (near.contains({base.vertex(notch), base.vertex(notch)}))
          floor_notch(base.arcs[notch], tip, base_on_a, kSunk + sunk);
      }
    }
  }

  // Where a point of the tip will be when it has come down from this height over a plane, or the path ends.
  Vec arrival_of(Vec point, float height, Vec normal, bool base_on_a) const {
    const Vec travel = base_on_a ? travel_ : -travel_;
    return point + travel * std::clamp(height / max(-dot(normal, travel), kSlop), 0.0f, 1.0f);
  }

  // The sides of a notch hardly oppose a tip that is driven in, so it gets a floor across its bottom. That
  // holds only a tip that is between the sides, give or take `most`, or will be when it comes down.
  void floor_notch(int arc, const Piece& tip, bool base_on_a, float most) {
    const std::vector<Arc>& arcs = (base_on_a ? shape_a_ : shape_b_).arcs;
    const Arc &after = arcs[arc], &before = arcs[after.previous];
    const Transform into_a = base_on_a ? Transform{{}, {1, 0}} : Transform{sweep_.offset, sweep_.turn};
    const Vec middle = direction(before.end_normal + after.start_normal);
    const Vec bottom = into_a(after.start), normal = rotate(into_a.turn, middle);
    const int vertex = deepest_vertex(tip, normal);
    const Vec point = tip.vertex(vertex);
    const float height = dot(normal, point - bottom);
    const float mouth = min(dot(middle, after.end - after.start), dot(middle, before.start - after.start));
    const Vec place = height < mouth ? point : arrival_of(point, height, normal, base_on_a);
    const Vec arm = unrotate(into_a.turn, place - bottom);
    const float room = min(dot(before.end_normal, arm), dot(after.start_normal, arm));
    if (tip.is_corner(vertex) && min(height + sweep_.margin, room) > -most)
      add(base_on_a, bottom, normal, point, -kFloorDepth, 0, height + kFloorDepth,
          {!base_on_a, kNoArc, kNoArc, kNoArc});
  }

  // A tip that comes along a seam meets no edge. It is held by the nearest true one, unless it is more than
  // `most` behind that. Just past a hollow end, what lies behind an edge is solid too.
  void catch_tip(const Piece& base, const Piece& tip, bool base_on_a, float most) {
    Eight separations;
    edge_separations(base, tip).store(separations.lane);
    int edge = -1;
    for (int i = 0; i < base.count; ++i) {
      if (!base.is_seam(i) && separations[i] > (edge < 0 ? -most : separations[edge])) edge = i;
    }
    if (edge < 0) return;
    const Vec normal = base.normal(edge);
    const int vertex = deepest_vertex(tip, normal);
    const Vec arrival = arrival_of(tip.vertex(vertex), separations[edge], normal, base_on_a);
    const auto passes = [&](int end, Vec way) {
      return dot(way, arrival - base.vertex(end)) > (base.is_corner(end) ? 0 : most);
    };
    if (!tip.is_corner(vertex) || passes(edge, -perp(normal)) || passes(base.next(edge), perp(normal)))
      return;
    add(base_on_a, base.vertex(edge), normal, tip.vertex(vertex), 0, 0, separations[edge],
        {!base_on_a, tip.arcs[vertex], base.arcs[edge], kNoArc});
  }

  void meet_edge(const Piece& base, int edge, const Piece& tip, bool base_on_a, float arrival, bool crosses) {
    if (base.is_seam(edge)) return;  // The piece behind that edge is met first.
    const int facing = highest(-dot(load(tip.normal_x, tip.normal_y), splat(base.normal(edge)))).lane;
    // The same holds for the tip's edges.
    int first = facing;
    while (tip.runs_straight(first)) first = tip.previous(first);
    int last = first;
    bool found = false;
    for (;; last = tip.next(last)) {
      found |= clip(base, edge, tip, last, base_on_a, arrival) || clip(base, edge, tip, last, base_on_a, 1);
      if (!tip.runs_straight(tip.next(last))) break;
    }
    if (found || !crosses) return;
    // Where two sharp corners cross, it is the edge on the other side of the deepest vertex that meets.
    const bool starts_deeper = dot(base.normal(edge), tip.vertex(first) - tip.vertex(tip.next(last))) < 0;
    clip(base, edge, tip, starts_deeper ? tip.previous(first) : tip.next(last), base_on_a, arrival);
  }

  // The one separating axis of a sweep that is not an edge's: across the motion.
  bool passes_aside(const Piece& a) const {
    const Vector<F8> across = splat(perp(direction(travel_)));
    const F8 of_a = dot(across, load(a.x, a.y)), of_b = dot(across, load(b_.x, b_.y));
    const float gap = -min(greatest(of_a) + greatest(-of_b), greatest(of_b) + greatest(-of_a));
    return gap > slack_ - sweep_.margin - kSlop;
  }

  // Whether a plane can meet a hollow corner: only if it lies along one of the sides, or has sunk in.
  bool can_reach(const Piece& piece, int vertex, Vec origin, Vec normal, bool is_on_a) const {
    const std::vector<Arc>& arcs = (is_on_a ? shape_a_ : shape_b_).arcs;
    const Arc& after = arcs[piece.arcs[vertex]];
    const Vec own = is_on_a ? normal : unrotate(sweep_.turn, normal);
    return dot(normal, piece.vertex(vertex) - origin) < -kSlop ||
           min(dot(own, after.start_normal), dot(own, arcs[after.previous].end_normal)) < -kAlongSide;
  }

  // Adds the part of the tip's facing edge that is over the base's edge at the fraction `when` of the path.
  bool clip(const Piece& base, int edge, const Piece& tip, int facing, bool base_on_a, float when) {
    const Vec normal = base.normal(edge), origin = base.vertex(edge), along = perp(normal);
    const float sign = base_on_a ? 1.0f : -1.0f;
    const float width = dot(along, base.vertex(base.next(edge)) - origin);
    const float slide = sign * when * dot(along, travel_);
    const auto place_of = [&](Vec point) { return dot(along, point - origin) + slide; };
    const auto add_point = [&](Vec point, Seed seed) {
      add(base_on_a, origin, normal, point, 0, 0, dot(normal, point - origin), seed);
    };
    const auto add_vertex = [&](int vertex) {
      if (!tip.is_salient(vertex)) return;
      if (!tip.is_corner(vertex) && !can_reach(tip, vertex, origin, normal, !base_on_a))
        return catch_tip(tip, base, !base_on_a, sweep_.margin);  // The roles swap: its side is met.
      add_point(tip.vertex(vertex), {!base_on_a, tip.arcs[vertex], base.arcs[edge], kNoArc});
    };

    const int ends[2] = {facing, tip.next(facing)};
    const Vec first = tip.vertex(ends[0]), second = tip.vertex(ends[1]);
    const float places[2] = {place_of(first), place_of(second)};
    // Edges that overlap by less than the slop are corner to corner, and either may yet slide past the other.
    const float least = min(kSlop, kLeastOverlapShare * width);
    if (max(places[0], places[1]) < least || min(places[0], places[1]) > width - least) return false;
    for (int i = 0; i < 2; ++i) {
      const float clipped = std::clamp(places[i], 0.0f, width);
      if (std::abs(clipped - places[i]) <= kSlop) {
        if (!tip.is_seam(facing) || tip.is_corner(ends[i])) add_vertex(ends[i]);
      } else if (!tip.is_seam(facing)) {
        const float share = std::clamp((clipped - places[0]) / (places[1] - places[0]), 0.0f, 1.0f);
        const int corner = clipped > 0 ? base.next(edge) : edge;
        if (base.is_salient(corner))
          add_point(first + (second - first) * share,
                    {base_on_a, base.arcs[corner], tip.arcs[facing], kNoArc});
      }
    }
    // The vertex on the other side of the deepest, on to which the body may roll.
    const int third = dot(normal, first) < dot(normal, second) ? tip.previous(ends[0]) : tip.next(ends[1]);
    const Vec next = tip.vertex(third);
    const float rolled = sign * sweep_.travel.angular * cross(next - (first + second) * 0.5f, normal);
    if (rolled < -kSlop && tip.is_corner(third) && place_of(next) > 0 && place_of(next) < width)
      add_vertex(third);
    return true;
  }

  void circle(const Piece& base, const Piece& tip, bool base_on_a) {
    const Vec centre = tip.vertex(0), travel = base_on_a ? travel_of(centre) : -travel_of(centre);
    Nearest at = nearest(base, centre);
    float gap = at.distance - tip.radius, closing = -dot(at.normal, travel), when = 0;
    if (gap - max(closing, 0.0f) > slack_) return;
    manifold_.depth = max(manifold_.depth, -gap);
    manifold_.met |= gap < 0;

    // The gap is convex in time, so Newton's steps reach the first touch, or leap over the closest approach.
    bool missed = false;
    for (int round = 0; round < kNewtonSteps && gap > -0.5f * kSlop && closing > kSlop && when < 1 && !missed;
         ++round) {
      float next = min(1.0f, when + (gap + kSlop) / closing);
      at = nearest(base, centre + travel * next);
      const float opening = dot(at.normal, travel);
      missed = opening > 0 && at.distance - tip.radius > -0.5f * kSlop;
      if (missed) {
        next = (gap + closing * when - (at.distance - tip.radius) + opening * next) / (closing + opening);
        if (gap - closing * (next - when) > slack_) return;
        at = nearest(base, centre + travel * next);
      }
      when = next;
      gap = at.distance - tip.radius;
      closing = -dot(at.normal, travel);
    }
    manifold_.met |= gap < 0;
    if (missed && !at.is_vertex && gap > 0 && gap - closing * (closing > 0 ? 1 - when : -when) < -kSlop) {
      at.is_vertex = true;  // The circle crosses this face's plane, but only beyond its end.
      if (cross(at.normal, travel) * closing > 0) at.index = base.next(at.index);
    }
    if (!at.is_vertex && base.is_seam(at.index)) return;
    const Vec anchor = base.vertex(at.index);
    add(base_on_a, anchor, at.normal, centre, base.radius, tip.radius,
        dot(at.normal, centre - anchor) - base.radius - tip.radius,
        {!base_on_a, kNoArc, base.arcs[at.index], at.is_vertex ? kNoArc : base.arcs[base.next(at.index)]},
        at.is_vertex);
  }

  const Shape &shape_a_, &shape_b_;
  Piece b_;
  const Sweep& sweep_;
  Manifold& manifold_;
  float deepest_ = 0;  // The least separation of the points that two pieces have given.
  Vec travel_;         // Of the piece's middle.
  float slack_;        // The margin, and what turning about that middle may add.
};

// The points whose product with `normal` is at most `reach`.
struct HalfPlane {
  Vec normal;
  float reach;
};

// In one shape's coordinates: the tightest of the half planes that hold the other's hull all the way, and how
// far the shape's own hull stays outside it. The other is at `offset` and `turn`, and moves by `travel`.
std::pair<HalfPlane, float> bound_of_other(const Piece& hull, const Piece& other, Vec offset, Vec turn,
                                           Vec travel) {
  const Vector<F8> own_normals = load(other.normal_x, other.normal_y);
  const Vector<F8> normals = rotate(splat(turn), own_normals);
  const F8 reaches = dot(own_normals, load(other.x, other.y)) + dot(normals, splat(offset)) +
                     max(dot(normals, splat(travel)), 0.0f);
  F8 least = dot(normals, splat(hull.vertex(0)));
  for (int i = 1; i < 8; ++i) least = min(least, dot(normals, splat(hull.vertex(i))));
  const Best best = highest(least - reaches);
  Eight values;
  reaches.store(values.lane);
  return {{rotate(turn, other.normal(best.lane)), values[best.lane]}, best.value};
}

template <class Visit>
void pieces_in(const Shape& shape, const Box& box, const HalfPlane& side, const Visit& visit) {
  shape.search(
      [&](const Node& node) {
        const Vector<F8> low = load(node.left, node.top), high = load(node.right, node.bottom);
        const Vector<F8> nearest{side.normal.x > 0 ? low.x : high.x, side.normal.y > 0 ? low.y : high.y};
        return bits((low.x < box.high.x) & (low.y < box.high.y) & (high.x > box.low.x) &
                    (high.y > box.low.y) & (dot(nearest, splat(side.normal)) < side.reach));
      },
      [&](const Piece& piece) {
        if (bits(dot(load(piece.x, piece.y), splat(side.normal)) < side.reach + shape.roundness) != 0)
          visit(piece);
      });
}

}  // namespace

JOUNCE_FLATTEN void collide(const Shape& a, const Shape& b, const Sweep& sweep, Manifold& manifold) {
  const float slack = sweep.margin + std::abs(sweep.travel.angular) * b.reach;
  const Box path = Box::around(sweep.offset, {b.radius, b.radius}).swept(sweep.travel.linear).grown(slack);
  if (!a.is_wall() && !a.box.overlaps(path)) return;

  const Vec back{sweep.turn.x, -sweep.turn.y};
  const Vec a_in_b = -rotate(back, sweep.offset);
  HalfPlane side_of_a{{0, 0}, 1};
  HalfPlane side_of_b{{0, 0}, 1};
  if (!a.is_wall() && a.pieces.size() + b.pieces.size() > 2) {
    float gap = 0;
    std::tie(side_of_b, gap) = bound_of_other(a.hull, b.hull, sweep.offset, sweep.turn, sweep.travel.linear);
    if (gap > slack) return;
    std::tie(side_of_a, gap) =
        bound_of_other(b.hull, a.hull, a_in_b, back, -rotate(back, sweep.travel.linear));
    if (gap > slack) return;
    side_of_a.reach += slack;
    side_of_b.reach += slack;
  }
  Box near_a = a.is_wall() ? Box{{path.low.x, 0}, path.high} : a.box;
  if (a.nodes.size() > 1) {  // Its own box says little: b may be anywhere in a drum.
    near_a = kNowhere;
    pieces_in(a, path, side_of_b, [&](const Piece& piece) { near_a = near_a.joined(piece.box); });
  }
  if (!near_a.overlaps(path) || near_a.low.y > near_a.high.y) return;
  pieces_in(b, near_a.swept(-sweep.travel.linear).grown(slack).placed(a_in_b, back), side_of_a,
            [&](const Piece& piece) {
              PieceTest test(a, b, piece, sweep, manifold);
              if (a.is_wall()) return test.against_wall();
              pieces_in(a, test.region(), side_of_b, [&](const Piece& other) { test.against(other); });
            });
  manifold.finish();
}

}  // namespace jounce::JOUNCE_LANES
