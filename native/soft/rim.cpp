#include "soft/rim.hpp"

#include <numeric>
#include <utility>

namespace jounce::soft {
namespace {

constexpr float kSagitta = 0.04f;  // In px: how far a rigid curve strays from its edges.
constexpr int kMostHalvings = 6;

// Adds the points of an arc of at most a quarter turn, less its end.
void add_arc(std::vector<Vec>& places, Vec start, Vec end, Vec centre, float radius, int halvings = 0) {
  const Vec chord = end - start;
  if (radius == 0 || halvings == kMostHalvings || dot(chord, chord) < 8 * kSagitta * std::abs(radius))
    return places.push_back(start);
  const Vec middle = centre - perp(direction(chord)) * radius;
  add_arc(places, start, middle, centre, radius, halvings + 1);
  add_arc(places, middle, end, centre, radius, halvings + 1);
}

}  // namespace

Rim::Rim(std::vector<int> following) : next(std::move(following)), previous(next.size(), kNone) {
  for (int first = 0; first < std::ssize(next); ++first) {
    for (int point = first; next[point] != kNone && previous[next[point]] == kNone; point = next[point]) {
      points.push_back(point);
      previous[next[point]] = point;
    }
  }
}

RigidRim::RigidRim(const physics::Shape& shape) {
  std::vector<int> following;
  const auto close_ring = [&] {
    const int first = static_cast<int>(following.size());
    following.resize(places.size());
    std::iota(following.begin() + first, following.end(), first + 1);
    following.back() = first;
  };
  std::vector<char> is_walked(shape.arcs.size());
  for (int first = 0; first < std::ssize(shape.arcs); ++first) {
    if (is_walked[first] != 0) continue;
    for (int index = first; std::exchange(is_walked[index], 1) == 0; index = shape.arcs[index].next) {
      const physics::Arc& arc = shape.arcs[index];
      // A straight side is two arcs. A point between them would trip what slides past.
      if (!arc.plain || !arc.smooth_start) add_arc(places, arc.start, arc.end, arc.centre, arc.radius);
    }
    close_ring();
  }
  for (const physics::Piece& piece : shape.pieces) {
    if (piece.count > 1) continue;
    Vec arm{piece.radius, 0};
    for (int quarter = 0; quarter < 4; ++quarter, arm = perp(arm))
      add_arc(places, piece.vertex(0) + arm, piece.vertex(0) + perp(arm), piece.vertex(0), piece.radius);
    close_ring();
  }
  rim = Rim(std::move(following));
  for (int i = 0; i < std::ssize(places); ++i) {
    const Box edge = Box{places[i], places[i]}.joined({places[rim.next[i]], places[rim.next[i]]});
    if (i % kRun == 0) boxes.push_back(edge);
    boxes.back() = boxes.back().joined(edge);
  }
}

}  // namespace jounce::soft
