// All that follows from a mesh alone, at a scale and a density of 1. Bodies share it, and it never changes.
#pragma once

#include "soft/rim.hpp"

namespace jounce::soft {

using physics::Eight;

constexpr int kElementNodes = 6, kGaussPoints = 3;
// An element's four plain triangles, by the places of their nodes in it.
constexpr std::array<std::array<int, 3>, 4> kQuarters{{{0, 3, 5}, {3, 1, 4}, {5, 4, 2}, {3, 4, 5}}};

// Eight quadratic triangles. Spare lanes have no area.
struct Batch {
  struct Point {
    // The gradients of the shape functions, less the first, which is minus their sum.
    std::array<Eight, kElementNodes - 1> slope_x, slope_y;
    Eight area;  // That it stands for.
  };

  std::array<std::array<int, 8>, kElementNodes> nodes;
  std::array<Point, kGaussPoints> points;
  Eight sharpness;  // The square of the highest frequency near it, in rad/s, where waves run at 1 px/s.
};

struct Tissue {
  explicit Tissue(const physics::Blueprint& blueprint);

  std::shared_ptr<const physics::Mesh> mesh;
  Vec centroid;
  std::vector<Vec> rest;      // The nodes, from the centroid.
  std::vector<float> masses;  // They have the blueprint's area, centroid and moment.
  std::vector<Batch> batches;
  Rim rim;
  float size;               // The longer side of its bounds.
  float spacing;            // Between nodes, typically.
  float usual_sharpness;    // Most of its area has no more.
  std::vector<int> all;     // The nodes' numbers.
  std::vector<int> foot;    // Those by which it is carried when it is not dynamic.
  physics::Shape quarters;  // Of its solid elements, in their order.
};

}  // namespace jounce::soft
