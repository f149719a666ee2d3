#include "physics/seams.hpp"

#include "physics/one_way.hpp"
#include "physics/queries.hpp"

namespace jounce::physics {
namespace {

// In px: the widest gap between two tiles, and the highest step, that is no obstacle.
constexpr float kWidestSeam = 0.15f;
constexpr float kShortestRun = 2;  // In px. Where a face runs on for less, as at a brow, there is a corner.
constexpr float kSettlingTravel = 1;  // In px. Less, and a tip would hop on a seam for ever.
constexpr float kLeastLean = 0.02f;   // A sine. A normal that leans less is that of the face.
constexpr float kUpright = 0.9995f;  // Likewise. One that leans more is that of a side which bears no weight.

bool is_tile(const World& world, int body) {
  const BodySettings& settings = world.bodies[body].settings;
  return world.motions[body].kind == Kind::kStatic && !settings.sensor && !is_one_way(settings) &&
         !world.shapes[body]->is_wall();
}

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
};

// All is in the tile's coordinates, but for the anchors on the mover.
class Smoother {
 public:
  Smoother(const World& world, const Pair& pair, const Sweep& sweep, bool tile_is_a)
      : world_(world),
        tile_is_a_(tile_is_a),
        tile_(tile_is_a ? pair.a : pair.b),
        mover_(tile_is_a ? pair.b : pair.a),
        turn_{sweep.turn.x, tile_is_a ? sweep.turn.y : -sweep.turn.y},
        offset_(tile_is_a ? sweep.offset : -rotate(turn_, sweep.offset)),
        travel_(tile_is_a ? sweep.travel.linear : -rotate(turn_, sweep.travel.linear)) {}

  void smooth(Candidate& point) const {
    const int arc = point.seed.vertex_on_a == tile_is_a_ ? point.seed.vertex_arc : point.seed.other_arc;
    if (arc == kNoArc || point.feature.is_hollow()) return;
    const std::vector<Arc>& arcs = world_.shapes[tile_]->arcs;
    const int first = Face(arcs, arc).arc;
    for (const int each : {first, arcs[first].previous, arcs[arcs[first].next].next}) {
      if (lay_on(Face(arcs, each), point)) return;
    }
  }

 private:
  // If its normal leans past an end of the face that another tile carries on, makes it a point on that face.
  bool lay_on(const Face& face, Candidate& point) const {
    const float lean = cross(face.normal, tile_is_a_ ? point.normal : -rotate(turn_, point.normal));
    Feature<float>& feature = point.feature;
    // A round one's normal will turn, so it is its corner that tells the end.
    const Vec anchor = tile_is_a_ ? feature.anchor_a : feature.anchor_b;
    const float way = point.is_round() ? 2 * cross(face.normal, anchor - face.start) - face.width : lean;
    const auto runs_on = [&](float by) { return is_solid_at(face, way > 0 ? face.width + by : -by); };
    if (face.width == 0 || std::abs(way) < kLeastLean || !runs_on(kWidestSeam) || !runs_on(kShortestRun))
      return false;
    // A tip that stands just on the seam is over neither tile, so only their corners can hold it.
    const bool stands = std::abs(cross(face.normal, travel_)) < kSlop && length(travel_) < kSettlingTravel &&
                        std::abs(lean) < kUpright;
    if (stands && is_on_mover(point)) return false;
    const Vec tip = tip_of(point);
    const Vec arm = offset_ + rotate(turn_, tip) - face.start;
    const float separation = dot(face.normal, arm) - feature.radius_a - feature.radius_b;
    const float place = cross(face.normal, arm);
    const bool is_over_it = place > -kWidestSeam && place < face.width + kWidestSeam;
    if (separation < -kFoothold || !(is_over_it || is_solid_at(face, place))) return false;
    feature = tile_is_a_
                  ? Feature<float>{face.start, tip, face.normal, 1, 0, feature.radius_a, feature.radius_b}
                  : Feature<float>{tip, face.start, -face.normal, 0, 1, feature.radius_a, feature.radius_b};
    point.normal = tile_is_a_ ? face.normal : -unrotate(turn_, face.normal);
    point.position = tile_is_a_ ? face.start + arm : tip;
    point.separation = separation;
    return true;
  }

  bool is_on_mover(const Candidate& point) const {
    return (tile_is_a_ ? point.feature.face_on_b : point.feature.face_on_a) > 0;
  }

  // The mover's vertex or circle; or, if its face was met, the nearest vertex of its arcs.
  Vec tip_of(const Candidate& point) const {
    const Feature<float>& feature = point.feature;
    if (!is_on_mover(point)) return tile_is_a_ ? feature.anchor_b : feature.anchor_a;
    const std::vector<Arc>& arcs = world_.shapes[mover_]->arcs;
    if (point.seed.vertex_on_a != tile_is_a_) return arcs[point.seed.vertex_arc].start;
    const Vec corner = unrotate(turn_, (tile_is_a_ ? feature.anchor_a : feature.anchor_b) - offset_);
    const auto distance = [&](int arc) { return length(arcs[arc].start - corner); };
    int arc = point.seed.other_arc;
    while (distance(arcs[arc].next) < distance(arc)) arc = arcs[arc].next;
    while (distance(arcs[arc].previous) < distance(arc)) arc = arcs[arc].previous;
    return arcs[arc].start;
  }

  // Whether another tile lies just under this place along the face.
  bool is_solid_at(const Face& face, float place) const {
    const Pose& pose = world_.poses[tile_];
    const Vec point =
        pose.centre() + rotate(pose.turn, face.start + rotate(face.normal, {-kWidestSeam, place}));
    return std::ranges::any_of(world_.neighbours[mover_], [&](Neighbour each) {
      return each.body != tile_ && world_.grid.box(each.body).overlaps({point, point}) &&
             is_tile(world_, each.body) && nearest_on(world_, each.body, point, kSlop).second < kSlop;
    });
  }

  const World& world_;
  bool tile_is_a_;
  int tile_, mover_;
  Vec turn_, offset_, travel_;  // The mover's.
};

}  // namespace

void smooth_seams(const World& world, const Pair& pair, const Sweep& sweep, Manifold& manifold) {
  const bool tile_is_a = is_tile(world, pair.a);
  if (!tile_is_a && !is_tile(world, pair.b)) return;
  const Smoother smoother(world, pair, sweep, tile_is_a);
  for (Candidate& point : std::span(manifold.points, manifold.count)) smoother.smooth(point);
}

}  // namespace jounce::physics
