// A body's data, split by how often the solver touches it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "physics/math.hpp"

namespace jounce::physics {

// Speeds are capped here, in px/s and rad/s, so that no input overflows a float.
constexpr float kTopSpeed = 1e5f, kTopSpin = 2000;
constexpr float kTopAcceleration = 1e8f;  // In px/s². It reaches the top speed within a substep.

// NaN becomes the lower bound.
template <class T>
T bounded(T value, float most) {
  return select(value > -most, min(value, T(most)), -most);
}

template <class T = float>
Twist<T> bounded(Twist<T> velocity) {
  return {{bounded(velocity.linear.x, kTopSpeed), bounded(velocity.linear.y, kTopSpeed)},
          bounded(velocity.angular, kTopSpin)};
}

constexpr std::int64_t kLongAgo = -2;  // As a step count: before the last step, even in the first.

enum class Kind : std::uint8_t { kDynamic, kKinematic, kStatic };

// Of a kinematic body whose motion was planned. Unseen, it meets nothing; seen, nothing that is waiting.
enum class Staging : std::uint8_t { kNone, kUnseen, kSeen };

// Premultiplied red, green, blue and alpha, from 0 to 1. A picture's colours move towards it by its alpha.
using Tint = std::array<float, 4>;

using Layers = std::uint64_t;  // A bit for each. The lowest is for bodies that are in none.
constexpr Layers kAllLayers = ~Layers{0};

struct BodySettings {
  Kind kind = Kind::kStatic;
  double density = 1, friction = 0.5, restitution = 0, drag = 0, angular_drag = 0, gravity_scale = 1;
  double scale = 1, opacity = 1, squash = 0;
  Tint tint{};
  int group = 0;
  bool fixed_rotation = false, sensor = false, solid = true, waiting = false, upright = false;
  Layers layer = 1, hits = kAllLayers;  // Walls ignore both.
  std::optional<double> solid_side{};   // Of a one-way body: in degrees, before it is turned.
  bool drops_through = false;           // One-way bodies.
  double surface_speed = 0;             // In px/s, clockwise round its outline.
  double ground_friction = 0;           // In px/s².
  double softness = 0;                  // From 0 to 1. It counts only if the shape has a mesh.
  Staging staging = Staging::kNone;

  bool is(Staging wanted) const { return staging == wanted && kind == Kind::kKinematic; }
};

// Of a kinematic body, in the last step. See ramps.hpp.
struct Pace {
  Move velocity, change;
  bool is_tweened = false;  // In the next.
};

// What tells a body that will stay still from one that only seems to, or not to.
struct Trend {
  float rising_time = 0;  // For which it has been still, jointed, and yet gaining speed.
  Move drift{};           // Its velocity without its trembling.
};

// What users see between steps, in doubles and degrees, so that a value reads back as it was written.
struct Body {
  std::int64_t id = 0;  // 0 for a free slot.
  BodySettings settings;
  Vec64 origin{}, centre{}, velocity{}, force{};
  Vec64 turn{1, 0};           // By `degrees`.
  Vec64 last_force{};         // What was applied in the last step,
  Twist<double> last_gain{};  // and its change of velocity. The spin is in rad/s.
  double degrees = 0, spin = 0, torque = 0, mass = 0, inertia = 0;
  // Before the last step, for frames between steps.
  Vec64 previous_centre{};
  double previous_degrees = 0, previous_scale = 1, previous_opacity = 1;
  Tint previous_tint{};
  std::int64_t look_changed_at = kLongAgo;  // The step count when scale, opacity or tint was last set.
  // The step counts when a repeat last put back its place or angle, and its scale, opacity or tint.
  std::int64_t motion_restarted_at = kLongAgo, look_restarted_at = kLongAgo;
  Pace pace{};
  float still_time = 0;
  Trend trend{};
  bool edited = false;     // It is in World::edited.
  bool is_placed = false;  // Since the last step.

  double energy_at(const Twist<double>& twist) const {
    return 0.5 * (mass * dot(twist.linear, twist.linear) + inertia * twist.angular * twist.angular);
  }
  void remember_pose() {
    previous_centre = centre;
    previous_degrees = degrees;
  }
  void stop() {
    velocity = {};
    spin = 0;
  }
};

struct alignas(16) Velocity : Move {
  float unused;

  Velocity& operator=(Move move) { return *this = Velocity{move, 0}; }
};

// How a body moved in the last substep.
struct alignas(16) LastMove : Move {
  float squared_arc;  // Of its outline, by turning.
};

// The centre of mass is base + offset. Two floats keep the distance between neighbours precise anywhere.
struct alignas(32) Pose {
  Vec base, offset, turn;
  float inverse_mass, inverse_inertia;

  Vec centre() const { return base + offset; }
  Vec64 exact_centre() const { return widen(base) + widen(offset); }
  Vec to(const Pose& other) const { return (other.base - base) + (other.offset - offset); }
};

constexpr int kNoMechanism = -1;
constexpr int kCommons = 0;  // The district of what is in no other. See districts.hpp.

// What a step needs besides pose and velocity.
// A substep needs only its first cache line: four Moves, which flight_lanes.cpp loads with the four bytes
// after each.
struct alignas(64) Motion {
  Vec fall{};                      // The acceleration by gravity and applied forces.
  float angular_acceleration = 0;  // By applied torques.
  float reach = 0;                 // Shape::reach.
  Move unconstrained{};            // The velocity that it would have in this substep if nothing held it.
  float turned = 0;                // Radians since the step began.
  Move plan{};                     // The velocity for which its contacts were last found.
  float allowance = 0;             // How far it may stray before its contacts are looked at again.
  Move strayed{};                  // How far it has left that path.
  bool free = true;                // Nothing held it in the last substep.
  bool ballistic = true;           // Only `fall` has acted in this step, so the closed form applies.
  bool resisted = false;           // Drag or a field acts on it.
  bool due = true;                 // Its contacts must be looked at before the next step.

  float core = 0;  // In a crowd, its radius there; otherwise 0. See crowds.hpp.
  Vec pull{};      // The part of `fall` that is by laws: see laws.hpp.
  Vec lure{};      // The part that is by attractors.
  Vec scrape{};    // The acceleration by friction against the ground.
  int awake_index = -1;
  int mechanism = kNoMechanism;  // The one that it is part of.
  int passed_wall = -1;          // One that it does not meet, until it loses its last joint.
  Kind kind = Kind::kStatic;
  std::uint8_t district = kCommons;
  bool relocated = false;  // Its box has changed, so it may have new neighbours.
  bool jointed = false;    // It is dynamic, and has a rigid joint.
  bool soft = false;       // Its contacts and joints are left to a Partner, and this is its bulk.
  bool struck = false;     // It has had a blow in this step.
  bool tumbles = false;    // It moves in a heap of a large scene, and is treated roughly: see pairs.cpp.
  bool pinched = false;    // In this step a heavier body hits or presses it hard, or it is driven.

  bool coupled() const { return mechanism != kNoMechanism; }
  bool needs_mechanism() const { return jointed || pinched; }
  bool has_strayed() const { return squared_size(strayed, reach) > allowance * allowance; }
  bool awake() const { return awake_index >= 0; }
  bool dynamic() const { return kind == Kind::kDynamic; }
  bool yields() const { return dynamic() || soft; }
  bool loose() const { return dynamic() && !coupled(); }
  bool moving() const { return dynamic() && awake(); }
};

}  // namespace jounce::physics
