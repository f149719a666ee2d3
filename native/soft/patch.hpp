// The nodes round a point of the art, by which a joint holds it. One alone would be pulled out as a spike.
#pragma once

#include "soft/flesh.hpp"

namespace jounce::soft {

class Patch {
 public:
  // The point is from the centre of mass, at rest and at a scale of 1.
  Patch(const Tissue& tissue, Vec point);

  std::span<const int> nodes() const { return nodes_; }

 private:
  std::array<int, 5> nodes_{};
};

// From a point of the art at rest to where a joint there now holds, and back. Both are from the art's origin.
Vec64 bent(const Jelly& jelly, Vec64 point);
Vec64 unbent(const Jelly& jelly, Vec64 point);

}  // namespace jounce::soft
