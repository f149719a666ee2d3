// What the solver's vector kernels share. Include this only from *_lanes.cpp files.
#pragma once

#include "base/transpose.hpp"
#include "physics/math.hpp"
#include "physics/seated.hpp"

namespace jounce::JOUNCE_LANES {

using physics::Eight;
using physics::Seat;
using physics::Vector;

// The lanes of a record, from the first that is given.
template <class F, template <class> class Of>
Of<F>& lanes_of(Of<Eight>& stored, int first = 0) {
  static_assert(sizeof(Of<F>) == sizeof(Of<Eight>));
  return *reinterpret_cast<Of<F>*>(reinterpret_cast<float*>(&stored) + first);
}

// Four floats of the row at each lane's seat, from so many bytes on.
template <class F, class Item>
std::array<F, 4> gather_seated(const Item* items, const Seat* seats, std::size_t offset = 0) {
  return gather<F>([&](int lane) {
    return reinterpret_cast<const float*>(reinterpret_cast<const char*>(&row_at(items, seats[lane])) +
                                          offset);
  });
}

inline Part size_of(Part value) { return max(value, -value); }

inline Vector<Part> turns_of(Part radians) {
  if (bits(size_of(radians) > physics::kLargestSmallAngle) == 0) return physics::small_turn(radians);
  Eight angles;
  Vector<Eight> turns;
  radians.store(angles.lane);
  for (int lane = 0; lane < Part::kCount; ++lane) {
    const physics::Vec turn = physics::turn_of(angles[lane]);
    turns.x[lane] = turn.x;
    turns.y[lane] = turn.y;
  }
  return {Part::load(turns.x.lane), Part::load(turns.y.lane)};
}

}  // namespace jounce::JOUNCE_LANES
