#include "soft/bent_shape.hpp"

namespace jounce::soft {
namespace {

using physics::Piece;
using physics::Shape;

void bend_piece(Piece& piece, Vec a, Vec b, Vec c) {
  const auto set = [](physics::Eight& x, physics::Eight& y, Vec first, Vec second, Vec third) {
    x = {{first.x, second.x, third.x, first.x, first.x, first.x, first.x, first.x}};
    y = {{first.y, second.y, third.y, first.y, first.y, first.y, first.y, first.y}};
  };
  set(piece.x, piece.y, a, b, c);
  set(piece.normal_x, piece.normal_y, perp(direction(a - b)), perp(direction(b - c)), perp(direction(c - a)));
  piece.box = Box{a, a}.joined({b, b}).joined({c, c});
}

// A node comes after its children.
void refit_tree(Shape& shape) {
  std::vector<Box> boxes;
  for (physics::Node& node : shape.nodes) {
    Box whole{{kFar, kFar}, {-kFar, -kFar}};
    for (int i = 0; i < 8 && node.left[i] <= node.right[i]; ++i) {
      const Box box = node.child[i] < 0 ? shape.pieces[~node.child[i]].box : boxes[node.child[i]];
      node.left[i] = box.low.x;
      node.top[i] = box.low.y;
      node.right[i] = box.high.x;
      node.bottom[i] = box.high.y;
      whole = whole.joined(box);
    }
    boxes.push_back(whole);
  }
  shape.box = boxes.back();
}

}  // namespace

void bend_shape(World& world, const Jelly& jelly) {
  const Tissue& tissue = *jelly.tissue;
  std::shared_ptr<const Shape>& held = world.shapes[jelly.slot];
  if (!held->is_bent || held.use_count() > 1) held = std::make_shared<Shape>(tissue.quarters);
  auto& shape = const_cast<Shape&>(*held);
  const auto scale = static_cast<float>(jelly.scale);
  const auto place = [&](int node) { return jelly.node(node) * scale; };

  auto piece = shape.pieces.begin();
  for (const auto& nodes : std::span(tissue.mesh->elements).first(tissue.mesh->solid)) {
    std::array<Vec, kElementNodes> at{};
    std::ranges::transform(nodes, at.begin(), place);
    for (const auto& [a, b, c] : kQuarters) bend_piece(*piece++, at[a], at[b], at[c]);
  }
  refit_tree(shape);

  float squared_radius = 0;
  auto arc = shape.arcs.begin();
  for (const int point : tissue.rim.points) {
    arc->start = place(point);
    arc->end = place(tissue.rim.next[point]);
    arc->start_normal = arc->end_normal = -perp(direction(arc->end - arc->start));
    squared_radius = max(squared_radius, dot(arc->start, arc->start));
    ++arc;
  }
  const float radius = shape.radius = shape.reach = std::sqrt(squared_radius);
  shape.hull = physics::octagon({shape.box.high.x, radius, shape.box.high.y, radius, -shape.box.low.x, radius,
                                 -shape.box.low.y, radius});
  shape.thickness = tissue.quarters.thickness * scale;
  shape.scale = jelly.scale;
}

}  // namespace jounce::soft
