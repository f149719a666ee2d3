#include "physics/seams.hpp"

#include "physics/curves.hpp"
#include "physics/one_way.hpp"

namespace jounce::physics {
namespace {

constexpr float kSettlingTravel = 1;  // In px. Less, and a tip would hop on a seam for ever.
constexpr float kLeastLean = 0.02f;   // A sine. A normal that leans less is that of the face.
constexpr float kSideways = 0.9995f;  // A sine. A normal that leans more bears no weight.

// A side of a tile, which is two arcs. One that is not straight has no width.
struct Face {
  int arc;
  Vec start, normal;
  float width;

  Face(const std::vector<Arc>& arcs, int either)
      : arc(arcs[either].smooth_start ? arcs[either].previous : either),
        start(arcs[arc].start),
        normal(arcs[arc].start_normal),
        width(arcs[arc].plain ? cross(normal, arcs[arcs[arc].next].end - start) : 0) {}

  float place_of(Vec point) const { return cross(normal, point - start); }
  Vec at(float place, float height = -kWidestSeam) const { return start + rotate(normal, {height, place}); }
};

// A circle or a vertex of the mover.
struct Tip {
  Vec centre;
  float radius;
};

// All is in the tile's coordinates, but for the anchors on the mover.
class Smoother {
 public:
  Smoother(const World& world, const Pair& pair, const Sweep& sweep, bool tile_is_a)
      : world_(world),
        sweep_(sweep),
        tile_is_a_(tile_is_a),
        tile_(tile_is_a ? pair.a : pair.b),
        mover_(tile_is_a ? pair.b : pair.a),
        to_tile_(tile_is_a ? Transform{sweep.offset, sweep.turn}
                           : Transform{sweep.offset, sweep.turn}.inverse()) {}

  // Returns whether the point is to be kept.
  bool smooth(Candidate& point) {
    const int arc = point.seed.vertex_on_a == tile_is_a_ ? point.seed.vertex_arc : point.seed.other_arc;
    const float own_radius = tile_is_a_ ? point.feature.radius_a : point.feature.radius_b;
    if (arc == kNoArc || (point.is_round() && own_radius != 0)) return true;
    const std::vector<Arc>& arcs = world_.shapes[tile_]->arcs;
    const int first = Face(arcs, arc).arc;
    const bool is_corner = point.is_round() || is_on_mover(point);
    const Vec normal = tile_is_a_ ? point.normal : -rotate(to_tile_.turn, point.normal);
    bool is_hidden = is_corner && own_radius <= 0 && !stands() && is_overhung(own_anchor(point), normal);
    for (const int each : {first, arcs[first].previous, arcs[arcs[first].next].next}) {
      const Face face(arcs, each);
      if (face.width == 0) continue;
      // On a face, only its own cover counts.
      if (dot(face.normal, normal) > 1 - 0.5f * kLeastLean * kLeastLean) {
        const Vec at = is_corner ? own_anchor(point) : to_tile_(tip_of(face, point).centre);
        is_hidden = is_covered(face, at) && (is_corner || is_covered(face, at + travel_of(at)));
      }
      if (!is_on_seam(face, point, cross(face.normal, normal))) continue;
      const Tip tip = tip_of(face, point);
      if (height_of(face, tip) > -kFoothold && !is_covered(face, to_tile_(tip.centre)))
        return lay_on(face, tip, point);
    }
    if (!is_hidden || point.separation < -kFoothold) return true;
    const float gap = max(point.separation, 0.0f);  // It may be hidden no longer when that has closed.
    if (point.closing > gap) lasting_share = min(lasting_share, gap / point.closing);
    return false;
  }

  float lasting_share = 1;

 private:
  // Whether other tiles touch a corner, and stick out beside it through the plane that has this normal.
  bool is_overhung(Vec corner, Vec normal) const {
    const auto sticks_out = [&](float aside) {
      return is_solid_at(corner + rotate(normal, {kWidestSeam, aside}));
    };
    return is_solid_at(corner) && (sticks_out(kShortestRun) || sticks_out(-kShortestRun));
  }

  // Whether other tiles lie on the face round a point: one is over it there, and they touch it to both sides.
  // The first is asked further from the ends, where a wedge would be too thin.
  bool is_covered(const Face& face, Vec point) const {
    const auto is_solid = [&](float aside, float inset, float height) {
      inset = min(inset, face.width / 2);
      return is_solid_at(
          face.at(std::clamp(face.place_of(point) + aside, inset, face.width - inset), height));
    };
    return is_solid(0, kShortestRun, kWidestSeam) && is_solid(-kShortestRun, kWidestSeam, 0) &&
           is_solid(kShortestRun, kWidestSeam, 0);
  }

  // Whether its normal leans past an end of the face that another tile carries on.
  bool is_on_seam(const Face& face, const Candidate& point, float lean) const {
    // A round one's normal will turn, and the mover's own may lean either way, so the corner tells the end.
    const bool by_corner = point.is_round() || (is_on_mover(point) && std::abs(lean) >= kLeastLean);
    const float way = by_corner ? 2 * face.place_of(own_anchor(point)) - face.width : lean;
    const auto runs_on = [&](float by) { return is_solid_at(face.at(way > 0 ? face.width + by : -by)); };
    if (std::abs(way) < kLeastLean || !runs_on(kWidestSeam) || !runs_on(kShortestRun)) return false;
    // A tip that stands just on the seam is over neither tile, so only their corners can hold it.
    return !(stands() && std::abs(cross(face.normal, pace())) < kSlop && is_on_mover(point) &&
             std::abs(lean) < kSideways);
  }

  // The mover's travel in a whole step. The sweep has none at the end of one.
  Vec pace() const {
    return unrotate(world_.poses[tile_].turn, world_.velocities[mover_].linear) *
           static_cast<float>(world_.step_time);
  }

  bool stands() const { return length(pace()) < kSettlingTravel; }

  // Where the mover comes down on another tile, the point is left to that, which has its own material.
  bool lay_on(const Face& face, Tip tip, Candidate& point) {
    const Vec at = to_tile_(tip.centre), travel = travel_of(at);
    const float separation = height_of(face, tip);
    const float slide = cross(face.normal, travel);
    const float when = std::clamp(separation / max(-dot(face.normal, travel), kTinyLength), 0.0f, 1.0f);
    const float place = face.place_of(at) + slide * when;
    const float doubt =
        kWidestSeam + length(travel - travel_of(to_tile_.offset));  // A tip that spins may be anywhere.
    if (const float beyond = place - std::clamp(place, -doubt, face.width + doubt); beyond != 0) {
      if (!is_solid_at(face.at(place))) return true;
      if (beyond * slide < 0) lasting_share = min(lasting_share, when - beyond / slide);
      return false;
    }
    point.feature = tile_is_a_ ? Feature<float>{face.start, tip.centre, face.normal, 1, 0, 0, tip.radius}
                               : Feature<float>{tip.centre, face.start, -face.normal, 0, 1, tip.radius, 0};
    point.normal = tile_is_a_ ? face.normal : -unrotate(to_tile_.turn, face.normal);
    point.position = tile_is_a_ ? at : tip.centre;
    point.separation = separation;
    return true;
  }

  Vec own_anchor(const Candidate& point) const {
    return tile_is_a_ ? point.feature.anchor_a : point.feature.anchor_b;
  }

  bool is_on_mover(const Candidate& point) const {
    return (tile_is_a_ ? point.feature.face_on_b : point.feature.face_on_a) > 0;
  }

  float height_of(const Face& face, Tip tip) const {
    return dot(face.normal, to_tile_(tip.centre) - face.start) - tip.radius;
  }

  // The point's vertex or circle. A vertex nearby stands in for a face, a hollow, or a circle that reaches
  // into the tiles where its arc does not.
  Tip tip_of(const Face& face, const Candidate& point) const {
    const Feature<float>& feature = point.feature;
    const Tip own{tile_is_a_ ? feature.anchor_b : feature.anchor_a, feature.radius_a + feature.radius_b};
    if (is_on_mover(point)) return {nearest_vertex(point), own.radius};
    const bool is_arc = point.is_round() && point.seed.vertex_arc != kNoArc;
    return is_arc && (own.radius < 0 || height_of(face, own) < -kSlop) ? Tip{nearest_vertex(point), 0} : own;
  }

  // An end of one of the mover's arcs.
  Vec nearest_vertex(const Candidate& point) const {
    const std::vector<Arc>& arcs = world_.shapes[mover_]->arcs;
    if (point.seed.vertex_on_a != tile_is_a_) return arcs[point.seed.vertex_arc].start;
    const Vec corner = to_tile_.inverse()(own_anchor(point));
    const auto distance = [&](int arc) { return length(arcs[arc].start - corner); };
    int arc = point.seed.other_arc;
    while (distance(arcs[arc].next) < distance(arc)) arc = arcs[arc].next;
    while (distance(arcs[arc].previous) < distance(arc)) arc = arcs[arc].previous;
    return arcs[arc].start;
  }

  // Of the mover, where it is at this point.
  Vec travel_of(Vec point) const {
    if (tile_is_a_) return sweep_.travel.at(point - to_tile_.offset);
    return -Move{rotate(to_tile_.turn, sweep_.travel.linear), sweep_.travel.angular}.at(point);
  }

  // Whether another tile is there.
  bool is_solid_at(Vec place) const {
    const Pose& pose = world_.poses[tile_];
    const Vec point = pose.centre() + rotate(pose.turn, place);
    return std::ranges::any_of(world_.neighbours[mover_], [&](Neighbour each) {
      return each.body != tile_ && is_tile(world_, each.body) && is_inside(world_, each.body, point);
    });
  }

  const World& world_;
  const Sweep& sweep_;
  bool tile_is_a_;
  int tile_, mover_;
  Transform to_tile_;  // From the mover's coordinates.
};

}  // namespace

bool is_tile(const World& world, int body) {
  const BodySettings& settings = world.bodies[body].settings;
  return world.motions[body].kind == Kind::kStatic && !settings.sensor && !is_one_way(settings) &&
         !world.shapes[body]->is_wall();
}

bool is_inside(const World& world, int tile, Vec point) {
  if (!world.grid.box(tile).overlaps({point, point})) return false;
  const Pose& pose = world.poses[tile];
  return encloses(*world.shapes[tile], unrotate(pose.turn, point - pose.centre()));
}

float smooth_seams(const World& world, const Pair& pair, const Sweep& sweep, Manifold& manifold) {
  const bool tile_is_a = is_tile(world, pair.a);
  if (!tile_is_a && !is_tile(world, pair.b)) return 1;
  Smoother smoother(world, pair, sweep, tile_is_a);
  for (Candidate& point : std::span(manifold.points, std::exchange(manifold.count, 0))) {
    if (smoother.smooth(point)) manifold.points[manifold.count++] = point;
  }
  return smoother.lasting_share;
}

}  // namespace jounce::physics
