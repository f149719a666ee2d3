// All the live particles of one kind.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "particles/random.hpp"
#include "physics/math.hpp"

namespace jounce::particles {

using Color = std::uint32_t;  // Red, green, blue and straight alpha, from the low byte up.

inline Color faded(Color color, float opacity) {
  return (color & 0xffffff) | static_cast<Color>(static_cast<float>(color >> 24) * opacity) << 24;
}

using Point = physics::Vec;

// Points of a shape, any run of which covers it evenly.
struct Sites {
  std::vector<Point> points;
  std::vector<Color> colors;  // One for each point, or none.
};

// How a particle looks at one moment of its life.
struct Moment {
  std::array<std::uint16_t, 4> shares;  // Of each channel of its own colour, out of 256.
  Color added;
  float size;

  float opacity() const { return static_cast<float>(shares[3]) / 256; }
};
constexpr int kLifeMoments = 256;

constexpr float kShortestLife = 1e-3f, kLongestLife = 1 << 24;  // In steps. A float cannot count down more.

enum class Collision { kNone, kBounce, kDie };

struct Traits;

struct Offspring {
  std::shared_ptr<const Traits> kind;
  double amount;  // A second for a trail; in all for a burst.
};

// Lengths are in pixels, times in seconds and angles in degrees.
struct Traits {
  int number;  // No other kind in the scene has it.
  Range speed, lifetime, size, spin;
  std::vector<Color> palette;  // If it is empty, colours are inherited.
  std::array<Moment, kLifeMoments> life;
  float twinkle, streak, gravity_scale, drag, flutter, inherit, restitution, friction;
  bool glows;
  Collision collision;
  std::shared_ptr<const Sites> pattern;
  float pattern_radius;
  std::vector<Offspring> trails, bursts;
  std::uint64_t hits;  // The layers of the bodies that it meets.

  template <class Visit>
  void for_each_child(const Visit& visit) const {
    for (const Offspring& trail : trails) visit(trail.kind);
    for (const Offspring& burst : bursts) visit(burst.kind);
  }
  bool has_offspring() const { return !trails.empty() || !bursts.empty(); }
  // Whether each step's path matters, and not only its end.
  bool tracked() const { return collision != Collision::kNone || has_offspring(); }
};

struct Swarm {
  std::shared_ptr<const Traits> traits;
  std::vector<int> offspring;  // The place of each trail's swarm among the scene's, and then each burst's.
  std::uint32_t next_serial = 0;
  int count = 0;
  bool has_burst = false;  // Since the last step began. If not, its latest were born one after another.

  // Each column is as long as the capacity, a multiple of 8, so that vector loops need no remainder.
  std::vector<float> x, y, velocity_x, velocity_y, size;
  // In steps, which count down exactly. A particle is dead once `left` is not above 0.
  std::vector<float> left, lifetime;
  std::vector<Color> color;
  std::vector<std::uint32_t> key, serial;
  // Only if tracked: where the last step began, and the steps since birth or the last bounce.
  std::vector<float> from_x, from_y, flight;

  float age(int i) const { return lifetime[i] - left[i]; }
  Point position(int i) const { return {x[i], y[i]}; }
  Point velocity(int i) const { return {velocity_x[i], velocity_y[i]}; }
  void set_position(int i, Point to) { x[i] = to.x, y[i] = to.y; }
  void set_velocity(int i, Point to) { velocity_x[i] = to.x, velocity_y[i] = to.y; }

  // Adds particles, whose columns the caller sets, and returns the index of the first.
  int append(int more);
  // Removes the particles at these ascending indices.
  void remove(const std::vector<int>& dead, int threads);

 private:
  void reserve(int particles);
};

}  // namespace jounce::particles
