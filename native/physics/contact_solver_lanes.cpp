#include "physics/contact_solver.hpp"
#include "physics/rows_in_lanes.hpp"

namespace jounce::JOUNCE_LANES {
namespace {

using namespace physics;

// In substeps: how far ahead an impact is flagged.
constexpr float kForesight = 1.1f;
// In least rebounds. Around that speed a point is both flagged and slowed, so that it cannot fall between.
constexpr float kFlaggedRebound = 0.8f, kSparedRebound = 1.2f;
constexpr float kLoadedApproach = 1;  // In px/s. A loaded point that closes more slowly is not arriving.
constexpr float kFrictionRoom = 2;    // Until the relaxing pass, friction may be this many times too strong.
// In px. A soft contact gives no more in one substep, however hard the blow.
constexpr float kTopGive = 0.5f;
// In px/s: the most impulse, for its mass, that a point carries over. A crushed body would gather without
// end.
constexpr float kTopLoad = 8000;
// The share of its softness that a contact in a hollow makes up. At 1, a body could rise out of it and
// bounce.
constexpr float kSteeringLoad = 0.9f;
constexpr float kSameNormal = 0.9999f, kOneFace = 0.99f;  // Cosines.
// Successive over-relaxation, which carries a load through a tall stack several times as fast.
// More, and a block on a slope chatters and creeps.
constexpr float kOvershoot = 0.3f;

#if defined(JOUNCE_WASM)
constexpr bool kIsPage = true;  // Where code must be small.
#else
constexpr bool kIsPage = false;
#endif

Part within(Part value, Part most) { return max(min(value, most), -most); }

// As many units of a batch as a register holds, and the velocities of their bodies.
struct Units {
  Batch& batch;
  int first;  // A lane.
  int width;
  Row<Part>* rows;
  Twist<Part> a, b;

  // A group's parts are numbered through all its batches.
  Units(const SolverInput& input, Group& group, int points, int part)
      : batch(group.batches[part / kRegisters]),
        first(part % kRegisters * Part::kCount),
        width(points),
        rows(&lanes_of<Part>(group.rows[part / kRegisters * points], first)),
        a(velocities(input, batch.a)),
        b(velocities(input, batch.b)) {}

  Part load(const Eight& stored) const { return Part::load(stored.lane + first); }
  void store(Part value, Eight& stored) const { value.store(stored.lane + first); }
  const Material<Part>& material() const { return lanes_of<Part>(batch.material, first); }

  Duo<Part> duo() const {
    return {load(batch.inverse_mass_a),
            load(batch.inverse_inertia_a),
            load(batch.inverse_mass_b),
            load(batch.inverse_inertia_b),
            a,
            b};
  }
  // Gives b this impulse and a its opposite, and writes back their velocities.
  JOUNCE_INLINE void finish(const SolverInput& input, Vector<Part> impulse) {
    a.linear -= impulse * load(batch.inverse_mass_a);
    b.linear += impulse * load(batch.inverse_mass_b);
    store_velocities(input, batch.a + first, batch.moves_a >> first, a);
    store_velocities(input, batch.b + first, batch.moves_b >> first, b);
  }
  void twist(Part on_a, Part on_b) {
    a.angular -= on_a * load(batch.inverse_inertia_a);
    b.angular += on_b * load(batch.inverse_inertia_b);
  }

 private:
  Twist<Part> velocities(const SolverInput& input, const Seat* seats) const {
    const auto columns = gather_seated<Part>(input.velocities, seats + first);
    return {{columns[0], columns[1]}, columns[2]};
  }

  // Other threads read the bodies that do not move, so those are not written.
  JOUNCE_INLINE static void store_velocities(const SolverInput& input, const Seat* seats, unsigned moves,
                                             const Twist<Part>& twist) {
    const std::array<Part, 4> columns{twist.linear.x, twist.linear.y, twist.angular, twist.angular};
    const auto place = [&](int lane) { return &row_at(input.velocities, seats[lane]).linear.x; };
    constexpr unsigned kAll = (1u << Part::kCount) - 1;
    if ((moves & kAll) == kAll) return scatter<Part>(place, columns);
    Velocity waste;
    scatter<Part>([&](int lane) { return moves >> lane & 1 ? place(lane) : &waste.linear.x; }, columns);
  }
};

// Some units while their rows are solved. Those need only the difference of the two linear velocities, which
// takes fewer registers and less arithmetic than both. Its change is shared out at the end.
struct Solver {
  Units units;
  Vector<Part> slip = units.b.linear - units.a.linear;
  Part inverse_mass = units.load(units.batch.inverse_mass_a) + units.load(units.batch.inverse_mass_b);

  Twist<Part> a() const { return {{0.0f, 0.0f}, units.a.angular}; }
  Twist<Part> b() const { return {slip, units.b.angular}; }

  // Takes so much off the row's normal impulse.
  void release(Row<Part>& row, Part impulse) {
    row.impulse.x -= impulse;
    slip -= row.normal * inverse_mass * impulse;
    units.a.angular += row.lever_a.x * units.load(units.batch.inverse_inertia_a) * impulse;
    units.b.angular -= row.lever_b.x * units.load(units.batch.inverse_inertia_b) * impulse;
  }
  // Moves its tangent impulse to `wanted`.
  void drag(Row<Part>& row, Part wanted) {
    const Part impulse = wanted - row.impulse.y;
    row.impulse.y = wanted;
    slip += perp(row.normal * inverse_mass) * impulse;
    units.a.angular -= row.lever_a.y * units.load(units.batch.inverse_inertia_a) * impulse;
    units.b.angular += row.lever_b.y * units.load(units.batch.inverse_inertia_b) * impulse;
  }
  JOUNCE_INLINE void finish(const SolverInput& input) {
    units.finish(input, (slip - (units.b.linear - units.a.linear)) * (1.0f / (inverse_mass + kTiny)));
  }
};

template <class F>
inline void set_bias(const SolverInput& input, Row<F>& row) {
  row.bias = allowed_approach(row.separation, input.time, input.push_rate);
}

// If no pair of the batch has really moved, its rows still hold, and only the separations need to follow.
inline bool follow_if_calm(const SolverInput& input, const Batch& batch, Row<Eight>* rows, int width) {
  const auto a = gather_seated<F8>(input.moves, batch.a);
  const auto b = gather_seated<F8>(input.moves, batch.b);
  const Twist<F8> move_a{{a[0], a[1]}, a[2]}, move_b{{b[0], b[1]}, b[2]};
  const Vector<F8> slide = move_b.linear - move_a.linear;
  if (bits(dot(slide, slide) + a[3] + b[3] > input.calm * input.calm) != 0) return false;
  for (int point = 0; point < width; ++point) {
    Row<F8>& row = lanes_of<F8>(rows[point]);
    row.separation += row.normal_speed(move_a, move_b);
    set_bias(input, row);
  }
  return true;
}

inline void measure_units(const SolverInput& input, Units units, const Feature<Part>* features,
                          bool is_relaxing) {
  Batch& batch = units.batch;
  const Seat *seats_a = batch.a + units.first, *seats_b = batch.b + units.first;
  const auto a = gather_seated<Part>(input.poses, seats_a), b = gather_seated<Part>(input.poses, seats_b);
  const Vector<Part> offset{(b[0] - a[0]) + (b[2] - a[2]), (b[1] - a[1]) + (b[3] - a[3])};
  const auto rest_a = gather_seated<Part>(input.poses, seats_a, offsetof(Pose, turn));
  const auto rest_b = gather_seated<Part>(input.poses, seats_b, offsetof(Pose, turn));
  units.store(rest_a[2], batch.inverse_mass_a);
  units.store(rest_a[3], batch.inverse_inertia_a);
  units.store(rest_b[2], batch.inverse_mass_b);
  units.store(rest_b[3], batch.inverse_inertia_b);
  const Placement<Part> placement{
      offset, {rest_a[0], rest_a[1]}, {rest_b[0], rest_b[1]}, units.a * input.time, units.b * input.time};
  for (int point = 0; point < units.width; ++point) {
    Row<Part>& row = units.rows[point];
    const Feature<Part>& feature = features[point];
    // A corner may have been loaded in error, as at the joint of two tiles.
    const Part is_loaded = (row.impulse.x > 0.0f) & (min(feature.radius_a, feature.radius_b) > 0.0f);
    const Touch<Part> touch = measure(feature, placement, is_loaded);
    // A vertex that a circle has just passed gives its impulse back along the old normal, not the new.
    const Part hollow = feature.is_hollow();
    const Part passed = (touch.separation > select(hollow, kFar, input.slack)) &
                        (dot(touch.normal, row.normal) < kSameNormal);
    if (is_relaxing && bits(passed & (row.impulse.x > 0.0f)) != 0) {
      const Part spare_speed = dot(touch.normal, units.b.at(touch.arm_b) - units.a.at(touch.arm_a)) +
                               touch.separation * (1 / input.time);
      const Part given_back =
          select(passed & (row.impulse.x < row.mass.x * spare_speed), -row.impulse.x, 0.0f);
      row.impulse.x += given_back;
      units.twist(row.lever_a.x * given_back, row.lever_b.x * given_back);
      units.finish(input, row.normal * given_back);
    }
    units.duo().linearize(row, touch);
    set_bias(input, row);
    // In a hollow, a body is steered along the chord. Relaxing then leaves it its whole speed.
    if (bits(hollow) != 0) {
      const Part steering = min(bending(feature, placement, touch.normal), 0.0f) * (1 / input.time);
      // A soft contact would give under the load, so it is asked for that much more.
      const float leakage = input.impulse_leakage;
      const Part softness = select(row.separation > 0.0f, 0.0f, leakage / (1 - leakage));
      row.bias += select(hollow, steering * (1.0f + kSteeringLoad * softness), 0.0f);
    }
  }
}

inline Part arrives(const SolverInput& input, const Row<Part>& row, Part approach) {
  return row.separation - approach * (kForesight * input.time) < input.slack;
}

inline unsigned flag_bounces(const SolverInput& input, const Units& units) {
  unsigned lanes = 0;
  for (int point = 0; point < units.width; ++point) {
    Row<Part>& row = units.rows[point];
    const Part approach = -row.normal_speed(units.a, units.b),
               rebound = approach * units.material().liveliness;
    const Part bounces = arrives(input, row, approach) & row.is_blow(approach) &
                         (rebound > kFlaggedRebound * input.least_rebound);
    row.bias += select(bounces & (row.separation > 0.0f),
                       bounce_room(approach * input.time) * (1 / input.time), 0.0f);
    lanes |= bits(bounces);
  }
  return lanes << units.first;
}

inline unsigned flag_arrivals(const SolverInput& input, const Units& units) {
  unsigned lanes = 0;
  for (int point = 0; point < units.width; ++point) {
    const Row<Part>& row = units.rows[point];
    const Part approach = -row.normal_speed(units.a, units.b);
    lanes |= bits(arrives(input, row, approach) &
                  (approach > select(row.impulse.x > 0.0f, kLoadedApproach, 0.0f)));
  }
  return lanes << units.first;
}

inline bool may_bounce(const Batch& batch) {
  return batch.is_due && bits(F8::load(batch.material.liveliness.lane) > 0.0f) != 0;
}

inline void warm_start(const SolverInput& input, Units units) {
  Vector<Part> impulse{0.0f, 0.0f};
  Part on_a = units.load(units.batch.rolling_impulse), on_b = on_a;
  for (int point = 0; point < units.width; ++point) {
    Row<Part>& row = units.rows[point];
    const Part most = row.mass.x * kTopLoad;
    const Vector<Part> carried{min(row.impulse.x, most), within(row.impulse.y, most)};
    impulse += rotate(row.normal, carried);
    on_a += dot(row.lever_a, carried);
    on_b += dot(row.lever_b, carried);
    row.impulse = carried;
  }
  units.twist(on_a, on_b);
  units.finish(input, impulse);
}

inline void push(const SolverInput& input, Solver& solver, Row<Part>& row) {
  const Part held = row.impulse.x, mass = row.mass.x;
  const Part leakage = select(row.separation > 0.0f, 0.0f, input.impulse_leakage);
  const Part excess = mass * (row.normal_speed(solver.a(), solver.b()) + row.bias);
  const Part soft = min(excess * (1.0f - leakage) + held * leakage, excess + mass * (kTopGive / input.time));
  solver.release(row, min(soft + within(soft * kOvershoot, mass * input.top_overshoot), held));
  // The friction that was carried over from a blow goes when its pressure does.
  const Part most = solver.units.material().friction * row.impulse.x * kFrictionRoom;
  if (bits(size_of(row.impulse.y) > most) != 0) solver.drag(row, within(row.impulse.y, most));
}

// A point that has not met yet, or is about to bounce, keeps its speed.
inline void relax(const SolverInput& input, Solver& solver, Row<Part>& row) {
  const Part speed = row.normal_speed(solver.a(), solver.b()), excess = speed + max(row.bias, 0.0f);
  const Part met = (row.impulse.x > 0.0f) | (row.separation < input.slack);
  Part mass = select(met, row.mass.x, 0.0f);
  if (may_bounce(solver.units.batch)) {
    const Part rebound = -speed * solver.units.material().liveliness;
    mass = select(row.is_blow(-speed) & (rebound > kSparedRebound * input.least_rebound), 0.0f, mass);
  }
  solver.release(row, min(mass * (excess + within(excess * kOvershoot, input.top_overshoot)), row.impulse.x));
}

// Coulomb friction, towards the speed of a belt.
inline void rub(Solver& solver, Row<Part>& row) {
  const Material<Part>& material = solver.units.material();
  const Part carried = row.impulse.y + row.mass.y * material.belt;
  const Part wanted = carried - row.mass.y * row.tangent_speed(solver.a(), solver.b());
  solver.drag(row, within(wanted, material.friction * row.impulse.x));
}

// Its impulse is carried over like the others. Or a body would turn a little in each substep before it was
// stopped, and a heap of round ones would writhe for ever. But where two points of one face bear the load, it
// only damps: it would take over their torque, and a tall stack would sway.
inline void resist_rolling(Units& units) {
  Batch& batch = units.batch;
  const Material<Part>& material = units.material();
  const Row<Part>* rows = units.rows;
  const Part pressure = units.width == 1 ? rows[0].impulse.x : rows[0].impulse.x + rows[1].impulse.x;
  const Part inertia =
      1.0f / (units.load(batch.inverse_inertia_a) + units.load(batch.inverse_inertia_b) + kTiny);
  const Part spin = units.b.angular - units.a.angular, earlier = units.load(batch.rolling_impulse);
  const Part most = select(size_of(spin) < material.top_spin, material.rolling * pressure, 0.0f);
  Part impulse = within(earlier - spin * inertia, most);
  units.twist(impulse - earlier, impulse - earlier);
  if (units.width == 2) {
    const Part is_shared = max(rows[0].impulse.x, rows[1].impulse.x) < pressure;
    impulse = select(is_shared & (dot(rows[0].normal, rows[1].normal) > kOneFace), 0.0f, impulse);
  }
  units.store(impulse, batch.rolling_impulse);
}

// Each stage waits for the one before, so a processor is kept busy by taking several parts in turns.
template <Pass kPass, class... All>
inline void solve_in_turns(const SolverInput& input, int width, All&&... all) {
  for (int point = 0; point < width; ++point) {
    if constexpr (kPass == Pass::kPush) (push(input, all, all.units.rows[point]), ...);
    if constexpr (kPass == Pass::kRelax) (relax(input, all, all.units.rows[point]), ...);
  }
  // Friction against the pushing speed would keep tall piles swaying, so it waits for the relaxing pass.
  if constexpr (kPass == Pass::kRelax) {
    (resist_rolling(all.units), ...);
    for (int point = 0; point < width; ++point) (rub(all, all.units.rows[point]), ...);
  }
  (all.finish(input), ...);
}

// Calls run(width). A copy for each width would cost a page 3 KB, and gain it nothing.
template <class Run>
inline auto with_width(int width, const Run& run) {
  if constexpr (kIsPage) return run(width);
  return width == 1 ? run(1) : run(2);
}

template <Pass kPass>
JOUNCE_FLATTEN void solve(const SolverInput input, Group& group, int any_width, int begin, int end) {
  with_width(any_width, [&](int width) {
    const auto units = [&](int part) { return Units(input, group, width, part); };
    int part = begin * kRegisters;
    if constexpr (kPass == Pass::kWarmStart) {
      for (; part < end * kRegisters; ++part) warm_start(input, units(part));
    } else {
      for (; !kIsPage && part + 1 < end * kRegisters; part += 2)
        solve_in_turns<kPass>(input, width, Solver{units(part)}, Solver{units(part + 1)});
      for (; part < end * kRegisters; ++part) solve_in_turns<kPass>(input, width, Solver{units(part)});
    }
  });
}

// Leaves those batches due that it has measured.
JOUNCE_FLATTEN void measure_batches(const SolverInput input, Group& group, int any_width, int begin, int end,
                                    Pass pass) {
  with_width(any_width, [&](int width) {
    const bool may_follow = pass == Pass::kRelaxCalm, is_relaxing = pass != Pass::kMeasure;
    for (int index = begin; index < end; ++index) {
      Batch& batch = group.batches[index];
      if (may_follow && !batch.is_due && follow_if_calm(input, batch, &group.rows[index * width], width))
        continue;
      batch.is_due = true;
      for (int part = index * kRegisters; part < (index + 1) * kRegisters; ++part) {
        const Units units(input, group, width, part);
        measure_units(input, units, &lanes_of<Part>(group.features[index * width], units.first), is_relaxing);
      }
    }
  });
}

JOUNCE_FLATTEN bool flag_impacts(const SolverInput& input, Group& group, int width, int begin, int end) {
  unsigned any_closing = 0;
  for (int index = begin; index < end; ++index) {
    Batch& batch = group.batches[index];
    const bool bounces = may_bounce(batch);
    unsigned bouncing = 0, arriving = 0;
    for (int part = index * kRegisters; (bounces || input.reports) && part < (index + 1) * kRegisters;
         ++part) {
      const Units units(input, group, width, part);
      if (bounces) bouncing |= flag_bounces(input, units);
      if (input.reports) arriving |= flag_arrivals(input, units);
    }
    const unsigned moving = batch.moves_a | batch.moves_b;
    batch.is_due = false;
    batch.bouncing = static_cast<std::uint8_t>(bouncing & moving);
    batch.arriving = static_cast<std::uint8_t>(arriving & moving);
    any_closing |= batch.bouncing | batch.arriving;
  }
  return any_closing != 0;
}

}  // namespace

bool solve_contacts(Pass pass, const SolverInput& input, Group& group, int width, int begin, int end) {
  if (pass == Pass::kWarmStart) solve<Pass::kWarmStart>(input, group, width, begin, end);
  if (pass == Pass::kPush) solve<Pass::kPush>(input, group, width, begin, end);
  if (pass == Pass::kWarmStart || pass == Pass::kPush) return false;
  measure_batches(input, group, width, begin, end, pass);
  if (pass != Pass::kMeasure) solve<Pass::kRelax>(input, group, width, begin, end);
  return flag_impacts(input, group, width, begin, end);
}

}  // namespace jounce::JOUNCE_LANES
