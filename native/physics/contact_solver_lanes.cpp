#include "base/transpose.hpp"
#include "physics/contact_solver.hpp"

namespace jounce::JOUNCE_LANES {
namespace {

using namespace physics;

// Overlap is undone at no more than this many px/s, plus this many for each pixel of depth.
constexpr float kPushSpeed = 70, kPushSpeedByDepth = 4;
// In px. A point that is about to bounce may sink this far first, lest the solver slow it a moment too soon.
constexpr float kBounceRoom = 0.15f;
constexpr float kFrictionRoom = 2;  // Until the relaxing pass, friction may be this many times too strong.
constexpr float kTopGive =
    0.5f;  // In px. A soft contact gives no more in one substep, however hard the blow.
// In px/s: the most impulse, for its mass, that a point carries over. A crushed body would gather without
// end.
constexpr float kTopLoad = 8000;
// Successive over-relaxation, which carries a load through a tall stack several times as fast.
// More, and a block on a slope chatters and creeps.
constexpr float kOvershoot = 0.3f;

F8 load(const Eight& stored) { return F8::load(stored.lane); }

F8 within(F8 value, F8 most) { return max(min(value, most), -most); }

template <template <class> class Of>
Of<F8>& as_lanes(Of<Eight>& stored) {
  static_assert(sizeof(Of<F8>) == sizeof(Of<Eight>));
  return reinterpret_cast<Of<F8>&>(stored);
}

inline Twist<F8> load_velocities(const Velocity* velocities, const int* bodies) {
  const auto columns = gather([&](int lane) { return &velocities[bodies[lane]].linear.x; });
  return {{columns[0], columns[1]}, columns[2]};
}

// Other threads read the bodies that do not move, so those are not written.
inline void store_velocities(Velocity* velocities, const int* bodies, unsigned moves,
                             const Twist<F8>& twist) {
  const std::array<F8, 4> columns{twist.linear.x, twist.linear.y, twist.angular, twist.angular};
  if (moves == 0xff) return scatter([&](int lane) { return &velocities[bodies[lane]].linear.x; }, columns);
  Velocity waste;
  scatter([&](int lane) { return &(moves >> lane & 1 ? velocities[bodies[lane]] : waste).linear.x; },
          columns);
}

template <int kWidth>
inline void measure_batch(const SolverInput& input, Batch& batch, Feature<Eight>* features, Row<Eight>* rows,
                          Duo<F8>& duo) {
  const auto a = gather([&](int lane) { return &input.poses[batch.a[lane]].base.x; });
  const auto b = gather([&](int lane) { return &input.poses[batch.b[lane]].base.x; });
  const Vector<F8> offset{(b[0] - a[0]) + (b[2] - a[2]), (b[1] - a[1]) + (b[3] - a[3])};
  const auto rest_a = gather([&](int lane) { return &input.poses[batch.a[lane]].turn.x; });
  const auto rest_b = gather([&](int lane) { return &input.poses[batch.b[lane]].turn.x; });
  (duo.mass_a = rest_a[2]).store(batch.mass_a.lane);
  (duo.inertia_a = rest_a[3]).store(batch.inertia_a.lane);
  (duo.mass_b = rest_b[2]).store(batch.mass_b.lane);
  (duo.inertia_b = rest_b[3]).store(batch.inertia_b.lane);
  const Placement<F8> placement{
      offset, {rest_a[0], rest_a[1]}, {rest_b[0], rest_b[1]}, duo.a * input.time, duo.b * input.time};
  for (int point = 0; point < kWidth; ++point) {
    Row<F8>& row = as_lanes(rows[point]);
    duo.linearize(row, measure(as_lanes(features[point]), placement));
    const F8 push = max(row.separation * input.push_rate, row.separation * kPushSpeedByDepth - kPushSpeed);
    row.bias = select(row.separation > 0.0f, row.separation * (1 / input.time), push);
  }
}

template <int kWidth>
inline void flag_impacts(const SolverInput& input, Batch& batch, Row<Eight>* rows, const Duo<F8>& duo) {
  unsigned bouncing = 0, arriving = 0;
  for (int point = 0; point < kWidth; ++point) {
    Row<F8>& row = as_lanes(rows[point]);
    const F8 approach = -row.normal_speed(duo.a, duo.b);
    const F8 arrives = row.separation - approach * (1.1f * input.time) < input.slack;
    const F8 bounces = arrives & row.is_blow(approach) &
                       (approach * load(batch.material.restitution) > 0.8f * input.least_rebound);
    row.bias += select(bounces & (row.separation > 0.0f), kBounceRoom / input.time, 0.0f);
    bouncing |= bits(bounces);
    if (input.reports)
      arriving |= bits(arrives & (approach > 0.0f) & ((row.impulse.x < 1e-30f) | (approach > 1.0f)));
  }
  batch.bouncing = static_cast<std::uint8_t>(bouncing & (batch.moves_a | batch.moves_b));
  batch.arriving = static_cast<std::uint8_t>(arriving & (batch.moves_a | batch.moves_b));
}

template <int kWidth>
inline void rub(Batch& batch, Row<Eight>* rows, Duo<F8>& duo) {
  const Material<F8>& material = as_lanes(batch.material);
  F8 pressure = 0.0f;
  for (int point = 0; point < kWidth; ++point) pressure += load(rows[point].impulse.x);
  const F8 spin = duo.b.angular - duo.a.angular;
  const F8 most = select(max(spin, -spin) < material.top_spin, material.rolling * pressure, 0.0f);
  const F8 torque = within(spin / (duo.inertia_a + duo.inertia_b + 1e-30f), most);
  duo.a.angular += duo.inertia_a * torque;
  duo.b.angular -= duo.inertia_b * torque;
  for (int point = 0; point < kWidth; ++point) duo.rub(as_lanes(rows[point]), material.friction);
}

template <Pass kPass, int kWidth>
JOUNCE_FLATTEN bool run(const SolverInput input, Group& group, int begin, int end) {
  unsigned any_closing = 0;
  for (int index = begin; index < end; ++index) {
    Batch& batch = group.batches[index];
    Row<Eight>* rows = &group.rows[index * kWidth];
    Duo<F8> duo{load(batch.mass_a),
                load(batch.inertia_a),
                load(batch.mass_b),
                load(batch.inertia_b),
                load_velocities(input.velocities, batch.a),
                load_velocities(input.velocities, batch.b)};
    constexpr bool kMeasures = kPass == Pass::kMeasure || kPass == Pass::kRelax;
    if constexpr (kMeasures) measure_batch<kWidth>(input, batch, &group.features[index * kWidth], rows, duo);

    for (int point = 0; point < kWidth; ++point) {
      Row<F8>& row = as_lanes(rows[point]);
      if constexpr (kPass == Pass::kWarmStart) {
        row.impulse = {within(row.impulse.x, row.mass.x * kTopLoad),
                       within(row.impulse.y, row.mass.x * kTopLoad)};
        const Vector<F8> impulse = rotate(row.normal, row.impulse);
        duo.a -= {impulse * duo.mass_a, dot(row.lever_a, row.impulse) * duo.inertia_a};
        duo.b += {impulse * duo.mass_b, dot(row.lever_b, row.impulse) * duo.inertia_b};
      } else if constexpr (kPass == Pass::kPush) {
        const F8 apart = row.separation > 0.0f;
        const F8 mass = row.mass.x * select(apart, 1.0f, input.mass_share);
        const F8 kept = row.impulse.x * select(apart, 1.0f, 1 - input.impulse_leakage);
        const F8 excess = row.normal_speed(duo.a, duo.b) + row.bias;
        const F8 firm = row.impulse.x - row.mass.x * (excess + kTopGive / input.time);
        const F8 wanted = max(kept - mass * excess, firm);
        const F8 extra = within((wanted - row.impulse.x) * kOvershoot, row.mass.x * input.top_overshoot);
        duo.press(row, max(wanted + extra, 0.0f));
        // The friction that was carried over from a blow goes when its pressure does.
        const F8 most = load(batch.material.friction) * row.impulse.x * kFrictionRoom;
        if (bits(max(row.impulse.y, -row.impulse.y) > most) != 0) duo.drag(row, within(row.impulse.y, most));
      } else if constexpr (kPass == Pass::kRelax) {
        // A point that has not met yet, or is about to bounce, keeps its speed.
        const F8 speed = row.normal_speed(duo.a, duo.b), excess = speed + max(row.bias, 0.0f);
        const F8 met = (row.impulse.x > 0.0f) | (row.separation < input.slack);
        const F8 bounces =
            row.is_blow(-speed) & (speed * load(batch.material.restitution) < -1.2f * input.least_rebound);
        const F8 mass = select(bounces, 0.0f, select(met, row.mass.x, 0.0f));
        const F8 extra = within(excess * kOvershoot, input.top_overshoot);
        duo.press(row, max(row.impulse.x - mass * (excess + extra), 0.0f));
      }
    }
    // Friction against the pushing speed would keep tall piles swaying, so it waits for the relaxing pass.
    if constexpr (kPass == Pass::kRelax) rub<kWidth>(batch, rows, duo);
    if constexpr (kMeasures) {
      flag_impacts<kWidth>(input, batch, rows, duo);
      any_closing |= batch.bouncing | batch.arriving;
    }
    if constexpr (kPass != Pass::kMeasure) {
      store_velocities(input.velocities, batch.a, batch.moves_a, duo.a);
      store_velocities(input.velocities, batch.b, batch.moves_b, duo.b);
    }
  }
  return any_closing != 0;
}

template <Pass kPass>
bool run(const SolverInput& input, Group& group, int width, int begin, int end) {
  return width == 1 ? run<kPass, 1>(input, group, begin, end) : run<kPass, 2>(input, group, begin, end);
}

}  // namespace

bool solve_contacts(Pass pass, const SolverInput& input, Group& group, int width, int begin, int end) {
  switch (pass) {
    case Pass::kMeasure:
      return run<Pass::kMeasure>(input, group, width, begin, end);
    case Pass::kWarmStart:
      return run<Pass::kWarmStart>(input, group, width, begin, end);
    case Pass::kPush:
      return run<Pass::kPush>(input, group, width, begin, end);
    default:
      return run<Pass::kRelax>(input, group, width, begin, end);
  }
}

}  // namespace jounce::JOUNCE_LANES
