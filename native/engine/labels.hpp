// Text that is drawn but is not solid. Python sets it in type; a page only places the glyphs.
#pragma once

#include "engine/cast.hpp"
#include "particles/swarm.hpp"

namespace jounce::engine {

struct Glyph {
  int look;
  Vec64 offset;    // From the label's position, at scale 1.
  bool is_tinted;  // It takes the label's colour, as all but emoji do.
};

struct Label {
  Id id;
  Id body;  // From whose origin its position is measured, if not 0.
  bool is_on_screen;
  Vec64 position{};
  double scale = 1;
  particles::Color color = 0;
  std::vector<Glyph> glyphs{};
};

}  // namespace jounce::engine
