// The matrix that couples the rows of joints which share a body.
#include "physics/world.hpp"

namespace jounce::physics {
namespace {

// A web whose rows reach further back than this, on average, is too dear to factor and is only swept.
constexpr double kWidestBand = 64;
// A row's give, as a share of its inverse mass. Sweeps need much more of it to stay calm.
constexpr double kExactSoftness = 1e-5, kSweptSoftness = 0.1;
// In px/s: the most impulse, for its mass, that a row carries over. Against a wall it would gather without
// end.
constexpr double kTopLoad = 2e4;

// Lists the joints breadth first from `first`, which keeps neighbours close in the matrix.
void list_component(World& world, int first, std::vector<int>& place) {
  auto& joints = world.scratch.system.joints;
  const auto list = [&](int index) {
    if (place[index] >= 0) return;
    place[index] = static_cast<int>(joints.size());
    JointRows& rows = joints.emplace_back();
    rows.joint = index, rows.a = world.joints[index].settings.a, rows.b = world.joints[index].settings.b;
    rows.component = first;
    list_rows(world, world.joints[index], rows);
  };
  std::size_t next = joints.size();
  for (list(first); next < joints.size(); ++next) {
    for (const int body : {joints[next].a, joints[next].b}) {
      if (!world.motions[body].dynamic()) continue;
      for (const int index : world.joints_of[body]) list(index);
    }
  }
}

// Gives rows in the matrix to the joints from `begin` on, if their band is narrow enough.
void reserve_rows(World& world, int begin, const std::vector<int>& place) {
  JointSystem& system = world.scratch.system;
  const std::size_t earlier_neighbours = system.neighbours.size();
  const int count = static_cast<int>(system.joints.size()) - begin;
  int size = static_cast<int>(system.unknowns.size());
  std::vector<int> firsts;
  double work = 0;
  for (int i = begin; i < begin + count && work <= kWidestBand * kWidestBand * count; ++i) {
    JointRows& rows = system.joints[i];
    rows.first_row = size, size += rows.count;
    rows.first_neighbour = static_cast<int>(system.neighbours.size());
    int first = rows.first_row;
    for (const int body : {rows.a, rows.b}) {
      if (!world.motions[body].dynamic() || rows.count == 0) continue;
      for (const int index : world.joints_of[body]) {
        const JointRows& other = system.joints[place[index]];
        const bool seen =
            body == rows.b && world.motions[rows.a].dynamic() && (other.a == rows.a || other.b == rows.a);
        if (place[index] >= i || other.count == 0 || seen) continue;
        system.neighbours.push_back(place[index]);
        first = min(first, other.first_row);
      }
    }
    rows.neighbours = static_cast<int>(system.neighbours.size()) - rows.first_neighbour;
    firsts.insert(firsts.end(), rows.count, first);
    work += static_cast<double>(rows.count) * (size - first) * (size - first);
  }
  if (work > kWidestBand * kWidestBand * count) {
    for (JointRows& rows : std::span(system.joints).subspan(begin)) rows.first_row = -1;
    system.neighbours.resize(earlier_neighbours);
    return;
  }
  for (const int first : firsts) system.matrix.add_row(first);
  system.unknowns.resize(size);
}

// A pull on an arm swings a light body faster than a substep can follow, and a loaded chain would thrash.
// Such a body is given more inertia (Andrews, Teichmann and Kry, 2017).
void set_masses(World& world) {
  JointSystem& system = world.scratch.system;
  system.twisting.resize(world.bodies.size());
  for (const JointRows& rows : system.joints) system.twisting[rows.a] = system.twisting[rows.b] = 0;
  for (JointRows& rows : system.joints) {
    Vec64 impulse{};
    for (const JointRow& row : rows.all())
      impulse += row.line.along * world.joints[rows.joint].impulses[row.impulse];
    const double pull = length(impulse) * world.substep_time;
    system.twisting[rows.a] += pull * length(rows.arm_a);
    system.twisting[rows.b] += pull * length(rows.arm_b);
  }
  const auto inertia = [&](int body) {
    return min<double>(world.poses[body].inverse_inertia, 0.5 / (system.twisting[body] + 1e-300));
  };
  for (JointRows& rows : system.joints) {
    rows.mass_a = world.poses[rows.a].inverse_mass, rows.inertia_a = inertia(rows.a);
    rows.mass_b = world.poses[rows.b].inverse_mass, rows.inertia_b = inertia(rows.b);
  }
}

// The change of speed along `mine` that a unit impulse along another joint's line makes.
double shared_coupling(const JointRows& me, const JointLine& mine, const JointRows& other,
                       const JointLine& theirs) {
  const double aligned = dot(mine.along, theirs.along);
  double sum = 0;
  if (me.a == other.a) sum += me.mass_a * aligned + me.inertia_a * mine.lever_a * theirs.lever_a;
  if (me.a == other.b) sum -= me.mass_a * aligned + me.inertia_a * mine.lever_a * theirs.lever_b;
  if (me.b == other.a) sum -= me.mass_b * aligned + me.inertia_b * mine.lever_b * theirs.lever_a;
  if (me.b == other.b) sum += me.mass_b * aligned + me.inertia_b * mine.lever_b * theirs.lever_b;
  return sum;
}

// A limit or motor is solved with the locks while it is holding; a sweep decides when it starts and stops.
bool is_holding(const World& world, const Joint& joint, const JointRow& row) {
  const double impulse = joint.impulses[row.impulse];
  if (row.role == JointRow::kMotor)
    return std::abs(impulse) < joint.settings.motor_strength * world.substep_time;
  return row.role == JointRow::kLock || impulse > 0;
}

}  // namespace

void link_joints(World& world) {
  JointSystem& system = world.scratch.system;
  system.joints.clear(), system.neighbours.clear(), system.unknowns.clear(), system.matrix.clear();
  world.scratch.joints_are_linked = true;
  if (world.joints.size() == world.free_joints.size()) return;
  std::vector<int> active, place(world.joints.size(), -1);
  for (const int body : world.awake)
    active.insert(active.end(), world.joints_of[body].begin(), world.joints_of[body].end());
  std::ranges::sort(active, {}, [&](int index) { return world.joints[index].id; });
  for (const int index : active) {
    const JointSettings& settings = world.joints[index].settings;
    const auto moves = [&](int body) { return world.motions[body].dynamic() && world.motions[body].awake(); };
    if (place[index] >= 0 || !(moves(settings.a) || moves(settings.b))) continue;
    const int begin = static_cast<int>(system.joints.size());
    list_component(world, index, place);
    reserve_rows(world, begin, place);
  }
}

void measure_joints(World& world) {
  JointSystem& system = world.scratch.system;
  if (system.joints.empty()) return;
  for (JointRows& rows : system.joints) list_rows(world, world.joints[rows.joint], rows);
  set_masses(world);
  system.matrix.zero();
  for (JointRows& rows : system.joints) {
    for (int i = 0; i < rows.count; ++i) {
      JointRow& row = rows.rows[i];
      row.inverse_mass = rows.coupling(row.line, row.line);
      const double most = row.line.is_angular() ? kTopSpin / (row.inverse_mass + 1e-300)
                                                : kTopLoad / (rows.mass_a + rows.mass_b);
      double& impulse = world.joints[rows.joint].impulses[row.impulse];
      impulse = impulse > -most ? min(impulse, most) : -most;
      row.softness = (rows.first_row >= 0 ? kExactSoftness : kSweptSoftness) *
                     (row.line.is_angular() ? row.inverse_mass : rows.mass_a + rows.mass_b);
      row.exact =
          rows.first_row >= 0 && row.inverse_mass > 0 && is_holding(world, world.joints[rows.joint], row);
      if (!row.exact) continue;
      const int at = rows.first_row + i;
      system.matrix.at(at, at) = row.inverse_mass + row.softness;
      for (int j = 0; j < i; ++j) {
        if (rows.rows[j].exact)
          system.matrix.at(at, rows.first_row + j) = rows.coupling(row.line, rows.rows[j].line);
      }
      for (const int index : std::span(system.neighbours).subspan(rows.first_neighbour, rows.neighbours)) {
        const JointRows& other = system.joints[index];
        for (int j = 0; j < other.count; ++j) {
          if (!other.rows[j].exact) continue;
          system.matrix.at(at, other.first_row + j) =
              shared_coupling(rows, row.line, other, other.rows[j].line);
        }
      }
    }
  }
  system.matrix.factor();
}

}  // namespace jounce::physics
