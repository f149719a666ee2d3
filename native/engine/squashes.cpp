#include "engine/squashes.hpp"

namespace jounce::engine {
namespace {

using physics::Kind;

constexpr Oscillator kSpring{4.5, 0.35};  // A stretch a third as deep follows, 0.12 s after the blow.
constexpr double kMostStrain = 0.75;      // It halves the height.
constexpr double kHardBlow = 700;         // In px/s. It gives half of the most strain.
constexpr double kFaintBlow = 40;         // In px/s. Less, and a pile would shiver as it settles.
constexpr double kStillStrain = 5e-4;     // A quarter of a pixel on a body 500 px high.
constexpr double kUnderneath = -0.5;  // A blow whose cosine with gravity is below this comes from a floor.

Vec64 strained(Vec64 strain, Vec64 point) {
  return point * std::sqrt(1 + dot(strain, strain)) + Vec64{dot(strain, point), cross(point, strain)};
}

// The support function, about the centre of mass.
double extent(const physics::Shape& shape, Vec64 direction) {
  double farthest = 0;
  for (const physics::Piece& piece : shape.pieces) {
    for (int i = 0; i < piece.count; ++i)
      farthest =
          std::max(farthest, dot(widen(piece.vertex(i)), direction) + piece.radius * length(direction));
  }
  return farthest;
}

}  // namespace

void Squashes::notice(const Cast& cast, const Actor& actor) {
  if (cast.world.bodies[actor.slot].settings.squash == 0) {
    of_bodies.erase(actor.id);
  } else if (of_bodies.find(actor.id) == nullptr) {
    of_bodies.put({actor.id, actor.slot});
  }
}

void Squashes::before_step(const Cast& cast) {
  for (Squash& squash : of_bodies.all) {
    squash.previous_strain = squash.strain;
    if (length(squash.strain) + length(squash.rate) / (6 * kSpring.frequency) < kStillStrain) {
      squash.strain = squash.rate = {};
      continue;
    }
    const auto p = kSpring.after(cast.world.step_time, {squash.strain.x, squash.rate.x});
    const auto q = kSpring.after(cast.world.step_time, {squash.strain.y, squash.rate.y});
    squash.strain = {p.offset, q.offset};
    squash.rate = {p.velocity, q.velocity};
  }
}

void Squashes::strike(const Cast& cast, Id body, Vec64 direction, double speed) {
  Squash* squash = of_bodies.find(body);
  if (squash == nullptr || speed <= kFaintBlow) return;
  const double most = kMostStrain * cast.world.bodies[squash->slot].settings.squash;
  const double depth = most * (speed - kFaintBlow) / (speed - kFaintBlow + kHardBlow);
  const Vec64 flattening = -rotate(direction, direction);
  // A rigid body rebounds at once, so the blow sets the strain rather than its rate: else the picture would
  // be flattest in the air. Blows that come together, as at two corners, count once.
  const double lacking = depth - dot(squash->strain, flattening);
  if (lacking <= 0) return;
  if (2 * depth > length(squash->strain)) {
    const Vec64 down = physics::direction(cast.world.gravity);
    const physics::Motion& motion = cast.world.motions[squash->slot];
    const bool stands = motion.dynamic() && !motion.free && length(cast.world.gravity) > 0;
    squash->struck = -direction;
    squash->base = stands && dot(direction, down) > kUnderneath ? down : -direction;
  }
  squash->strain += flattening * lacking;
  squash->strain = squash->strain * (most / std::max(length(squash->strain), most));
  squash->rate -= flattening * dot(squash->rate, flattening);
}

void Squashes::feel(const Cast& cast, std::span<const physics::Event> events) {
  for (const physics::Event& event : events) {
    if (event.type != physics::EventType::kCollision) continue;
    const auto hit = [&](Id id, Id other_id, Vec64 direction) {
      const Body *body = cast.body(id), *other = cast.body(other_id);
      if (body == nullptr) return;
      const bool yields = other != nullptr && other->settings.kind == Kind::kDynamic;
      const double share = yields ? other->mass / (other->mass + body->mass) : 1;
      // What cannot give way is pressed against whatever holds it from behind.
      strike(cast, id, body->settings.kind == Kind::kDynamic ? direction : -direction, event.speed * share);
    };
    hit(event.a, event.b, -widen(event.normal));
    hit(event.b, event.a, widen(event.normal));
  }
}

bool Squashes::is_at_rest() const {
  return std::ranges::all_of(of_bodies.all, [](const Squash& each) { return length(each.strain) == 0; });
}

Warp Squashes::warp_of(const Cast& cast, Id body, double lag) const {
  const Squash* squash = of_bodies.find(body);
  if (squash == nullptr) return {};
  const Vec64 strain = squash->strain + (squash->previous_strain - squash->strain) * lag;
  if (length(strain) == 0) return {};
  const Appearance seen = appearance_of(cast.world, squash->slot, lag);
  const auto retreat = [&](Vec64 side) {
    const physics::Shape& shape = *cast.world.shapes[squash->slot];
    return extent(shape, turned(side, -seen.degrees)) -
           extent(shape, turned(strained(strain, side), -seen.degrees));
  };
  Vec64 shift = squash->struck * retreat(squash->struck);
  shift += squash->base * (retreat(squash->base) - dot(shift, squash->base));
  const Vec64 arm = seen.origin - seen.centre;
  return {strain, shift + strained(strain, arm) - arm};
}

}  // namespace jounce::engine
