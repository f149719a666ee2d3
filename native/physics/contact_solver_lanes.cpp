#include "base/transpose.hpp"
#include "physics/contact_solver.hpp"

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
constexpr float kSameNormal = 0.9999f;  // A cosine.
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

inline void set_bias(const SolverInput& input, Row<F8>& row) {
  row.bias = allowed_approach(row.separation, input.time, input.push_rate);
}

// If no pair of the batch has really moved, its rows still hold, and only the separations need to follow.
inline bool follow_if_calm(const SolverInput& input, const Batch& batch, Row<Eight>* rows, int width) {
  const auto a = gather([&](int lane) { return &input.moves[batch.a[lane]].linear.x; });
  const auto b = gather([&](int lane) { return &input.moves[batch.b[lane]].linear.x; });
  const Twist<F8> move_a{{a[0], a[1]}, a[2]}, move_b{{b[0], b[1]}, b[2]};
  const Vector<F8> slide = move_b.linear - move_a.linear;
  if (bits(dot(slide, slide) + a[3] + b[3] > input.calm * input.calm) != 0) return false;
  for (int point = 0; point < width; ++point) {
    Row<F8>& row = as_lanes(rows[point]);
    row.separation += row.normal_speed(move_a, move_b);
    set_bias(input, row);
  }
  return true;
}

template <bool kRelaxing>
inline void measure_batch(const SolverInput& input, Batch& batch, Feature<Eight>* features, Row<Eight>* rows,
                          int width, Duo<F8>& duo) {
  const auto a = gather([&](int lane) { return &input.poses[batch.a[lane]].base.x; });
  const auto b = gather([&](int lane) { return &input.poses[batch.b[lane]].base.x; });
  const Vector<F8> offset{(b[0] - a[0]) + (b[2] - a[2]), (b[1] - a[1]) + (b[3] - a[3])};
  const auto rest_a = gather([&](int lane) { return &input.poses[batch.a[lane]].turn.x; });
  const auto rest_b = gather([&](int lane) { return &input.poses[batch.b[lane]].turn.x; });
  duo.inverse_mass_a = rest_a[2];
  duo.inverse_mass_a.store(batch.inverse_mass_a.lane);
  duo.inverse_inertia_a = rest_a[3];
  duo.inverse_inertia_a.store(batch.inverse_inertia_a.lane);
  duo.inverse_mass_b = rest_b[2];
  duo.inverse_mass_b.store(batch.inverse_mass_b.lane);
  duo.inverse_inertia_b = rest_b[3];
  duo.inverse_inertia_b.store(batch.inverse_inertia_b.lane);
  const Placement<F8> placement{
      offset, {rest_a[0], rest_a[1]}, {rest_b[0], rest_b[1]}, duo.a * input.time, duo.b * input.time};
  for (int point = 0; point < width; ++point) {
    Row<F8>& row = as_lanes(rows[point]);
    const Feature<F8>& feature = as_lanes(features[point]);
    // A corner may have been loaded in error, as at the joint of two tiles.
    const F8 is_loaded = (row.impulse.x > 0.0f) & (min(feature.radius_a, feature.radius_b) > 0.0f);
    const Touch<F8> touch = measure(feature, placement, is_loaded);
    // A vertex that a circle has just passed gives its impulse back along the old normal, not the new.
    const F8 hollow = feature.is_hollow();
    const F8 passed = (touch.separation > select(hollow, kFar, input.slack)) &
                      (dot(touch.normal, row.normal) < kSameNormal);
    if (kRelaxing && bits(passed & (row.impulse.x > 0.0f)) != 0) {
      const F8 spare_speed = dot(touch.normal, duo.b.at(touch.arm_b) - duo.a.at(touch.arm_a)) +
                             touch.separation * (1 / input.time);
      duo.press(row, select(passed & (row.impulse.x < row.mass.x * spare_speed), 0.0f, row.impulse.x));
    }
    duo.linearize(row, touch);
    set_bias(input, row);
    // In a hollow, a body is steered along the chord. Relaxing then leaves it its whole speed.
    if (bits(hollow) != 0) {
      const F8 steering = min(bending(feature, placement, touch.normal), 0.0f) * (1 / input.time);
      // A soft contact would give under the load, so it is asked for that much more.
      const F8 softness = select(row.separation > 0.0f, 0.0f, input.impulse_leakage / input.mass_share);
      row.bias += select(hollow, steering * (1.0f + kSteeringLoad * softness), 0.0f);
    }
  }
}

inline F8 arrives(const SolverInput& input, const Row<F8>& row, F8 approach) {
  return row.separation - approach * (kForesight * input.time) < input.slack;
}

inline std::uint8_t flag_bounces(const SolverInput& input, Batch& batch, Row<Eight>* rows, int width,
                                 const Duo<F8>& duo) {
  unsigned lanes = 0;
  for (int point = 0; point < width; ++point) {
    Row<F8>& row = as_lanes(rows[point]);
    const F8 approach = -row.normal_speed(duo.a, duo.b),
             rebound = approach * load(batch.material.restitution);
    const F8 bounces = arrives(input, row, approach) & row.is_blow(approach) &
                       (rebound > kFlaggedRebound * input.least_rebound);
    row.bias += select(bounces & (row.separation > 0.0f),
                       bounce_room(approach * input.time) * (1 / input.time), 0.0f);
    lanes |= bits(bounces);
  }
  return static_cast<std::uint8_t>(lanes & (batch.moves_a | batch.moves_b));
}

inline std::uint8_t flag_arrivals(const SolverInput& input, Batch& batch, Row<Eight>* rows, int width,
                                  const Duo<F8>& duo) {
  unsigned lanes = 0;
  for (int point = 0; point < width; ++point) {
    const Row<F8>& row = as_lanes(rows[point]);
    const F8 approach = -row.normal_speed(duo.a, duo.b);
    lanes |= bits(arrives(input, row, approach) &
                  (approach > select(row.impulse.x > 0.0f, kLoadedApproach, 0.0f)));
  }
  return static_cast<std::uint8_t>(lanes & (batch.moves_a | batch.moves_b));
}

inline void rub(Batch& batch, Row<Eight>* rows, int width, Duo<F8>& duo) {
  const Material<F8>& material = as_lanes(batch.material);
  F8 pressure = 0.0f;
  for (int point = 0; point < width; ++point) pressure += load(rows[point].impulse.x);
  const F8 spin = duo.b.angular - duo.a.angular;
  const F8 most = select(max(spin, -spin) < material.top_spin, material.rolling * pressure, 0.0f);
  const F8 torque = within(spin / (duo.inverse_inertia_a + duo.inverse_inertia_b + kTiny), most);
  duo.a.angular += duo.inverse_inertia_a * torque;
  duo.b.angular -= duo.inverse_inertia_b * torque;
  for (int point = 0; point < width; ++point)
    duo.rub(as_lanes(rows[point]), material.friction, material.belt);
}

template <Pass kPass>
inline bool run_batches(const SolverInput input, Group& group, int width, int begin, int end) {
  unsigned any_closing = 0;
  for (int index = begin; index < end; ++index) {
    Batch& batch = group.batches[index];
    Row<Eight>* rows = &group.rows[index * width];
    Duo<F8> duo{load(batch.inverse_mass_a),
                load(batch.inverse_inertia_a),
                load(batch.inverse_mass_b),
                load(batch.inverse_inertia_b),
                load_velocities(input.velocities, batch.a),
                load_velocities(input.velocities, batch.b)};
    constexpr bool kMeasures = kPass == Pass::kMeasure || kPass == Pass::kRelax;
    const bool calm = kPass == Pass::kRelax && input.calm > 0 && !batch.is_fresh &&
                      follow_if_calm(input, batch, rows, width);
    const bool may_bounce = kMeasures && !calm && bits(load(batch.material.restitution) > 0.0f) != 0;
    if (kMeasures && !calm)
      measure_batch<kPass == Pass::kRelax>(input, batch, &group.features[index * width], rows, width, duo);

    for (int point = 0; point < width; ++point) {
      Row<F8>& row = as_lanes(rows[point]);
      if constexpr (kPass == Pass::kWarmStart) {
        row.impulse = {within(row.impulse.x, row.mass.x * kTopLoad),
                       within(row.impulse.y, row.mass.x * kTopLoad)};
        const Vector<F8> impulse = rotate(row.normal, row.impulse);
        duo.a -= {impulse * duo.inverse_mass_a, dot(row.lever_a, row.impulse) * duo.inverse_inertia_a};
        duo.b += {impulse * duo.inverse_mass_b, dot(row.lever_b, row.impulse) * duo.inverse_inertia_b};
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
        F8 mass = select(met, row.mass.x, 0.0f);
        if (may_bounce) {
          const F8 rebound = -speed * load(batch.material.restitution);
          mass = select(row.is_blow(-speed) & (rebound > kSparedRebound * input.least_rebound), 0.0f, mass);
        }
        const F8 extra = within(excess * kOvershoot, input.top_overshoot);
        duo.press(row, max(row.impulse.x - mass * (excess + extra), 0.0f));
      }
    }
    // Friction against the pushing speed would keep tall piles swaying, so it waits for the relaxing pass.
    if constexpr (kPass == Pass::kRelax) rub(batch, rows, width, duo);
    if constexpr (kMeasures) {
      batch.is_fresh = false;
      batch.bouncing = may_bounce ? flag_bounces(input, batch, rows, width, duo) : 0;
      batch.arriving = input.reports ? flag_arrivals(input, batch, rows, width, duo) : 0;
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
JOUNCE_FLATTEN bool run(const SolverInput& input, Group& group, int width, int begin, int end) {
#if defined(JOUNCE_WASM)  // A copy for each width would cost a page 7 KB.
  return run_batches<kPass>(input, group, width, begin, end);
#else
  return width == 1 ? run_batches<kPass>(input, group, 1, begin, end)
                    : run_batches<kPass>(input, group, 2, begin, end);
#endif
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
