// Tells which pairs have left the path for which their contacts were found, eight at a time, and plans their
// next.
#pragma once

#include <span>

#include "physics/shifts.hpp"
#include "physics/world.hpp"

namespace jounce::physics {

constexpr int kPairsInSurvey = 8;
// In substeps. Contacts are found again when less than this is left of their path.
constexpr float kShortestPath = 2, kPathRounding = 0.01f;
// In margins: how far a pair may be from where its contacts were found for them to serve another step.
constexpr float kRestingShare = 0.5f;

// In seconds: the least for which contacts are found.
inline float shortest_path(const World& world) {
  return (kShortestPath + kPathRounding) * world.substep_time;
}

// How b moves in a's coordinates, from now or from the last bounce of either. A disc counts as not turning.
template <class T>
struct Course {
  Vector<T> turn_a;
  Vector<T> offset, turn;
  T time;  // For which its path is as good as straight, or until the step ends.
  Twist<T> travel;
  T size;   // Of that travel, in px.
  T bulge;  // How far the true, curved path lies from the straight one.
};

// With a bit, or a lane, for each pair.
struct Survey {
  unsigned parted;  // They have no points, and their boxes no longer overlap.
  unsigned due;     // Their contacts must be found again, along these courses.
  Course<Eight> courses;
};

}  // namespace jounce::physics

// When a step begins, the contacts that still hold are marked as lasting to its end.
namespace jounce::portable {
void survey_pairs(physics::World&, std::span<const int> pairs, const physics::Shifts&, bool step_begins,
                  physics::Survey&);
}
namespace jounce::avx2 {
void survey_pairs(physics::World&, std::span<const int> pairs, const physics::Shifts&, bool step_begins,
                  physics::Survey&);
}
