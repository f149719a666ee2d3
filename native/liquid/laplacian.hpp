// Poisson's equation on the nodes of a mesh, and a multigrid cycle that roughly solves it.
//
// Each level joins the unknowns of 2×2 sites that are linked, so no level carries anything through a wall.
// Links run between the two colours of a chessboard, which are relaxed in turns.
#pragma once

#include <span>

#include "liquid/cells.hpp"
#include "liquid/sets.hpp"

namespace jounce::liquid {

class Laplacian {
 public:
  // Its equation is (ground + mass) x + Σ weight (x - the neighbour's x) = b.
  struct Unknown {
    Site site;
    float ground;  // Of links to known values.
    float mass;    // Unlike the others, it grows with the area that a coarser unknown stands for.
  };
  struct Link {
    int from, to;  // The second is one site to the right of the first, or below it.
    float weight;
  };

  // Makes an unknown of each node that is chosen. Their equations are then to be filled in, before `prepare`.
  template <class SiteOf, class IsChosen>
  void choose(int nodes, const SiteOf& site_of, const IsChosen& is_chosen) {
    Level& top = levels_[0];
    top.unknowns.clear();
    top.links.clear();
    places.assign(nodes, kNone);
    for (const bool red : {true, false}) {
      for (int node = 0; node < nodes; ++node) {
        if (is_red(site_of(node)) != red || !is_chosen(node)) continue;
        places[node] = size();
        top.unknowns.push_back({site_of(node), 0, 0});
      }
      if (red) top.reds = size();
    }
  }
  std::vector<Unknown>& unknowns() { return levels_[0].unknowns; }
  std::vector<Link>& links() { return levels_[0].links; }
  void prepare();

  int size() const { return static_cast<int>(levels_[0].unknowns.size()); }
  void multiply(const float* x, float* product, int threads) const;
  // Symmetric and positive definite, as conjugate gradients need.
  void approximate(const float* b, float* x, int threads) { cycle(0, b, x, threads); }

  std::vector<int> places;  // For each node: its unknown, or kNone.

 private:
  struct alignas(32) Row {
    std::array<int, 4> to;
    std::array<float, 4> weights;

    float sum(const float* x) const {
      return (weights[0] * x[to[0]] + weights[1] * x[to[1]]) +
             (weights[2] * x[to[2]] + weights[3] * x[to[3]]);
    }
  };
  struct Level {
    std::vector<Unknown> unknowns;  // The red ones come first.
    int reds = 0;
    std::vector<Link> links;
    std::vector<Row> rows;
    std::vector<Link> spills;  // What a row has no room for: `from` is that row's unknown.
    std::vector<float> leaks, inverses, b, x;
    std::vector<int> parents;  // One without links has a spare unknown past the end, which stays 0.

    void make_rows();
    void relax(bool red, const float* right, float* left, int threads) const;
  };

  static bool is_red(Site site) { return (site.column + site.row) % 2 == 0; }
  void coarsen(Level& fine, Level& coarse, Site origin);
  void cycle(int depth, const float* b, float* x, int threads);

  std::vector<Level> levels_{1};
  int depth_ = 0;
  Sets sets_;
  std::vector<int> members_, numbers_;
  std::vector<Site> sites_;
};

}  // namespace jounce::liquid
