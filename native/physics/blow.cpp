#include "physics/blow.hpp"

#include "base/sort.hpp"
#include "physics/springs.hpp"

namespace jounce::physics {
namespace {

constexpr int kFixed = ConstraintSystem::kFixed;
constexpr int kMaxSweeps = 60;
// Sweeps stop when no impulse changes by more than this share of their sum. A dull bounce, of which a pile
// has many, needs less care.
constexpr float kFinePrecision = 1e-6f, kRoughPrecision = 1e-3f;
// As a share of the change of speed. Less spin than this is rounding, which would tip a block that bounces
// flat.
constexpr float kRoundingSpin = 1e-4f;
constexpr double kTaut = 0.02;  // In px. A rope or limit with less room takes part.
// How many times as stiff as in a substep a contact is, since it has no later substep in which to settle.
constexpr double kBlowStiffness = 1000;

constexpr double kEnergyLeeway = 1.001;  // For rounding, in a bounce that keeps all its energy.

// A held body's velocity lags by half a substep, and gravity and springs only act after the bounces. Unless a
// bounce turns back this part too, it gains or loses energy.
Move lag_of(const World& world, int body, float time) {
  if (world.motions[body].free) return {};
  const float half = 0.5f * world.substep_time;
  // A spring's pull is taken where that keeps the energy that the leapfrog method conserves.
  return smooth_acceleration(world, body, time * (time - half) / (time + half)) * (time + half);
}

}  // namespace

void Blow::reach(const World& world, int pair) {
  assembly_.clear();
  reached_.resize(world.bodies.size());
  std::vector<int>& bodies = assembly_.bodies;
  const auto take = [&](int body) {
    if (!world.motions[body].dynamic() || reached_[body]) return;
    reached_[body] = true;
    bodies.push_back(body);
  };
  take(world.pairs[pair].a);
  take(world.pairs[pair].b);
  for (std::size_t next = 0; next < bodies.size(); ++next) assembly_.follow_joints(world, bodies[next], take);
  for (const int body : bodies) reached_[body] = false;
  sort_numbers(bodies);
}

std::span<const Move> Blow::strike(World& world, float time, float restitution) {
  restitution_ = restitution;
  changes_.assign(assembly_.bodies.size(), {});
  if (assembly_.joints.empty()) {
    strike_loose(world, time);
  } else {
    strike_jointed(world, time);
  }
  return changes_;
}

void Blow::extend(const World& world, int body) {
  if (world.motions[body].dynamic() && place_of(body) == kFixed) assembly_.bodies.push_back(body);
}

int Blow::place_of(int body) const {
  const auto found = std::ranges::find(assembly_.bodies, body);
  return found == assembly_.bodies.end() ? kFixed : static_cast<int>(found - assembly_.bodies.begin());
}

void Blow::strike_loose(const World& world, float time) {
  const std::size_t own = std::ranges::count(points, true, &Point::bounces);
  for (std::size_t i = 0; i < changes_.size(); ++i) changes_[i] = lag_of(world, assembly_.bodies[i], time);
  if (own < points.size()) settle(world, std::span(points).subspan(own));
  // What the supports leave of the lag is motion that the bodies really have.
  allowed_ = changes_;
  settle(world, points);
  for (Point& point : std::span(points).first(own)) {
    point.least_impulse = (1 + restitution_) * point.row.impulse.x;
    if (restitution_ > kDeadRestitution) point.most_impulse = point.least_impulse;
  }
  settle(world, points);
  for (std::size_t i = 0; i < changes_.size(); ++i) {
    Move& change = changes_[i];
    change -= allowed_[i];
    const float rim_speed = std::abs(change.angular) * world.shapes[assembly_.bodies[i]]->radius;
    if (rim_speed < kRoundingSpin * length(change.linear)) change.angular = 0;
  }
}

// Projected Gauss-Seidel.
void Blow::settle(const World& world, std::span<Point> acting) {
  const float precision =
      restitution_ > 0 && restitution_ <= kDeadRestitution ? kRoughPrecision : kFinePrecision;
  for (int sweep = 0; sweep < kMaxSweeps; ++sweep) {
    float largest = 0;
    float total = 0;
    for (const bool rubbing : {false, true}) {
      for (Point& point : acting) {
        Row<float>& row = point.row;
        const Pair& pair = world.pairs[point.pair];
        const int a = place_of(pair.a);
        const int b = place_of(pair.b);
        Duo<float> duo = duo_of(world, pair, a == kFixed ? point.velocity_a : point.velocity_a + changes_[a],
                                b == kFixed ? point.velocity_b : point.velocity_b + changes_[b]);
        const Vec old = row.impulse;
        if (rubbing) {
          duo.rub(row, pair.material.friction, pair.material.belt);
        } else {
          duo.press(row, std::clamp(row.impulse.x - row.mass.x * row.normal_speed(duo.a, duo.b),
                                    point.least_impulse, point.most_impulse));
          total += row.impulse.x;
        }
        if (a != kFixed) changes_[a] = duo.a - point.velocity_a;
        if (b != kFixed) changes_[b] = duo.b - point.velocity_b;
        largest = max(largest, std::abs(row.impulse.x - old.x) + std::abs(row.impulse.y - old.y));
      }
    }
    if (largest <= precision * total) break;
  }
}

void Blow::strike_jointed(World& world, float time) {
  for (const Point& point : points) {
    if (assembly_.pairs.empty() || assembly_.pairs.back() != point.pair)
      assembly_.pairs.push_back(point.pair);
  }
  assembly_.connect(world);
  ConstraintSystem& system = assembly_.system;
  std::vector<Constraint>& constraints = system.constraints;
  constraints.clear();
  holds_.clear();
  const auto velocity = [&](int body) { return widen(world.velocities[body] + lag_of(world, body, time)); };
  for (std::size_t joint = 0; joint < assembly_.joints.size(); ++joint) {
    const int index = assembly_.joints[joint];
    if (world.joints[index].is_overloaded(world)) continue;
    const JointSettings& settings = world.joints[index].settings;
    const Anchors anchors(world, settings);
    for (const Hold hold : kAllHolds) {
      if (hold == kSuspension || !anchors.has(hold)) continue;
      const auto [line, error] = anchors.strain(hold);
      if (is_limit(hold) && error * line.pixels_per_unit() > kTaut) continue;
      assembly_.add_hold(world, joint, hold, line, velocity(settings.a), velocity(settings.b),
                         world.substep_time);
      holds_.push_back({index, anchors.wrench(line), 0});
    }
  }
  normals_.clear();
  const auto add = [&](const Point& point) {
    const Pair& pair = world.pairs[point.pair];
    const std::size_t place = std::ranges::lower_bound(assembly_.pairs, point.pair) - assembly_.pairs.begin();
    const int first =
        assembly_.add_contact(world, place, point.row, widen(point.velocity_a + lag_of(world, pair.a, time)),
                              widen(point.velocity_b + lag_of(world, pair.b, time)));
    for (Constraint& constraint : std::span(constraints).subspan(first))
      constraint.stiffness *= kBlowStiffness;
    if (point.approach > -kSlop) constraints[first].impulse = kTiny;  // It probably holds.
    return first;
  };
  for (const Point& point : points) {
    if (!point.bounces) add(point);
  }
  system.solve();  // Only what the joints and supports allow is motion that can bounce.
  take_changes(allowed_);
  for (std::size_t i = 0; i < holds_.size(); ++i) holds_[i].allowed = constraints[i].impulse;
  for (const Point& point : points) {
    if (point.bounces) normals_.push_back(add(point));
  }
  system.solve();
  if (std::ranges::all_of(normals_, [&](int normal) { return constraints[normal].impulse == 0; }))
    return changes_.clear();
  take_changes(mirrored_);
  for (std::size_t i = 0; i < mirrored_.size(); ++i)
    mirrored_[i] += (mirrored_[i] - allowed_[i]) * restitution_;

  for (const int normal : normals_) {
    Constraint& constraint = constraints[normal];
    constraint.impulse *= 1 + restitution_;
    constraint.low = constraint.impulse;
    if (restitution_ > kDeadRestitution) constraint.high = constraint.low;
  }
  system.solve();
  take_changes(changes_);
  for (std::size_t i = 0; i < holds_.size(); ++i)
    world.joints[holds_[i].joint].add_reaction(
        world, holds_[i].wrench * (constraints[i].impulse - holds_[i].allowed));
  // In a wedge the impulses are ill defined, and giving them again can add energy. Mirroring the stop cannot.
  const auto energy = [&](std::span<const Move> changes) {
    double sum = 0;
    for (std::size_t i = 0; i < changes.size(); ++i) {
      const Twist<double> after = velocity(assembly_.bodies[i]) + widen(changes[i]);
      sum += world.bodies[assembly_.bodies[i]].energy_at(after);
    }
    return sum;
  };
  if (energy(changes_) > max(energy(allowed_), energy(mirrored_))) changes_ = mirrored_;
  // What the joints and supports forbid is left for the substep to take, which gives back the smooth part of
  // it. In a jam the solutions are rough, and their difference can hold any energy.
  double before = 0;
  bounce_.clear();
  for (std::size_t i = 0; i < changes_.size(); ++i) {
    before += world.bodies[assembly_.bodies[i]].energy_at(velocity(assembly_.bodies[i]));
    bounce_.push_back(changes_[i] - allowed_[i]);
  }
  if (energy(bounce_) <= kEnergyLeeway * max(before, energy(changes_))) changes_ = bounce_;
}

void Blow::take_changes(std::vector<Move>& changes) const {
  changes.clear();
  for (int body = 0; body < std::ssize(assembly_.bodies); ++body)
    changes.push_back(narrow(assembly_.system.change(body)));
}

}  // namespace jounce::physics
