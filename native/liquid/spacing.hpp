// What drops do to their neighbours, at a scale finer than the mesh: they keep apart, hold together, and mix
// their colours. None of it changes a velocity.
#pragma once

#include "liquid/cells.hpp"

namespace jounce::liquid {

// The drops as they were, a column for each number. Each has eight more at its end.
struct Columns {
  std::vector<float> x, y, size, density;
  std::vector<float> velocity_x, velocity_y;  // These and the colours are empty if all drops look alike.
  std::array<std::vector<float>, 4> color;
};

struct Spacing {
  Vec apart, together;  // In px: how far its neighbours would move it, if it had to do all the moving.
  float sinking;  // About 1 for a drop in liquid of no weight. Only lighter drops below it and heavier above
                  // count.
};

// For the drops of a range of cells. `mixing` is the share of a neighbour's colour that a drop takes for each
// px/s by which their velocities differ.
using SpaceDrops = void(const Cells& cells, const Columns& columns, int begin, int end, float mixing,
                        Vec down, Drop* drops, Spacing* spacings);

}  // namespace jounce::liquid

namespace jounce::portable {
liquid::SpaceDrops space_drops;
}
namespace jounce::avx2 {
liquid::SpaceDrops space_drops;
}
