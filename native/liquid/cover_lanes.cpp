#include "liquid/cover.hpp"

#include "base/lanes.hpp"

namespace jounce::JOUNCE_LANES {

using liquid::Cover;
using liquid::kPixels;
using liquid::Mask;
using physics::Vec;

JOUNCE_FLATTEN Cover cover_cell(const physics::Piece* piece, Vec centre, Vec step) {
  using Points = physics::Vector<F8>;
  constexpr float kOffsets[kPixels] = {-3.5f, -2.5f, -1.5f, -0.5f, 0.5f, 1.5f, 2.5f, 3.5f};
  constexpr float kFarthestPixel = 5;
  const float pixel = length(step);
  const float standoff = liquid::kStandoff * kPixels * pixel + (piece != nullptr ? piece->radius : 0);
  const float beyond = standoff + pixel;
  const bool is_round = piece != nullptr && piece->count == 1;

  float height = -centre.y;
  if (is_round) {
    height = length(centre - piece->vertex(0));
  } else if (piece != nullptr) {
    height = greatest(F8::load(piece->normal_x.lane) * (centre.x - F8::load(piece->x.lane)) +
                      F8::load(piece->normal_y.lane) * (centre.y - F8::load(piece->y.lane)));
  }
  if (height > beyond + kFarthestPixel * pixel) return {};
  if (height < (is_round ? standoff : 0) - kFarthestPixel * pixel) return {liquid::kWhole, liquid::kWhole};

  Cover cover;
  const auto wide = [](Vec each) { return Points{each.x, each.y}; };
  for (int row = 0; row < kPixels; ++row) {
    const Points at = wide(centre + perp(step) * kOffsets[row]) + wide(step) * F8::load(kOffsets);
    F8 squared = physics::kFar;
    if (piece == nullptr) {
      squared = min(at.y, 0.0f) * at.y;
    } else if (is_round) {
      const Points away = at - wide(piece->vertex(0));
      squared = dot(away, away);
    } else {
      F8 outside = -1.0f;
      for (int edge = 0; edge < piece->count; ++edge) {
        const Points away = at - wide(piece->vertex(edge));
        const Vec normal = piece->normal(edge);
        const float span = cross(normal, piece->vertex(piece->next(edge)) - piece->vertex(edge));
        const F8 up = dot(wide(normal), away);
        const F8 along = cross(wide(normal), away);
        const F8 past = along - min(max(along, 0.0f), span);
        squared = min(squared, up * up + past * past);
        outside = max(outside, up);
      }
      squared = select(outside > 0.0f, squared, 0.0f);
    }
    cover.blocked |= Mask{bits(squared < standoff * standoff)} << (row * kPixels);
    cover.beside |= Mask{bits(squared < beyond * beyond)} << (row * kPixels);
  }
  return cover;
}

}  // namespace jounce::JOUNCE_LANES
