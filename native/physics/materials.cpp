#include "physics/materials.hpp"

namespace jounce::physics {
namespace {

// Rolling resistance, as a share of the radius: for what is round, and for what is far from it. Between the
// two it is this share of the wobble. With none, rounded art would rock for minutes.
constexpr float kLeastResistance = 0.002f, kMostResistance = 0.04f, kResistanceByWobble = 0.2f;
constexpr float kFullGrip = 0.5f;  // Less friction than this gives less resistance too.
// In px/s. Rolling is resisted below this, plus the speed that rocking can reach. What rolls faster keeps to
// the textbook.
constexpr float kCreepingSpeed = 12;

// In margins. A body rocks on to the next arc by about this before that is found, and sinks or rises
// meanwhile. On a nearly flat arc that would keep it rocking, so it gets a foot as wide as the place of
// contact travels.
constexpr float kFoot = 0.4f;

// A hollow that fits a ball snugly resists it more, or a marble would rock in a letter for minutes: this
// share of its radius, times the square of that radius over the room that it has, up to the second share.
constexpr float kResistanceBySnugness = 0.2f, kMostHollowResistance = 0.05f;

// A hard blow with no bounce is solved as one too, or its first point would set the bodies spinning. A
// mechanism needs no such help.
constexpr float kLeastLiveliness = 0.1f;

// The smaller of the two that can move.
bool is_a_rolling(const World& world, const Pair& pair) {
  if (!world.motions[pair.b].dynamic()) return true;
  return world.motions[pair.a].dynamic() && world.shapes[pair.a]->radius < world.shapes[pair.b]->radius;
}

// Whether the roller topples from this point: it is a corner, or curves round a centre that is far from the
// centre of mass.
bool is_pivot(const Feature<float>& feature, bool a_rolls) {
  const float own = a_rolls ? feature.radius_a : feature.radius_b;
  const float other = a_rolls ? feature.radius_b : feature.radius_a;
  if ((a_rolls ? feature.face_on_a : feature.face_on_b) > 0) return other <= 0;
  const Vec centre = a_rolls ? feature.anchor_a : feature.anchor_b;
  return !feature.is_hollow() && own * own < dot(centre, centre);
}

}  // namespace

float restitution_of(const World& world, const Pair& pair) {
  return static_cast<float>(
      max(world.bodies[pair.a].settings.restitution, world.bodies[pair.b].settings.restitution));
}

Material<float> material_of(const World& world, const Pair& pair) {
  const BodySettings& a = world.bodies[pair.a].settings;
  const BodySettings& b = world.bodies[pair.b].settings;
  const bool is_careful =
      world.awake.size() <= kFewBodies && !world.motions[pair.a].jointed && !world.motions[pair.b].jointed;
  return {static_cast<float>(std::sqrt(a.friction * b.friction)),
          pair.tumbling ? 0 : max(restitution_of(world, pair), is_careful ? kLeastLiveliness : 0), 0, 0,
          static_cast<float>(a.surface_speed + b.surface_speed)};
}

void set_rolling_resistance(const World& world, Pair& pair, std::span<const Point> points) {
  const bool a_rolls = is_a_rolling(world, pair);
  const Shape& roller = *world.shapes[a_rolls ? pair.a : pair.b];
  const auto& neighbours = world.neighbours[a_rolls ? pair.a : pair.b];
  const auto is_ground = [&](Neighbour each) { return world.motions[each.body].kind == Kind::kStatic; };
  if ((neighbours.size() == 1 || std::ranges::all_of(neighbours, is_ground)) &&
      std::ranges::all_of(points, [&](const Point& point) { return is_pivot(point.feature, a_rolls); })) {
    pair.material.rolling = 0;  // A lone body does not rock for long on these, and must not balance there.
    return;
  }
  const float share =
      std::clamp(kResistanceByWobble * roller.wobble / roller.radius, kLeastResistance, kMostResistance);
  float arm = share * min(world.shapes[pair.a]->radius, world.shapes[pair.b]->radius);
  float rocking_height = roller.wobble;
  for (const auto& [feature, impulse] : points) {
    if (impulse.x == 0) continue;
    const float curve = a_rolls ? feature.radius_a : feature.radius_b;
    if (roller.curved) arm = max(arm, kFoot * roller.margin * (curve / roller.radius - 1));
    if (!feature.is_hollow() || curve <= 0) continue;
    const float snugness = curve / (feature.radius_a + feature.radius_b);
    arm = max(arm, curve * min(kResistanceBySnugness * snugness * snugness, kMostHollowResistance));
    rocking_height = max(rocking_height, curve);
  }
  const float rocking_speed = std::sqrt(2 * static_cast<float>(length(world.gravity)) * rocking_height);
  pair.material.rolling = min(1.0f, pair.material.friction / kFullGrip) * arm;
  pair.material.top_spin = (kCreepingSpeed + rocking_speed) / roller.radius;
}

}  // namespace jounce::physics
