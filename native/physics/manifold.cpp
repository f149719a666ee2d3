#include "physics/manifold.hpp"

namespace jounce::physics {
namespace {

// Cosines of the angle between two normals: for points in one place, and for points along one face.
constexpr float kAlike = 0.98f, kParallel = 0.9995f;
constexpr float kLevel = 0.01f;     // In px. Points whose separations differ by less are level.
constexpr float kSamePlace = 0.5f;  // In margins.
constexpr int kPointsAhead = 6;     // Beyond these, only points that already touch are kept.

}  // namespace

float Manifold::urgency(const Candidate& candidate) const {
  return candidate.separation / (candidate.separation > 0 ? margin_ + max(candidate.closing, 0.0f) : margin_);
}

// A point is covered by one as deep in the same place, or by one on each side whose chord is as deep.
bool Manifold::is_redundant(const Candidate& candidate) const {
  const Candidate* sides[2] = {};
  float offsets[2] = {};
  for (const Candidate* other = points; other != points + count; ++other) {
    const float alignment = dot(other->normal, candidate.normal);
    if (other == &candidate || alignment < kAlike) continue;
    if (other->is_round() && !candidate.is_round()) continue;  // Its normal will turn away.
    const float aside = cross(candidate.normal, other->position - candidate.position);
    if (std::abs(aside) < kSamePlace * margin_) {
      const float tolerance = kLevel + (1 - alignment) * margin_;
      if (other->separation < candidate.separation + tolerance &&
          other->separation - other->closing <
              candidate.separation - candidate.closing + kSamePlace * margin_) {
        return true;
      }
    } else if (alignment > kParallel) {
      const int side = aside > 0 ? 1 : 0;
      if (sides[side] == nullptr || other->separation < sides[side]->separation) {
        sides[side] = other;
        offsets[side] = std::abs(aside);
      }
    }
  }
  if (sides[0] == nullptr || sides[1] == nullptr) return false;
  const float chord = sides[0]->separation * offsets[1] + sides[1]->separation * offsets[0];
  return chord < (candidate.separation + kLevel) * (offsets[0] + offsets[1]);
}

void Manifold::add(const Candidate& candidate) {
  if (!can_meet(candidate) || is_redundant(candidate)) return;
  if (count == 2 * kMaxPoints) {
    Candidate* latest = std::max_element(points, points + count, [&](const Candidate& a, const Candidate& b) {
      return urgency(a) < urgency(b);
    });
    if (urgency(*latest) <= urgency(candidate)) return;
    *latest = points[--count];
  }
  points[count++] = candidate;
  for (int i = count - 2; i >= 0; --i) {
    if (dot(points[i].normal, candidate.normal) > kAlike && is_redundant(points[i]))
      points[i] = points[--count];
  }
}

void Manifold::finish() {
  if (count <= 2) return;
  for (int i = 1; i < count; ++i) {
    for (int j = i; j > 0 && urgency(points[j]) < urgency(points[j - 1]); --j)
      std::swap(points[j], points[j - 1]);
  }
  while (count > kMaxPoints || (count > kPointsAhead && points[count - 1].separation > margin_)) --count;
}

}  // namespace jounce::physics
