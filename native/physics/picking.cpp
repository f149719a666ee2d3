#include "physics/picking.hpp"

namespace jounce::physics {
namespace {

constexpr double kOnOutline = 1e-3;  // In px. A point so near is on the body, as one on a seam must be.

// The spot of one body that is nearest to the point, if that is within reach.
std::optional<Pick> nearest_spot(const Shape& shape, const Drawn& drawn, Vec64 point, double reach) {
  // The pieces lie about the centre of mass, at the scale that the body has now.
  const double enlargement = shape.scale / drawn.scale;
  const Vec64 local = unrotate(turn_of_degrees(drawn.degrees), point - drawn.origin) * (1 / drawn.scale);
  const Vec at = narrow((local - shape.blueprint.centroid) * shape.scale);
  const auto within = static_cast<float>((reach + kOnOutline) * enlargement);

  std::optional<Nearest> closest;
  shape.pieces_in(Box{at, at}.grown(within), [&](const Piece& piece) {
    const Nearest found = nearest(piece, at);
    if (found.distance <= (closest ? closest->distance : within)) closest = found;
  });
  if (!closest) return std::nullopt;
  const double distance = closest->distance / enlargement;
  if (distance <= kOnOutline) return Pick{drawn.body, local, 0};
  return Pick{drawn.body, local - widen(closest->normal) * (distance / drawn.scale), distance};
}

}  // namespace

std::optional<Pick> pick(const World& world, std::span<const Drawn> back_to_front, Vec64 point,
                         double reach) {
  std::optional<Pick> best;
  for (const Drawn& drawn : back_to_front) {
    const BodySettings& settings = world.bodies[drawn.body].settings;
    if (settings.kind != Kind::kDynamic || !settings.solid || !(drawn.scale > 0)) continue;
    const auto found = nearest_spot(*world.shapes[drawn.body], drawn, point, reach);
    if (found && (!best || found->distance <= best->distance)) best = found;
  }
  return best;
}

}  // namespace jounce::physics
