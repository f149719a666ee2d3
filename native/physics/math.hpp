// Vectors, rotations and boxes. The templates serve floats, doubles and vector lanes alike.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <type_traits>

#include "base/elementary.hpp"

namespace jounce::physics {

constexpr double kRadian = std::numbers::pi / 180;  // Per degree.
constexpr double kUnlimited = std::numeric_limits<double>::infinity();
constexpr float kNever = std::numeric_limits<float>::infinity();  // As a time.
constexpr float kFar = 1e30f;  // In px: beyond any scene, but finite, so that it can be multiplied by 0.
// Added to a divisor that may be 0. It is too small to matter, and its inverse is finite.
constexpr float kTiny = 1e-30f;
constexpr float kTinyLength = 1e-12f;  // The same for a length, which may be squared.

template <class T>
struct Vector {
  T x, y;

  friend Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y}; }
  friend Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y}; }
  friend Vector operator-(Vector a) { return {-a.x, -a.y}; }
  friend Vector operator*(Vector a, T factor) { return {a.x * factor, a.y * factor}; }
  friend Vector& operator+=(Vector& a, Vector b) { return a = a + b; }
  friend Vector& operator-=(Vector& a, Vector b) { return a = a - b; }
  friend T dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y; }
  friend T cross(Vector a, Vector b) { return a.x * b.y - a.y * b.x; }
  // A quarter turn clockwise on screen: the velocity of the point `a` at unit spin.
  friend Vector perp(Vector a) { return {-a.y, a.x}; }
  // A rotation is the vector (cos, sin).
  friend Vector rotate(Vector turn, Vector a) {
    return {turn.x * a.x - turn.y * a.y, turn.y * a.x + turn.x * a.y};
  }
  friend Vector unrotate(Vector turn, Vector a) { return {dot(turn, a), cross(turn, a)}; }
};

using Vec = Vector<float>;
using Vec64 = Vector<double>;

inline Vec narrow(Vec64 a) { return {static_cast<float>(a.x), static_cast<float>(a.y)}; }
inline Vec64 widen(Vec a) { return {a.x, a.y}; }

template <class T>
T length(Vector<T> a) {
  return std::sqrt(dot(a, a));
}

// The zero vector gives +x.
template <class T>
Vector<T> direction(Vector<T> a) {
  const T size = length(a);
  return size > T(kTinyLength) ? a * (1 / size) : Vector<T>{1, 0};
}

// Exact at quarter turns.
inline Vec64 turn_of_degrees(double degrees) {
  const double quarters = std::floor(degrees / 90), rest = (degrees - 90 * quarters) * kRadian;
  const auto [cos, sin] = elementary::cos_sin(rest);
  // A table, since a branch on the quadrant is hard to predict.
  const double sines[5] = {sin, cos, -sin, -cos, sin};
  const int quadrant = static_cast<int>(quarters - 4 * std::floor(quarters / 4)) & 3;
  return {sines[quadrant + 1], sines[quadrant]};
}

constexpr float kLargestSmallAngle =
    0.25f;  // Beyond it `small_turn` is off by more than a float's precision.

// Taylor's series, for the small angles of a substep.
template <class T>
Vector<T> small_turn(T radians) {
  const T square = radians * radians;
  return {T(1) - square * (T(0.5f) - square * (T(1) / T(24))),
          radians * (T(1) - square * (T(1) / T(6) - square * (T(1) / T(120))))};
}

template <class T>
Vector<T> turn_of(T radians) {
  if (std::abs(radians) <= kLargestSmallAngle) return small_turn(radians);
  const auto [cos, sin] = elementary::cos_sin(radians);
  return {static_cast<T>(cos), static_cast<T>(sin)};
}

// A velocity or a displacement of a rigid body: linear, in pixels, and angular, in radians.
template <class T>
struct Twist {
  Vector<T> linear;
  T angular;

  friend Twist operator+(Twist a, Twist b) { return {a.linear + b.linear, a.angular + b.angular}; }
  friend Twist operator-(Twist a, Twist b) { return {a.linear - b.linear, a.angular - b.angular}; }
  friend Twist operator*(Twist a, T factor) { return {a.linear * factor, a.angular * factor}; }
  friend Twist& operator+=(Twist& a, Twist b) { return a = a + b; }
  friend Twist& operator-=(Twist& a, Twist b) { return a = a - b; }

  // The motion of the point at `arm` from the centre.
  Vector<T> at(Vector<T> arm) const { return linear + perp(arm) * angular; }
};

using Move = Twist<float>;

inline Move narrow(Twist<double> a) { return {narrow(a.linear), static_cast<float>(a.angular)}; }
inline Twist<double> widen(Move a) { return {widen(a.linear), a.angular}; }

inline bool same(Move a, Move b) {
  return (a.linear.x == b.linear.x) & (a.linear.y == b.linear.y) & (a.angular == b.angular);
}

// Within a factor of √2, the square of the farthest that a point within `reach` of the centre moves.
template <class T = float>
T squared_size(Twist<T> move, T reach) {
  return dot(move.linear, move.linear) + move.angular * reach * move.angular * reach;
}

// From one body's coordinates into another's.
struct Transform {
  Vec offset, turn;

  Vec operator()(Vec point) const { return offset + rotate(turn, point); }
  Transform inverse() const { return {-unrotate(turn, offset), {turn.x, -turn.y}}; }
};

struct Box {
  Vec low, high;

  static Box around(Vec centre, Vec half) { return {centre - half, centre + half}; }
  Vec centre() const { return (low + high) * 0.5f; }
  Vec half() const { return (high - low) * 0.5f; }
  Box grown(float by) const { return {low - Vec{by, by}, high + Vec{by, by}}; }
  Box joined(Box other) const {
    return {{std::min(low.x, other.low.x), std::min(low.y, other.low.y)},
            {std::max(high.x, other.high.x), std::max(high.y, other.high.y)}};
  }
  Box swept(Vec by) const { return joined({low + by, high + by}); }
  // The box round this one once it is turned about (0, 0) and then moved.
  Box placed(Vec offset, Vec turn) const {
    const Vec size = half();
    const float c = std::abs(turn.x), s = std::abs(turn.y);
    return around(offset + rotate(turn, centre()), {c * size.x + s * size.y, s * size.x + c * size.y});
  }
  bool overlaps(const Box& other) const {
    return (low.x <= other.high.x) & (low.y <= other.high.y) & (other.low.x <= high.x) &
           (other.low.y <= high.y);
  }
  bool contains(const Box& other) const {
    return (low.x <= other.low.x) & (low.y <= other.low.y) & (other.high.x <= high.x) &
           (other.high.y <= high.y);
  }
};

// The counterparts, for one float, of the operations of base/lanes.hpp.
inline float select(bool condition, float a, float b) { return condition ? a : b; }
inline unsigned bits(bool condition) { return condition ? 1 : 0; }
using std::max;
using std::min;
using std::sqrt;

// Storage for one value in each of eight lanes.
struct alignas(32) Eight {
  float lane[8];

  float& operator[](int i) { return lane[i]; }
  float operator[](int i) const { return lane[i]; }
};

}  // namespace jounce::physics
