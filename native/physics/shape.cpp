#include "physics/shape.hpp"

#include <array>
#include <map>
#include <numeric>
#include <set>
#include <span>

#include "base/elementary.hpp"

namespace jounce::physics {
namespace {

// The margin, as a share of √area and in pixels. Wider costs more contact points; narrower, more searches.
constexpr float kMarginShare = 0.04f, kSmallestMargin = 0.05f, kLargestMargin = 1.5f;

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
  bool is_corner(Vec64 at) const { return angles_.at({at.x, at.y}) < std::numbers::pi - 1e-6; }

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
  const auto place = [&](int member) { return dot(axis, shape.pieces[member].box.centre()); };
  std::stable_sort(members.begin(), members.end(), [&](int a, int b) { return place(a) < place(b); });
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
    node.left[i] = box.low.x, node.top[i] = box.low.y, node.right[i] = box.high.x,
    node.bottom[i] = box.high.y;
  }
  shape.nodes.push_back(node);
  return static_cast<int>(shape.nodes.size()) - 1;
}

}  // namespace

Shape::Shape(Blueprint source, double factor) : blueprint(std::move(source)), scale(factor) {
  if (blueprint.radii.empty()) {
    radius = thickness = 1e9f;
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
    perimeter += 2 * std::numbers::pi * piece.radius;
    for (int lane = 0; lane < 8; ++lane) {
      const int i = lane < piece.count ? lane : 0;
      const Vec64 from = vertices[i], to = vertices[piece.next(i)];
      const Vec vertex = narrow((from - blueprint.centroid) * scale),
                normal = narrow(-perp(direction(to - from)));
      piece.x[lane] = vertex.x, piece.y[lane] = vertex.y;
      piece.normal_x[lane] = normal.x, piece.normal_y[lane] = normal.y;
      const Box around = Box::around(vertex, {piece.radius, piece.radius});
      piece.box = lane == 0 ? around : piece.box.joined(around);
      radius = std::max(radius, length(vertex) + piece.radius);
      if (lane >= piece.count || piece.count == 1) continue;
      const bool seam = adjacency.is_seam(from, to);
      piece.seams |= static_cast<std::uint8_t>(bits(seam) << i);
      piece.corners |= static_cast<std::uint8_t>(bits(adjacency.is_corner(from)) << i);
      if (!seam) perimeter += length(to - from) * scale;
    }
    pieces.push_back(piece);
  }
  const bool disc = pieces.size() == 1 && pieces[0].count == 1;
  if (disc) pieces[0].x = pieces[0].y = {};
  reach = disc ? 0 : radius;
  thickness = static_cast<float>(2 * blueprint.area * scale * scale / perimeter);
  margin = std::clamp(kMarginShare * static_cast<float>(std::sqrt(blueprint.area) * scale), kSmallestMargin,
                      kLargestMargin);
  std::vector<int> members(pieces.size());
  std::iota(members.begin(), members.end(), 0);
  box = box_of(*this, members);
  build_node(*this, members);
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
  if (face.distance <= 1e-4f) return face;
  const Vec along = perp(face.normal);
  if (dot(along, point - piece.vertex(face.index)) < 0) return from_vertex(face.index);
  if (dot(along, point - piece.vertex(piece.next(face.index))) > 0)
    return from_vertex(piece.next(face.index));
  return face;
}

}  // namespace jounce::physics
