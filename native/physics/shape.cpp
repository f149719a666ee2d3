#include "physics/shape.hpp"

#include <array>
#include <map>
#include <numeric>
#include <set>
#include <span>

#include "base/elementary.hpp"
#include "base/sort.hpp"

namespace jounce::physics {
namespace {

// The margin, as a share of √area and in pixels. Wider costs more contact points; narrower, more searches.
constexpr float kMarginShare = 0.04f, kSmallestMargin = 0.05f, kLargestMargin = 1.5f;
constexpr float kLeewayByMargin = 0.5f, kLeewayByThickness = 0.1f;  // The less counts.

// An arc counts as straight if its radius is more than this many of the shape's, or this many pixels. Floats
// could not place its centre well enough.
constexpr float kFlatRadii = 40, kFlatRadius = 4000;
// A cosine between normals. A hollow corner that is sharper, as a square one is, is a notch.
constexpr float kWidestNotch = 0.3f;
constexpr double kStraightAngle = 1e-6;  // In radians.
// In radians. Between edges that bend less, rounding picks the separating one.
constexpr float kInLine = 0.01f;
constexpr float kWallSize = 1e9f;
constexpr float kOnFace = 1e-4f;  // In px. Nearer than this, the way to a vertex is only rounding.

// Where the pieces of a blueprint meet.
class Adjacency {
 public:
  explicit Adjacency(const Blueprint& blueprint) {
    for (std::size_t piece = 0; piece < blueprint.radii.size(); ++piece) {
      const int start = blueprint.starts[piece], count = blueprint.starts[piece + 1] - start;
      for (int i = 0; count > 1 && i < count; ++i) {
        const Vec64 before = blueprint.vertices[start + (i + count - 1) % count];
        const Vec64 at = blueprint.vertices[start + i], after = blueprint.vertices[start + (i + 1) % count];
        edges_.insert({at.x, at.y, after.x, after.y});
        angles_[{at.x, at.y}] += std::numbers::pi - elementary::atan2(cross(at - before, after - at),
                                                                      dot(at - before, after - at));
      }
    }
  }
  bool is_seam(Vec64 from, Vec64 to) const { return edges_.contains({to.x, to.y, from.x, from.y}); }
  bool is_corner(Vec64 at) const { return angles_.at({at.x, at.y}) < std::numbers::pi - kStraightAngle; }

 private:
  std::set<std::array<double, 4>> edges_;
  std::map<std::array<double, 2>, double> angles_;  // The solid angle round each vertex.
};

Box box_of(const Shape& shape, std::span<const int> members) {
  Box box = shape.pieces[members[0]].box;
  for (const int member : members) box = box.joined(shape.pieces[member].box);
  return box;
}

// Halves `members` along their longer side until there are `shares` groups.
void split(const Shape& shape, std::span<int> members, int shares, std::vector<std::span<int>>& groups) {
  if (shares == 1 || members.size() == 1) return groups.push_back(members);
  const Vec half = box_of(shape, members).half();
  const Vec axis = half.x > half.y ? Vec{1, 0} : Vec{0, 1};
  sort_by(members,
          [&](int member) { return std::pair(dot(axis, shape.pieces[member].box.centre()), member); });
  const std::size_t middle = std::max<std::size_t>(1, members.size() * (shares / 2) / shares);
  split(shape, members.first(middle), shares / 2, groups);
  split(shape, members.subspan(middle), shares - shares / 2, groups);
}

int build_node(Shape& shape, std::span<int> members) {
  const int count = static_cast<int>(members.size());
  std::vector<std::span<int>> groups;
  split(shape, members, count <= 8 ? count : std::min(8, (count + 7) / 8), groups);
  Node node{};
  for (int i = 0; i < 8; ++i) {
    Box box{{kFar, kFar}, {-kFar, -kFar}};
    if (i < std::ssize(groups)) {
      box = box_of(shape, groups[i]);
      node.child[i] = groups[i].size() == 1 ? ~groups[i][0] : build_node(shape, groups[i]);
    }
    node.left[i] = box.low.x;
    node.top[i] = box.low.y;
    node.right[i] = box.high.x;
    node.bottom[i] = box.high.y;
  }
  shape.nodes.push_back(node);
  return static_cast<int>(shape.nodes.size()) - 1;
}

Vec octagon_normal(int side) {
  constexpr float kSlant = std::numbers::sqrt2_v<float> / 2;
  constexpr std::array<float, 10> kSines{0, kSlant, 1, kSlant, 0, -kSlant, -1, -kSlant, 0, kSlant};
  return {kSines[side + 2], kSines[side]};
}

void build_hull(Shape& shape) {
  std::array<float, 8> reaches{};
  for (int side = 0; side < 8; ++side) {
    const Vec normal = octagon_normal(side);
    reaches[side] = -kFar;
    for (const Piece& piece : shape.pieces) {
      for (int i = 0; i < piece.count; ++i)
        reaches[side] = max(reaches[side], dot(normal, piece.vertex(i)) + piece.radius);
    }
  }
  shape.hull = octagon(reaches);
}

void build_arcs(Shape& shape) {
  const Blueprint& blueprint = shape.blueprint;
  const auto place = [&](Vec64 point) { return narrow((point - blueprint.centroid) * shape.scale); };
  const float flattest = 1 / min(kFlatRadii * shape.radius, kFlatRadius);
  for (const Blueprint::Bend& bend : blueprint.arcs) {
    const Blueprint::Bend& next = blueprint.arcs[bend.next];
    const double curvature = std::abs(bend.curvature) < flattest * shape.scale ? 0 : bend.curvature;
    const double radius = curvature == 0 ? 0 : 1 / curvature;
    const bool smooth = length(next.start_normal - bend.end_normal) < kStraightAngle;
    shape.arcs.push_back(
        {place(bend.start), place(next.start), narrow(bend.start_normal), narrow(bend.end_normal),
         place(bend.start - bend.start_normal * radius), static_cast<float>(radius * shape.scale),
         static_cast<float>(curvature / shape.scale), 0, bend.next, false, smooth, bend.plain});
    shape.curved |= !bend.plain;
  }
  for (int arc = 0; arc < std::ssize(shape.arcs); ++arc) {
    Arc& next = shape.arcs[shape.arcs[arc].next];
    next.previous = arc;
    next.smooth_start = shape.arcs[arc].smooth_end;
  }
  for (Piece& piece : shape.pieces) {
    for (int i = 0; piece.count > 1 && i < piece.count; ++i) {
      const Arc& arc = shape.arcs[piece.arcs[i]];
      const bool salient = !arc.smooth_start || max(arc.curvature, shape.arcs[arc.previous].curvature) > 0;
      piece.salients |= static_cast<std::uint8_t>(bits(salient) << i);
      const Vec before = shape.arcs[arc.previous].end_normal;
      const bool notch = cross(before, arc.start_normal) < 0 && dot(before, arc.start_normal) < kWidestNotch;
      piece.notches |= static_cast<std::uint8_t>(bits(notch) << i);
    }
  }
  shape.bulge = static_cast<float>(blueprint.bulge * shape.scale);
  shape.dent = static_cast<float>(blueprint.dent * shape.scale);
  shape.wobble = static_cast<float>(blueprint.wobble * shape.scale);
}

}  // namespace

Shape::Shape(Blueprint source, double factor) : blueprint(std::move(source)), scale(factor) {
  if (blueprint.radii.empty()) {
    radius = thickness = kWallSize;
    arcs.push_back({{-kWallSize, 0}, {kWallSize, 0}, {0, -1}, {0, -1}, {}, 0, 0, 0, 0, false, false, true});
    margin = kLargestMargin;
    return;
  }
  const Adjacency adjacency(blueprint);
  double perimeter = 0;
  for (std::size_t index = 0; index < blueprint.radii.size(); ++index) {
    const Vec64* vertices = &blueprint.vertices[blueprint.starts[index]];
    Piece piece{};
    piece.count = blueprint.starts[index + 1] - blueprint.starts[index];
    piece.radius = static_cast<float>(blueprint.radii[index] * scale);
    roundness = max(roundness, piece.radius);
    perimeter += 2 * std::numbers::pi * piece.radius;
    for (int lane = 0; lane < 8; ++lane) {
      const int i = lane < piece.count ? lane : 0;
      const Vec64 from = vertices[i], to = vertices[piece.next(i)];
      const Vec vertex = narrow((from - blueprint.centroid) * scale),
                normal = narrow(-perp(direction(to - from)));
      piece.x[lane] = vertex.x;
      piece.y[lane] = vertex.y;
      piece.normal_x[lane] = normal.x;
      piece.normal_y[lane] = normal.y;
      piece.arcs[lane] = piece.count == 1 ? kNoArc : blueprint.arc_of_vertex[blueprint.starts[index] + i];
      const Box around = Box::around(vertex, {piece.radius, piece.radius});
      piece.box = lane == 0 ? around : piece.box.joined(around);
      radius = std::max(radius, length(vertex) + piece.radius);
      if (lane >= piece.count || piece.count == 1) continue;
      const bool seam = adjacency.is_seam(from, to);
      piece.seams |= static_cast<std::uint8_t>(bits(seam) << i);
      piece.corners |= static_cast<std::uint8_t>(bits(adjacency.is_corner(from)) << i);
      if (!seam) perimeter += length(to - from) * scale;
    }
    for (int i = 0; piece.count > 1 && i < piece.count; ++i) {
      const bool straight = length(piece.normal(i) - piece.normal(piece.previous(i))) < kInLine;
      piece.straights |= static_cast<std::uint8_t>(bits(straight) << i);
    }
    pieces.push_back(piece);
  }
  constexpr float kCentred = 1e-3f;  // Of its radius. A disc whose centre of mass is further out is loaded.
  const bool disc =
      pieces.size() == 1 && pieces[0].count == 1 && length(pieces[0].vertex(0)) < kCentred * pieces[0].radius;
  if (disc) pieces[0].x = pieces[0].y = {};
  reach = disc ? 0 : radius;
  thickness = static_cast<float>(2 * blueprint.area * scale * scale / perimeter);
  margin = std::clamp(kMarginShare * static_cast<float>(std::sqrt(blueprint.area) * scale), kSmallestMargin,
                      kLargestMargin);
  leeway = min(kLeewayByMargin * margin, kLeewayByThickness * thickness);
  std::vector<int> members(pieces.size());
  std::iota(members.begin(), members.end(), 0);
  box = box_of(*this, members);
  build_node(*this, members);
  build_hull(*this);
  build_arcs(*this);
}

Piece octagon(const std::array<float, 8>& reaches) {
  Piece hull{};
  hull.count = 8;
  for (int side = 0; side < 8; ++side) {
    const Vec normal = octagon_normal(side), before = octagon_normal(hull.previous(side));
    const Vec vertex = (perp(before) * reaches[side] - perp(normal) * reaches[hull.previous(side)]) *
                       (1 / cross(before, normal));
    hull.x[side] = vertex.x;
    hull.y[side] = vertex.y;
    hull.normal_x[side] = normal.x;
    hull.normal_y[side] = normal.y;
  }
  return hull;
}

Nearest nearest(const Piece& piece, Vec point) {
  const auto from_vertex = [&](int i) {
    const Vec away = point - piece.vertex(i);
    return Nearest{length(away) - piece.radius, direction(away), i, true};
  };
  if (piece.count == 1) return from_vertex(0);
  Nearest face{-kFar, {}, 0, false};
  for (int i = 0; i < piece.count; ++i) {
    const float distance = dot(piece.normal(i), point - piece.vertex(i));
    if (distance > face.distance) face = {distance, piece.normal(i), i, false};
  }
  // Edges in one line are all as far away, so it may lie beside another.
  const auto before_start = [&](int edge) {
    return cross(piece.normal(edge), point - piece.vertex(edge)) < 0;
  };
  const auto beyond_end = [&](int edge) {
    return cross(piece.normal(edge), point - piece.vertex(piece.next(edge))) > 0;
  };
  while (before_start(face.index) && piece.runs_straight(face.index)) face.index = piece.previous(face.index);
  while (beyond_end(face.index) && piece.runs_straight(piece.next(face.index)))
    face.index = piece.next(face.index);
  if (face.distance <= kOnFace) return face;
  if (before_start(face.index) && !piece.runs_straight(face.index)) return from_vertex(face.index);
  return beyond_end(face.index) ? from_vertex(piece.next(face.index)) : face;
}

}  // namespace jounce::physics
