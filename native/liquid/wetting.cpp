#include "liquid/wetting.hpp"

#include "physics/queries.hpp"

namespace jounce::liquid {
namespace {

constexpr float kLongestStretch = 0.5f;  // In cells.
constexpr float kMostStretches = 2000;   // For each arc.
// In cells. So far from an outline, a point is in a free pixel, and never in one beyond another solid.
constexpr float kProbe = kStandoff + 0.75f / kPixels;

// A short piece of an outline.
struct Stretch {
  Vec probe;  // In the solid's axes.
  float length;
  Move wrench;
  Spot spot;
  bool is_meshed;
};

class Ring {
 public:
  Ring(const physics::World& world, const Mesh& mesh, const Parcels& parcels, const Solid& solid, int body)
      : world_(world), mesh_(mesh), parcels_(parcels), solid_(solid), body_(body) {}

  // An arc whose radius is 0 is straight.
  void add(Vec start, Vec end, Vec centre, float radius) {
    const float longest = kLongestStretch * mesh_.cells.size;
    // The chords of a tight curve must be shorter still.
    const float step = radius != 0 ? min(longest, 0.25f * std::abs(radius)) : longest;
    const int count = 1 + static_cast<int>(min(length(end - start) / step, kMostStretches));
    Vec last = start;
    for (int i = 1; i <= count; ++i) {
      Vec point = start + (end - start) * (static_cast<float>(i) / static_cast<float>(count));
      if (radius != 0) point = i == count ? end : centre + direction(point - centre) * std::abs(radius);
      add(last, point);
      last = point;
    }
  }

  void close(std::vector<Press>& presses) {
    const int count = static_cast<int>(stretches_.size());
    int element = kNone;
    std::array<Move, 4> sums{};
    const auto flush = [&] {
      for (int corner = 0; element != kNone && corner < 4; ++corner) {
        const int node = mesh_.elements[element].nodes[corner];
        if (parcels_[node].is_liquid()) presses.push_back({node, sums[corner]});
      }
      sums = {};
    };
    for (int i = 0; i < count; ++i) {
      const Spot spot = stretches_[i].spot;
      if (!is_wet(spot)) continue;
      if (spot.element != element) flush();
      element = spot.element;
      const Move load = stretches_[i].wrench + hidden_load(i, 1) + hidden_load(i, count - 1);
      const std::array<float, 4> weights = spot.weights();
      for (int corner = 0; corner < 4; ++corner) sums[corner] += load * weights[corner];
    }
    flush();
    stretches_.clear();
  }

 private:
  void add(Vec from, Vec to) {
    const float size = mesh_.cells.size;
    const Vec middle = (from + to) * 0.5f, inward = perp(to - from);
    const Vec probe = middle - direction(inward) * (kProbe * size), at = solid_.place.to_scene(probe);
    const Vec arm = rotate(solid_.place.turn, middle);
    const bool is_near = std::abs(at.x) < 2 * kFarthest && std::abs(at.y) < 2 * kFarthest;
    const int cell = is_near ? mesh_.cells.find(mesh_.site_of(at)) : kNone;
    Spot spot;
    if (cell != kNone) spot = {mesh_.element_at(cell, at), mesh_.within(cell, solid_.place.centre + arm)};
    stretches_.push_back({probe, length(inward), wrench(arm, rotate(solid_.place.turn, inward) * (1 / size)),
                          spot, cell != kNone});
  }

  bool is_wet(Spot spot) const {
    return spot.element != kNone && std::ranges::any_of(mesh_.elements[spot.element].nodes,
                                                        [&](int node) { return parcels_[node].is_liquid(); });
  }

  bool is_hidden(const Stretch& stretch) const {
    if (stretch.is_meshed) return stretch.spot.element == kNone;
    const Vec at = place_of(world_, body_).to_scene(stretch.probe);
    const float standoff = kStandoff * mesh_.cells.size;
    bool is_covered = false;
    world_.grid.query(Box{at, at}.grown(standoff), [&](int other) {
      is_covered = is_covered || (other != body_ && holds_liquid(world_, other) &&
                                  nearest_on(world_, other, at, standoff).second < standoff);
    });
    return is_covered;
  }

  // A stretch's share of the load on the hidden ones that follow it in one direction. It fades along them.
  Move hidden_load(int first, int stride) const {
    const int count = static_cast<int>(stretches_.size());
    Move whole{}, moment{};
    float way = 0.5f * stretches_[first].length;
    int i = (first + stride) % count;
    for (; is_hidden(stretches_[i]); i = (i + stride) % count) {
      whole += stretches_[i].wrench;
      moment += stretches_[i].wrench * (way + 0.5f * stretches_[i].length);
      way += stretches_[i].length;
    }
    return whole - moment * (1 / (way + 0.5f * stretches_[i].length + physics::kTinyLength));
  }

  const physics::World& world_;
  const Mesh& mesh_;
  const Parcels& parcels_;
  const Solid& solid_;
  int body_;
  std::vector<Stretch> stretches_;
};

}  // namespace

void find_presses(const physics::World& world, const Mesh& mesh, const Parcels& parcels, const Solids& solids,
                  int body, std::vector<Press>& presses) {
  presses.clear();
  const physics::Shape& shape = *solids[body].shape;
  Ring ring(world, mesh, parcels, solids[body], body);
  std::vector<char> is_walked(shape.arcs.size());
  for (int first = 0; first < std::ssize(shape.arcs); ++first) {
    for (int index = first; is_walked[index] == 0; index = shape.arcs[index].next) {
      const physics::Arc& arc = shape.arcs[index];
      ring.add(arc.start, arc.end, arc.centre, arc.radius);
      is_walked[index] = 1;
    }
    ring.close(presses);
  }
  for (const physics::Piece& piece : shape.pieces) {
    if (piece.count > 1) continue;
    const Vec centre = piece.vertex(0);
    Vec arm{piece.radius, 0};
    for (int quarter = 0; quarter < 4; ++quarter, arm = perp(arm))
      ring.add(centre + arm, centre + perp(arm), centre, piece.radius);
    ring.close(presses);
  }
}

}  // namespace jounce::liquid
