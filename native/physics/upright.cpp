#include "physics/upright.hpp"

namespace jounce::physics {
namespace {

// The torque is that of a spring that stiffens. At small leans it just undoes a tall body's urge to topple,
// and adds, for each radian, the weight times this share of the radius of gyration. More, and a body hangs
// level in the air off its neighbour's end.
constexpr double kSpareArm = 0.2;
// The lean, in radians, at which the stiffness has doubled. More, and a pile can stand a body on its end.
constexpr double kEasyLean = 0.58;
constexpr double kDamping = 0.9;       // Of the critical damping. Less, and a ball rocks for many seconds.
constexpr double kMostSpin = 7;        // In rad/s. More, and one that is upside down flings its neighbours.
constexpr double kLeastGravity = 500;  // In px/s², so that what floats rights itself too.

// The angular acceleration for each radian of a small lean.
double gentle_stiffness(const World& world, int index) {
  const Body& body = world.bodies[index];
  const Box& box = world.shapes[index]->box;
  const double gravity = max(length(world.gravity) * std::abs(body.settings.gravity_scale), kLeastGravity);
  const double gyration = std::sqrt(body.inertia / body.mass);
  const double toppling_arm = box.high.y * min(box.high.y / box.half().x, 1.0f);
  return gravity * (toppling_arm + kSpareArm * gyration) / (gyration * gyration);
}

}  // namespace

float righted(const World& world, int index, float spin) {
  constexpr double kTurn = 2 * std::numbers::pi;
  const double lean = world.radians(index) - kTurn * std::nearbyint(world.radians(index) / kTurn);
  const double gentle = gentle_stiffness(world, index), time = world.substep_time;
  const double square = lean * lean / (kEasyLean * kEasyLean), excess = square * square * square;
  const double pull = gentle * (1 + excess) * lean, slope = gentle * (1 + 7 * excess);
  // Backward Euler, which is stable however small the body.
  const double damping = max(2 * kDamping * std::sqrt(slope) + slope * time, std::abs(pull) / kMostSpin);
  return static_cast<float>((spin - pull * time) / (1 + damping * time));
}

}  // namespace jounce::physics
