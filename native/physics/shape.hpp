// The solid form of an artwork: convex pieces about its centre of mass. Bodies share it, and it never
// changes.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <vector>

#include "physics/math.hpp"

namespace jounce::physics {

// A convex polygon, or a circle with one vertex and a radius. Unused lanes repeat the first vertex and edge.
struct alignas(64) Piece {
  static constexpr int kMostVertices = 8;

  Eight x, y;
  Eight normal_x, normal_y;  // Outward, of the edge from each vertex to the next.
  int arcs[8];               // The one that starts at each vertex.
  Box box;
  int count;
  float radius;
  std::uint8_t seams;      // A bit for each edge that another piece covers.
  std::uint8_t corners;    // A bit for each vertex at which the whole outline is convex.
  std::uint8_t salients;   // A bit for each vertex at which the arcs have a corner or are convex.
  std::uint8_t notches;    // A bit for each vertex at the bottom of a sharp hollow.
  std::uint8_t straights;  // A bit for each vertex whose two edges lie in one line.

  Vec vertex(int i) const { return {x[i], y[i]}; }
  Vec normal(int i) const { return {normal_x[i], normal_y[i]}; }
  int next(int i) const { return i + 1 < count ? i + 1 : 0; }
  int previous(int i) const { return i > 0 ? i - 1 : count - 1; }
  bool is_seam(int edge) const { return (seams >> edge & 1) != 0; }
  bool is_salient(int vertex) const { return (salients >> vertex & 1) != 0; }
  bool runs_straight(int vertex) const { return (straights >> vertex & 1) != 0; }
  bool is_corner(int vertex) const { return (corners >> vertex & 1) != 0; }
};

// The part of a piece's boundary that is nearest to a point.
struct Nearest {
  float distance;  // Negative inside.
  Vec normal;
  int index;
  bool is_vertex;
};
Nearest nearest(const Piece& piece, Vec point);

// Eight boxes of a shape's tree. A child is a node's index, or ~i for piece i.
struct alignas(64) Node {
  Eight left, top, right, bottom;
  int child[8];

  unsigned overlapping(const Box& box) const {
    unsigned found = 0;
    for (int i = 0; i < 8; ++i) found |= bits(box.overlaps({{left[i], top[i]}, {right[i], bottom[i]}})) << i;
    return found;
  }
};

// A stretch of the true outline, of one curvature. The solid lies to its right on screen.
struct alignas(64) Arc {
  Vec start, end;
  Vec start_normal, end_normal;  // Outward.
  Vec centre;
  float radius;     // The inverse of the curvature, unless that is 0.
  float curvature;  // Negative where the outline is hollow, and 0 where it is as good as straight.
  int previous, next;
  bool smooth_start, smooth_end;  // If not, there is a corner.
  bool plain;                     // It lies on an edge of a piece, between two corners.
};

constexpr int kNoArc = -1;  // For a piece that is a circle.

// What a soft body is made from, relative to the art's origin. See jounce/_geometry/mesh.py.
struct Mesh {
  std::vector<Vec> nodes;
  std::vector<std::array<int, 6>> elements;
  int solid = 0;
  std::vector<int> following;
};

// What a shape is made from, relative to the art's origin. See jounce/_geometry/collider.py.
struct Blueprint {
  struct Bend {
    Vec64 start, start_normal, end_normal;
    double curvature;
    int next;
    bool plain;
  };

  std::vector<Vec64> vertices;
  std::vector<int> starts;
  std::vector<double> radii;
  double area = 0, moment = 0;
  Vec64 centroid{};
  std::vector<Bend> arcs;
  std::vector<int> arc_of_vertex;
  double bulge = 0, dent = 0, wobble = 0;
  std::shared_ptr<const Mesh> mesh;  // Null unless it can be soft.
};

struct Shape {
  // With no pieces, it is a wall: the half plane y > 0.
  explicit Shape(Blueprint source, double scale = 1);

  std::vector<Piece> pieces;
  std::vector<Node> nodes;  // The root is the last.
  std::vector<Arc> arcs;
  bool curved = false;        // Not all its arcs are plain.
  float bulge = 0, dent = 0;  // The most that they stand out from the pieces, and lie within them.
  float wobble = 0;           // How far the centre of mass rises and falls as it rolls.
  Box box{};
  float radius = 0;     // Of the circle about the centre of mass that holds it.
  float reach = 0;      // The same, but 0 for a disc, whose outline spinning does not move.
  float thickness = 0;  // Twice the area over the perimeter: the width of a stroke.
  float margin = 0;     // How far beyond its expected path a body looks for contacts.
  float leeway = 0;     // How much further it looks, and may stray, while it tumbles.
  float roundness = 0;  // The largest radius of a piece.
  Piece hull{};         // The octagon round all the pieces.
  Blueprint blueprint;
  double scale;
  bool is_bent = false;  // It is one soft body's own, and follows its mesh.

  bool is_wall() const { return pieces.empty(); }

  // Calls visit(piece) for each piece that `test(node)`, a bit for each of a node's boxes, leads to.
  template <class Test, class Visit>
  void search(const Test& test, const Visit& visit) const {
    int stack[80], size = 0;  // Seven for each level of the tree.
    stack[size++] = static_cast<int>(nodes.size()) - 1;
    while (size > 0) {
      const Node& node = nodes[stack[--size]];
      for (unsigned found = test(node); found != 0; found &= found - 1) {
        const int child = node.child[std::countr_zero(found)];
        if (child < 0) {
          visit(pieces[~child]);
        } else {
          stack[size++] = child;
        }
      }
    }
  }

  template <class Visit>
  void pieces_in(const Box& region, const Visit& visit) const {
    search([&](const Node& node) { return node.overlapping(region); }, visit);
  }
};

// By so much the pieces of two curved shapes may overlap where these only touch.
inline float dents_of(const Shape& a, const Shape& b) { return a.dent + b.dent; }

// The octagon whose sides, from +x on and clockwise, lie this far from (0, 0).
Piece octagon(const std::array<float, 8>& reaches);

}  // namespace jounce::physics
