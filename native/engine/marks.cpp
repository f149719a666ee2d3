#include "engine/marks.hpp"

#include "physics/loads.hpp"

namespace jounce::engine {
namespace {

constexpr double kUnseen = 0.5;      // In px. An arrow or a trail that is shorter is not drawn.
constexpr double kLongestJump = 60;  // In px. A body that is put further away begins a new trail.
constexpr int kTaperPieces = 10;     // Fewer would show as steps in a trail's width.
constexpr int kPiecesOfKind = 1 << 16;

// Below the ids of joints, and apart from those of guides, in jounce/_simulation/lines.py.
Id id_of(const Mark& mark, int piece) { return -(mark.id << 20) - piece; }

bool has_length(const Mark& mark) {
  return std::ranges::any_of(mark.path,
                             [&](Vec64 point) { return length(point - mark.path.back()) > kUnseen; });
}

void draw_trail(const Mark& mark, const Body& body, Vec64 head, double lag, std::vector<Stroke>& strokes) {
  if (!has_length(mark) || length(body.centre - mark.path.back()) > kLongestJump) return;
  std::vector<Vec64> path = mark.path;
  path.front() = path[1] + (path[0] - path[1]) * lag;
  path.back() = head;
  const int stretches = static_cast<int>(path.size()) - 1;
  const bool is_opaque = mark.colors[0] >> 24 == 255;  // Or it would show where the pieces overlap.
  const int pieces = is_opaque ? kTaperPieces : 1;
  for (int piece = 0; piece < pieces; ++piece) {
    const int first = stretches * piece / pieces, last = stretches * (piece + 1) / pieces;
    if (first == last) continue;
    strokes.push_back({id_of(mark, piece),
                       {path.begin() + first, path.begin() + last + 1},
                       mark.colors[0],
                       mark.width * (piece + 1) / pieces,
                       false,
                       mark.is_in_front});
  }
}

// One line runs along the shaft and round the head, which is so narrow that the line fills it.
void draw_arrow(const Mark& mark, int piece, Vec64 start, Vec64 value, double longest,
                std::vector<Stroke>& strokes) {
  constexpr double kHeadLength = 2.6, kHeadSlope = 0.46;  // In widths, and as half its breadth over that.
  const double size = std::min(length(value) * mark.scale, longest);
  if (!(size > kUnseen)) return;
  const Vec64 along = divided(value, length(value));
  const Vec64 tip = start + along * size, head = along * std::min(size, kHeadLength * mark.width);
  const Vec64 side = perp(head) * kHeadSlope;
  strokes.push_back({id_of(mark, piece),
                     {start, tip, tip - head + side, tip - head - side, tip},
                     mark.colors[piece / kPiecesOfKind],
                     mark.width,
                     false,
                     mark.is_in_front});
}

}  // namespace

void Marks::put(const Cast& cast, Mark mark) {
  const Body* body = cast.body(mark.body);
  if (body == nullptr) return;
  if (mark.quantity == Quantity::kPath) {
    const Mark* old = marks.find(mark.id);
    // One more than its ends, since a frame may lie up to a step before now.
    mark.path.resize(static_cast<std::size_t>(mark.scale) + 2, old != nullptr ? old->path[0] : body->centre);
    if (old != nullptr) {
      const auto kept = static_cast<std::ptrdiff_t>(std::min(old->path.size(), mark.path.size()));
      std::copy(old->path.end() - kept, old->path.end(), mark.path.end() - kept);
    }
  }
  marks.put(std::move(mark));
}

void Marks::remove(Id id) {
  std::erase_if(marks.all, [&](const Mark& mark) { return mark.id == id || mark.body == id; });
}

void Marks::after_step(const Cast& cast) {
  for (Mark& mark : marks.all) {
    if (mark.path.empty()) continue;
    const Body& body = *cast.body(mark.body);
    if (length(body.previous_centre - mark.path.back()) > kLongestJump)
      std::ranges::fill(mark.path, body.previous_centre);
    std::copy(mark.path.begin() + 1, mark.path.end(), mark.path.begin());
    mark.path.back() = body.centre;
  }
}

bool Marks::is_at_rest() const { return std::ranges::none_of(marks.all, has_length); }

void Marks::draw(const Cast& cast, double lag, std::vector<Stroke>& strokes) const {
  const double longest = std::max(cast.size.x, cast.size.y) / 2;  // The force of a blow has no bound.
  for (const Mark& mark : marks.all) {
    const int slot = cast.actors.find(mark.body)->slot;
    const Body& body = cast.world.bodies[slot];
    const Vec64 centre = appearance_of(cast.world, slot, lag).centre;
    if (mark.quantity == Quantity::kPath) {
      draw_trail(mark, body, centre, lag, strokes);
    } else if (mark.quantity == Quantity::kForces) {
      std::vector<int> counts(mark.colors.size());
      for (const physics::Load& load : loads_on(cast.world, slot)) {
        const int kind = static_cast<int>(load.kind);
        draw_arrow(mark, kind * kPiecesOfKind + counts[kind]++, load.point + (centre - body.centre),
                   load.force, longest, strokes);
      }
    } else {
      const bool is_velocity = mark.quantity == Quantity::kVelocity;
      draw_arrow(mark, 0, centre, is_velocity ? body.velocity : acceleration_of(cast.world, slot), longest,
                 strokes);
    }
  }
}

}  // namespace jounce::engine
