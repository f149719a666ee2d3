// The room round the drops, as bilinear elements.
//
// An element is one connected part of what the solids leave of a cell. Elements share their corner nodes only
// if liquid can pass between them, so each side of a thin wall has nodes of its own at the same sites.
#pragma once

#include "liquid/cells.hpp"
#include "liquid/cover.hpp"
#include "liquid/sets.hpp"
#include "liquid/solids.hpp"

namespace jounce::liquid {

struct Node {
  Site site;
  // In cells: the area that its hat function covers, and the integral of that function along the boundary,
  // times the normal into the solid.
  float area;
  Vec wall_normal;
  int wall;  // The solid beside it, or kNone. Body 0 stands for all that are still, and comes first.
};

struct Edge {
  int from, to;
  float weight;  // 1 where no solid is near.
};

struct Element {
  Mask free;
  int cell;
  int wall;
  std::array<int, 4> nodes;  // Top left, top right, bottom left, bottom right.
};

// A point within an element, as shares of its cell.
struct Spot {
  int element = kNone;
  Vec within{};

  std::array<float, 4> weights() const {
    const Vec rest = Vec{1, 1} - within;
    return {rest.x * rest.y, within.x * rest.y, rest.x * within.y, within.x * within.y};
  }
};

class Mesh {
 public:
  // Sorts the drops, and finds their spots.
  void build(std::vector<Drop>& drops, const Solids& solids, float cell_size, int threads);

  Vec position(int node) const {
    const Site site = nodes[node].site;
    return Vec{static_cast<float>(site.column), static_cast<float>(site.row)} * cells.size;
  }
  Site site_of(Vec point) const {
    return {floor_of(point.x * (1 / cells.size)), floor_of(point.y * (1 / cells.size))};
  }
  // The element whose free pixels hold a point of this cell, or kNone.
  int element_at(int cell, Vec point) const;
  Vec within(int cell, Vec point) const { return (point - cells.corner(cell)) * (1 / cells.size); }

  Cells cells;
  std::vector<Element> elements;
  std::vector<Node> nodes;
  std::array<std::vector<Edge>, 2> edges;  // Along x, and along y.
  std::vector<Spot> spots;                 // Of the drops. One in a gap too narrow for it has no element.
  std::vector<int> movers;                 // The solids that reach into it and are not still, in order.

 private:
  struct Cut {
    Mask blocked, beside_still;
    int mover;  // The one that covers most.
  };

  void cut_cells(const Solids& solids, int threads);
  void find_elements();
  void join_elements();
  void measure();
  Spot spot_of(int cell, Vec point) const;

  std::vector<Cut> cuts_;
  std::vector<std::vector<int>> movers_by_block_;
  std::vector<int> first_elements_;  // Of each cell, and then their number.
  std::vector<std::array<int, 2>>
      followers_;  // For each element: one that it joins on the right, and one below.
  std::vector<std::array<float, 2>> lent_;  // The weights that it is given for its top and its left edge.
  Sets corners_;
};

}  // namespace jounce::liquid
