// The impulses of joints and springs.
#include "physics/world.hpp"

namespace jounce::physics {
namespace {

constexpr double kCorrection = 0.3;       // The share of an error that one substep undoes.
constexpr double kTopCorrection = 1500;   // In px/s.
constexpr double kPixelsPerRadian = 100;  // Makes the limits on speeds serve for spins.
constexpr double kAgreement = 0.02;       // In px/s. Sweeps stop when no row changes a speed by more.
constexpr int kMaxSweeps = 8;
constexpr double kGrabSpinDrag = 3;        // In 1/s, so that a held body comes to hang still.
constexpr double kGrabAcceleration = 4e4;  // In px/s². Stronger would press bodies into each other.

// Two bodies' velocities, in doubles while a joint works on them.
class Ends {
 public:
  Ends(World& world, const JointRows& rows)
      : rows_(rows),
        to_a_(world.velocities[rows.a]),
        to_b_(world.velocities[rows.b]),
        a_{widen(to_a_.linear), to_a_.angular},
        b_{widen(to_b_.linear), to_b_.angular} {}
  Ends(const Ends&) = delete;
  ~Ends() {
    to_a_ = Move{narrow(a_.linear), static_cast<float>(a_.angular)};
    to_b_ = Move{narrow(b_.linear), static_cast<float>(b_.angular)};
  }

  double speed(const JointLine& line) const {
    return dot(line.along, a_.linear - b_.linear) + line.lever_a * a_.angular - line.lever_b * b_.angular;
  }
  void push(const JointLine& line, double impulse) {
    a_ += Twist<double>{line.along * rows_.mass_a, line.lever_a * rows_.inertia_a} * impulse;
    b_ -= Twist<double>{line.along * rows_.mass_b, line.lever_b * rows_.inertia_b} * impulse;
  }

 private:
  const JointRows& rows_;
  Velocity &to_a_, &to_b_;
  Twist<double> a_, b_;
};

double unit_of(const JointLine& line) { return line.is_angular() ? kPixelsPerRadian : 1; }

// How much faster the row moves than it should.
double excess(const World& world, const Joint& joint, const JointRow& row, const Ends& ends, bool push) {
  const double rate = row.line.error / world.substep_time, top = kTopCorrection / unit_of(row.line);
  const double wanted = row.role == JointRow::kMotor               ? joint.settings.motor_speed
                        : row.role == JointRow::kLimit && rate > 0 ? -rate
                        : push ? -std::clamp(kCorrection * rate, -top, top)
                               : 0;
  return ends.speed(row.line) - wanted + row.softness * joint.impulses[row.impulse];
}

// The impulses between which a row must stay.
std::pair<double, double> range_of(const World& world, const Joint& joint, const JointRow& row) {
  const double most =
      row.role == JointRow::kMotor ? joint.settings.motor_strength * world.substep_time : kUnlimited;
  return {row.role == JointRow::kLimit ? 0 : -most, most};
}

double apply(const World& world, Joint& joint, const JointRow& row, Ends& ends, double change) {
  double& impulse = joint.impulses[row.impulse];
  const auto [low, high] = range_of(world, joint, row);
  change = std::clamp(impulse + change, low, high) - impulse;
  impulse += change;
  ends.push(row.line, change);
  return change;
}

// Goes towards the exact solution, each group of joined bodies as far as its first row that lets go.
void solve_at_once(World& world, bool push) {
  JointSystem& system = world.scratch.system;
  for (JointRows& rows : system.joints) {
    const Ends ends(world, rows);
    for (int i = 0; i < rows.count && rows.first_row >= 0; ++i) {
      const JointRow& row = rows.rows[i];
      system.unknowns[rows.first_row + i] =
          row.exact ? -excess(world, world.joints[rows.joint], row, ends, push) : 0;
    }
  }
  system.matrix.solve(system.unknowns);
  for (std::size_t begin = 0, end = 0; begin < system.joints.size(); begin = end) {
    double share = 1;
    for (; end < system.joints.size() && system.joints[end].component == system.joints[begin].component;
         ++end) {
      const JointRows& rows = system.joints[end];
      for (int i = 0; i < rows.count; ++i) {
        const JointRow& row = rows.rows[i];
        if (!row.exact || row.role == JointRow::kLock) continue;
        const auto [low, high] = range_of(world, world.joints[rows.joint], row);
        const double now = world.joints[rows.joint].impulses[row.impulse],
                     change = system.unknowns[rows.first_row + i];
        if (now + change < low || now + change > high)
          share = min(share, ((change < 0 ? low : high) - now) / change);
      }
    }
    for (JointRows& rows : std::span(system.joints).subspan(begin, end - begin)) {
      Ends ends(world, rows);
      for (int i = 0; i < rows.count; ++i) {
        if (rows.rows[i].exact)
          apply(world, world.joints[rows.joint], rows.rows[i], ends,
                share * system.unknowns[rows.first_row + i]);
      }
    }
  }
}

// Returns the largest change of speed, in px/s.
double sweep_joint(World& world, JointRows& rows, bool push) {
  Joint& joint = world.joints[rows.joint];
  Ends ends(world, rows);
  double largest = 0;
  for (int i = rows.count - 1; i >= 0; --i) {  // Locks come last, and so have the last word.
    const JointRow& row = rows.rows[i];
    const bool slack = row.role == JointRow::kLimit && !push && joint.impulses[row.impulse] == 0;
    if (slack || row.inverse_mass <= 0) continue;
    const double change = apply(world, joint, row, ends,
                                -excess(world, joint, row, ends, push) / (row.inverse_mass + row.softness));
    largest = max(largest, std::abs(change) * row.inverse_mass * unit_of(row.line));
  }
  return largest;
}

// The spring's frequency in rad/s, held to what a substep can follow.
double pulsatance(const JointSettings& settings, double time) {
  return min(2 * std::numbers::pi * settings.frequency, 0.5 / time);
}

// The stiffness acts explicitly, which keeps the energy, and the damping implicitly, which is always stable.
double spring_impulse(const JointSettings& settings, const JointRows& rows, double speed, double time) {
  const double inverse_mass = rows.coupling(rows.springs[0], rows.springs[0]);
  // A wheel's spring carries the chassis; any other is tuned to the reduced mass.
  const double mass =
      1 / (settings.type == JointType::kWheel && rows.mass_b > 0 ? rows.mass_b : rows.mass_a + rows.mass_b);
  const double omega = pulsatance(settings, time);
  const double stiffness = min(mass * omega * omega, 0.5 / (time * time * inverse_mass));
  const double damper = 2 * mass * settings.damping * omega * time;
  return -(stiffness * rows.springs[0].error * time + damper * speed) / (1 + damper * inverse_mass);
}

// An implicit damped spring on the grabbed point's own acceleration, which is why mass does not matter.
void pull_grabbed(const JointSettings& settings, const JointRows& rows, Ends& ends, double time) {
  const auto& [x, y] = rows.springs;
  const double omega = pulsatance(settings, time),
               damper = time * omega * (2 * settings.damping + time * omega);
  const auto change = [&](const JointLine& line) {
    return -(time * omega * omega * line.error + damper * ends.speed(line)) / (1 + damper);
  };
  const double xx = rows.coupling(x, x), xy = rows.coupling(x, y), yy = rows.coupling(y, y);
  const double determinant = rows.mass_a * (xx + yy - rows.mass_a);
  Vec64 impulse = Vec64{yy * change(x) - xy * change(y), xx * change(y) - xy * change(x)} * (1 / determinant);
  const double most = kGrabAcceleration * time / rows.mass_a;
  impulse = impulse * (most / max(length(impulse), most));
  ends.push(x, impulse.x);
  ends.push(y, impulse.y);
  const JointLine spin{{}, 1, 1, 0};
  const double about_grip = 1 + dot(rows.arm_a, rows.arm_a) * rows.inertia_a / rows.mass_a;
  const double share = min(0.5, kGrabSpinDrag * time * about_grip);
  if (rows.inertia_a > 0) ends.push(spin, -ends.speed(spin) * share / rows.inertia_a);
}

void add_reaction(World& world, const JointRows& rows, const JointLine& line, double impulse) {
  const Twist<double> unit{line.along, line.lever_a - cross(rows.arm_a, line.along)};
  world.joints[rows.joint].reaction += unit * (impulse / world.step_time);
}

}  // namespace

void warm_start_joints(World& world) {
  auto& all = world.scratch.system.joints;
  for (JointRows& rows : all) {
    Ends ends(world, rows);
    for (const JointRow& row : rows.all())
      ends.push(row.line, world.joints[rows.joint].impulses[row.impulse]);
  }
  // Springs come last, so that their dampers see the speed that the other forces leave.
  for (const JointRows& rows : all) {
    if (rows.springs[0].is_angular()) continue;
    const JointSettings& settings = world.joints[rows.joint].settings;
    Ends ends(world, rows);
    if (settings.type == JointType::kGrab) {
      pull_grabbed(settings, rows, ends, world.substep_time);
    } else {
      const double impulse = spring_impulse(settings, rows, ends.speed(rows.springs[0]), world.substep_time);
      ends.push(rows.springs[0], impulse);
      add_reaction(world, rows, rows.springs[0], impulse);
    }
  }
}

void solve_joints(World& world, bool push) {
  auto& all = world.scratch.system.joints;
  if (all.empty()) return;
  solve_at_once(world, push);
  for (int sweep = 0; sweep < kMaxSweeps; ++sweep) {
    double largest = 0;
    for (JointRows& rows : all) largest = max(largest, sweep_joint(world, rows, push));
    if (largest < kAgreement) break;
  }
  if (push) return;
  for (JointRows& rows : all) {
    for (const JointRow& row : rows.all())
      add_reaction(world, rows, row.line, world.joints[rows.joint].impulses[row.impulse]);
  }
}

void finish_joints(World& world) {
  for (const JointRows& rows : world.scratch.system.joints) {
    const Joint& joint = world.joints[rows.joint];
    // However slowly a motor turns, it keeps its bodies awake until it stalls.
    const double most = joint.settings.motor_strength * world.substep_time;
    if (joint.settings.motor_speed != 0 && std::abs(joint.impulses[kMotorImpulse]) < most) {
      world.bodies[rows.a].still_time = world.bodies[rows.b].still_time = 0;
    }
    if (length(joint.reaction.linear) <= joint.settings.breaking_force) continue;
    world.events.push_back({EventType::kBreak, joint.id, 0, {}, {}, 0});
    remove_joint(world, rows.joint);
  }
}

}  // namespace jounce::physics
