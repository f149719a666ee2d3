#include "physics/world.hpp"

namespace jounce::physics {
namespace {

using Line = JointRows::Line;

constexpr int kMotor = 3, kLower = 4, kUpper = 5;
constexpr double kCorrection = 0.3;      // The share of an error that one substep undoes.
constexpr double kTopCorrection = 1500;  // In px/s; a hundredth of it in rad/s.
constexpr double kSoftness = 1e-4;       // Keeps the impulses of joints that contradict each other finite.
constexpr double kAgreement = 0.02;      // In px/s. Sweeps stop when no row changes a speed by more.
constexpr int kMaxSweeps = 24;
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

  double speed(const Line& line) const {
    return dot(line.along, a_.linear - b_.linear) + line.lever_a * a_.angular - line.lever_b * b_.angular;
  }
  void push(const Line& line, double impulse) {
    a_ += Twist<double>{line.along * rows_.mass_a, line.lever_a * rows_.inertia_a} * impulse;
    b_ -= Twist<double>{line.along * rows_.mass_b, line.lever_b * rows_.inertia_b} * impulse;
  }

 private:
  const JointRows& rows_;
  Velocity &to_a_, &to_b_;
  Twist<double> a_, b_;
};

double coupling(const JointRows& rows, const Line& i, const Line& j) {
  return (rows.mass_a + rows.mass_b) * dot(i.along, j.along) + rows.inertia_a * i.lever_a * j.lever_a +
         rows.inertia_b * i.lever_b * j.lever_b;
}

bool is_angular(const Line& line) { return line.along.x == 0 && line.along.y == 0; }
double pixels_per_unit(const Line& line) { return is_angular(line) ? 100 : 1; }

double correction(const Line& line, double time) {
  const double top = kTopCorrection / pixels_per_unit(line);
  return std::clamp(kCorrection * line.error / time, -top, top);
}

// Gauss-Jordan on the locks' couplings. A lock that nothing can move gets no impulse.
void invert(JointRows& rows, double softness) {
  const int count = rows.lock_count;
  auto& matrix = rows.inverse;
  for (int i = 0; i < count; ++i) {
    for (int j = 0; j < count; ++j) matrix[i][j] = coupling(rows, rows.locks[i], rows.locks[j]);
    rows.softness[i] = softness * (is_angular(rows.locks[i]) ? matrix[i][i] : rows.mass_a + rows.mass_b);
    matrix[i][i] += rows.softness[i];
  }
  for (int pivot = 0; pivot < count; ++pivot) {
    const double inverse = matrix[pivot][pivot] > 0 ? 1 / matrix[pivot][pivot] : 0;
    matrix[pivot][pivot] = 1;
    for (int j = 0; j < count; ++j) matrix[pivot][j] *= inverse;
    for (int i = 0; i < count; ++i) {
      if (i == pivot) continue;
      const double factor = std::exchange(matrix[i][pivot], 0);
      for (int j = 0; j < count; ++j) matrix[i][j] -= factor * matrix[pivot][j];
    }
  }
}

Vec64 arm_of(const World& world, int body, Vec64 anchor) {
  const Shape& shape = *world.shapes[body];
  return rotate(widen(world.poses[body].turn), (anchor - shape.blueprint.centroid) * shape.scale);
}

// The spring's frequency in rad/s, held to what a substep can follow.
double pulsatance(const JointSettings& settings, double time) {
  return std::min(2 * std::numbers::pi * settings.frequency, 0.5 / time);
}

void measure_joint(const World& world, Joint& joint, JointRows& rows) {
  const JointSettings& settings = joint.settings;
  const Pose &a = world.poses[rows.a], &b = world.poses[rows.b];
  const double time = world.substep_time;
  rows.mass_a = a.inverse_mass, rows.inertia_a = a.inverse_inertia;
  rows.mass_b = b.inverse_mass, rows.inertia_b = b.inverse_inertia;
  rows.lock_count = rows.bounded_count = 0;
  rows.spring = {};
  const Vec64 arm_a = rows.arm_a = arm_of(world, rows.a, settings.anchor_a);
  const Vec64 arm_b = arm_of(world, rows.b, settings.anchor_b);
  const Vec64 gap = widen(a.base) - widen(b.base) + widen(a.offset) - widen(b.offset) + arm_a - arm_b;
  // Both levers end at a's anchor, so that the joint keeps angular momentum.
  const auto linear = [&](Vec64 along, double rest = 0) {
    return Line{along, cross(arm_a, along), cross(arm_b + gap, along), dot(along, gap) - rest};
  };
  const auto pinned = [&](Vec64 along) {
    return Line{along, cross(arm_a, along), cross(arm_b, along), dot(along, gap)};
  };
  const Line angular{{}, 1, 1, world.radians(rows.a) - world.radians(rows.b) - settings.rest_angle};
  const Vec64 axis = rotate(widen(b.turn), settings.axis);

  const auto lock = [&](std::initializer_list<Line> lines) {
    for (const Line& line : lines) rows.locks[rows.lock_count++] = line;
  };
  const auto bound = [&](int index, bool wanted, const Line& line, double target, double low, double high) {
    const double inverse_mass = wanted ? coupling(rows, line, line) : 0;
    joint.impulses[index] = inverse_mass > 0 ? std::clamp(joint.impulses[index], low, high) : 0;
    if (inverse_mass > 0)
      rows.bounded[rows.bounded_count++] = {line, 1 / inverse_mass, target, low, high, index};
  };
  const auto drive = [&](const Line& line) {
    const double most = settings.motor_strength * time;
    bound(kMotor, most > 0, line, settings.motor_speed, -most, most);
  };
  const auto limit = [&](const Line& line, double lower, double upper) {
    bound(kLower, lower > -kUnlimited, {line.along, line.lever_a, line.lever_b, line.error - lower}, 0, 0,
          kUnlimited);
    bound(kUpper, upper < kUnlimited, {-line.along, -line.lever_a, -line.lever_b, upper - line.error}, 0, 0,
          kUnlimited);
  };

  double softness = kSoftness;
  switch (settings.type) {
    case JointType::kHinge:
      lock({pinned({1, 0}), pinned({0, 1})});
      drive(angular);
      limit(angular, settings.lower, settings.upper);
      break;
    case JointType::kWeld:
      lock({pinned({1, 0}), pinned({0, 1}), angular});
      break;
    case JointType::kSlider:
      lock({linear(perp(axis)), angular});
      drive(linear(axis));
      limit(linear(axis), settings.lower, settings.upper);
      break;
    case JointType::kWheel:
      lock({linear(perp(axis))});
      rows.spring = linear(axis);
      drive(angular);
      limit(linear(axis), settings.lower, settings.upper);
      break;
    case JointType::kRod:
      lock({linear(direction(gap), settings.length)});
      break;
    case JointType::kRope:
      limit(linear(direction(gap)), -kUnlimited, settings.length);
      break;
    case JointType::kSpring:
      rows.spring = linear(direction(gap), settings.length);
      break;
    case JointType::kGrab:
      lock({pinned({1, 0}), pinned({0, 1})});
      softness = 0;
      break;
  }
  invert(rows, softness);
}

// The stiffness acts explicitly, which keeps the energy, and the damping implicitly, which is always stable.
double spring_impulse(const JointSettings& settings, const JointRows& rows, double speed, double time) {
  const double inverse_mass = coupling(rows, rows.spring, rows.spring);
  if (rows.mass_a + rows.mass_b <= 0 || inverse_mass <= 0) return 0;
  // A wheel's spring carries the chassis; any other is tuned to the reduced mass.
  const double mass =
      1 / (settings.type == JointType::kWheel && rows.mass_b > 0 ? rows.mass_b : rows.mass_a + rows.mass_b);
  const double omega = pulsatance(settings, time);
  const double stiffness = std::min(mass * omega * omega, 0.5 / (time * time * inverse_mass));
  const double damper = 2 * mass * settings.damping * omega * time;
  return -(stiffness * rows.spring.error * time + damper * speed) / (1 + damper * inverse_mass);
}

// An implicit damped spring on the grabbed point's own acceleration, which is why mass does not matter.
Vec64 grab_impulse(const JointSettings& settings, const JointRows& rows, const Ends& ends, double time) {
  if (rows.mass_a <= 0) return {};
  const double omega = pulsatance(settings, time),
               damper = time * omega * (2 * settings.damping + time * omega);
  const auto change = [&](const Line& line) {
    return -(time * omega * omega * line.error + damper * ends.speed(line)) / (1 + damper);
  };
  const Vec64 wanted{change(rows.locks[0]), change(rows.locks[1])};
  const Vec64 impulse{dot({rows.inverse[0][0], rows.inverse[0][1]}, wanted),
                      dot({rows.inverse[1][0], rows.inverse[1][1]}, wanted)};
  const double most = kGrabAcceleration * time / rows.mass_a;
  return impulse * (most / std::max(length(impulse), most));
}

// Returns the largest change of speed, in px/s.
double solve_joint(World& world, const JointRows& rows, bool push) {
  Joint& joint = world.joints[rows.joint];
  if (joint.settings.type == JointType::kGrab) return 0;
  const double time = world.substep_time;
  Ends ends(world, rows);
  double largest = 0;
  for (const auto& row : std::span(rows.bounded, rows.bounded_count)) {
    double& impulse = joint.impulses[row.impulse];
    double target = row.target;
    if (row.impulse != kMotor) {
      if (!push && impulse == 0) continue;
      target = row.line.error > 0 ? -row.line.error / time : push ? -correction(row.line, time) : 0;
    }
    const double wanted =
        std::clamp(impulse * (1 - kSoftness) - row.mass * (ends.speed(row.line) - target), row.low, row.high);
    ends.push(row.line, wanted - impulse);
    largest = std::max(largest, std::abs(wanted - impulse) / row.mass * pixels_per_unit(row.line));
    impulse = wanted;
  }
  double excess[3];
  for (int i = 0; i < rows.lock_count; ++i) {
    const Line& line = rows.locks[i];
    excess[i] = ends.speed(line) + (push ? correction(line, time) : 0) + rows.softness[i] * joint.impulses[i];
    if (rows.inverse[i][i] > 0) largest = std::max(largest, std::abs(excess[i]) * pixels_per_unit(line));
  }
  for (int i = 0; i < rows.lock_count; ++i) {
    double change = 0;
    for (int j = 0; j < rows.lock_count; ++j) change -= rows.inverse[i][j] * excess[j];
    joint.impulses[i] += change;
    ends.push(rows.locks[i], change);
  }
  return largest;
}

void add_reaction(Joint& joint, const JointRows& rows, const Line& line, double force) {
  joint.reaction += Twist<double>{line.along, line.lever_a - cross(rows.arm_a, line.along)} * force;
}

}  // namespace

void link_joints(World& world) {
  auto& all = world.scratch.joint_rows;
  all.clear();
  for (const int body : world.awake) {
    for (const int index : world.joints_of[body]) {
      const JointSettings& settings = world.joints[index].settings;
      if (body != settings.a && world.motions[settings.a].awake()) continue;
      JointRows& rows = all.emplace_back();
      rows.joint = index, rows.a = settings.a, rows.b = settings.b;
    }
  }
  std::sort(all.begin(), all.end(), [&](const JointRows& a, const JointRows& b) {
    return world.joints[a.joint].id < world.joints[b.joint].id;
  });
  world.scratch.joints_are_linked = true;
}

void measure_joints(World& world) {
  for (JointRows& rows : world.scratch.joint_rows) measure_joint(world, world.joints[rows.joint], rows);
}

void warm_start_joints(World& world) {
  const double time = world.substep_time;
  for (const JointRows& rows : world.scratch.joint_rows) {
    Joint& joint = world.joints[rows.joint];
    if (joint.settings.type == JointType::kGrab) continue;
    Ends ends(world, rows);
    for (int i = 0; i < rows.lock_count; ++i) ends.push(rows.locks[i], joint.impulses[i]);
    for (const auto& row : std::span(rows.bounded, rows.bounded_count))
      ends.push(row.line, joint.impulses[row.impulse]);
  }
  // Springs come last, so that their dampers see the speed that the other forces leave.
  for (const JointRows& rows : world.scratch.joint_rows) {
    Joint& joint = world.joints[rows.joint];
    Ends ends(world, rows);
    if (joint.settings.type == JointType::kGrab) {
      const Vec64 impulse = grab_impulse(joint.settings, rows, ends, time);
      ends.push(rows.locks[0], impulse.x);
      ends.push(rows.locks[1], impulse.y);
      const Line spin{{}, 1, 1, 0};
      if (rows.inertia_a > 0) ends.push(spin, -ends.speed(spin) * kGrabSpinDrag * time / rows.inertia_a);
    } else if (!is_angular(rows.spring)) {
      const double impulse = spring_impulse(joint.settings, rows, ends.speed(rows.spring), time);
      ends.push(rows.spring, impulse);
      add_reaction(joint, rows, rows.spring, impulse / world.step_time);
    }
  }
}

void solve_joints(World& world, bool push) {
  const auto& all = world.scratch.joint_rows;
  // Sweeping both ways carries a load along a whole chain and back.
  for (int sweep = 0; sweep < kMaxSweeps; ++sweep) {
    double largest = 0;
    for (std::size_t i = 0; i < all.size(); ++i) {
      largest = std::max(largest, solve_joint(world, all[sweep % 2 == 0 ? i : all.size() - 1 - i], push));
    }
    if (largest < kAgreement) break;
  }
  if (push) return;
  for (const JointRows& rows : all) {
    Joint& joint = world.joints[rows.joint];
    for (int i = 0; i < rows.lock_count; ++i)
      add_reaction(joint, rows, rows.locks[i], joint.impulses[i] / world.step_time);
    for (const auto& row : std::span(rows.bounded, rows.bounded_count)) {
      add_reaction(joint, rows, row.line, joint.impulses[row.impulse] / world.step_time);
    }
  }
}

void finish_joints(World& world) {
  for (const JointRows& rows : world.scratch.joint_rows) {
    const Joint& joint = world.joints[rows.joint];
    if (length(joint.reaction.linear) <= joint.settings.breaking_force) continue;
    world.events.push_back({EventType::kBreak, joint.id, 0, {}, {}, 0});
    remove_joint(world, rows.joint);
  }
}

}  // namespace jounce::physics
