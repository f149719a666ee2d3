// Which of a cell's 8×8 pixels a solid covers.
#pragma once

#include "liquid/drop.hpp"
#include "physics/shape.hpp"

namespace jounce::liquid {

using Mask = std::uint64_t;  // A byte for each row of pixels, from the top, and the lowest bit on the left.
constexpr Mask kWhole = ~Mask{0};
constexpr int kPixels = 8;

struct Cover {
  Mask blocked = 0;  // Within the standoff.
  Mask beside = 0;   // Those, and a pixel more.
};

// The cell is given in the piece's axes, by its centre and the way to the next pixel on the right. No piece
// stands for a wall.
using CoverCell = Cover(const physics::Piece* piece, Vec centre, Vec step);

}  // namespace jounce::liquid

namespace jounce::portable {
liquid::CoverCell cover_cell;
}
namespace jounce::avx2 {
liquid::CoverCell cover_cell;
}
