// What one bounce does to the velocities, by Poisson's law: stop the approach, then give the impulse that
// this took again, times the restitution. Joints and supports act meanwhile.
#pragma once

#include <span>
#include <vector>

#include "physics/assembly.hpp"

namespace jounce::physics {

// A livelier bounce leaves a point that it sets closing to bounce in its turn. A dead one just stops it.
constexpr float kDeadRestitution = 0.3f;

class Blow {
 public:
  struct Point {
    int pair;
    Row<float> row;
    Move velocity_a, velocity_b;
    float approach;
    bool bounces;  // If not, it is a support.
    float least_impulse = 0, most_impulse = std::numeric_limits<float>::infinity();
  };

  // Lists the bodies that a blow between this pair moves: its own, and all that are joined to them.
  void reach(const World& world, int pair);
  // Adds a body that is struck at the same time. Neither it nor those listed may have joints.
  void extend(const World& world, int body);
  std::span<const int> bodies() const { return assembly_.bodies; }
  // The change of each one's velocity, if the blow comes at this time within the substep. None if the
  // joints alone prevent it. What those take is added to their reactions.
  std::span<const Move> strike(World& world, float time, float restitution);

  // Those that bounce, and then those at which the bodies touch something fixed.
  std::vector<Point> points;

 private:
  // One of the first constraints, which are the joints'.
  struct Held {
    int joint;
    Twist<double> wrench;
    double allowed;  // Its impulse without the bounce.
  };

  int place_of(int body) const;
  void strike_loose(const World& world, float time);
  void settle(const World& world, std::span<Point> acting);
  void strike_jointed(World& world, float time);
  void take_changes(std::vector<Move>& changes) const;

  float restitution_ = 0;
  Assembly assembly_;
  std::vector<bool> reached_;
  std::vector<Move> changes_;
  // The changes that any joints and supports alone make, and those of a stop that is carried on by the
  // restitution.
  std::vector<Move> allowed_, mirrored_;
  std::vector<Move> bounce_;  // What the blow adds to `allowed_`.
  std::vector<Held> holds_;
  std::vector<int> normals_;  // The constraint of each point that bounces.
};

}  // namespace jounce::physics
