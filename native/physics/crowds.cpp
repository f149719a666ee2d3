#include "physics/crowds.hpp"

#include <tuple>

#include "base/sort.hpp"
#include "base/vector_path.hpp"
#include "physics/collide.hpp"
#include "physics/motion.hpp"
#include "physics/pairs.hpp"
#include "physics/sleep.hpp"

namespace jounce::physics {
namespace {

constexpr std::size_t kSmallestCrowd = 6;  // Fewer are untangled pair by pair, by the shortest way.
// In full cores: how large one starts, and so how far apart bodies are nudged to give each a direction.
constexpr float kFirstCore = 0.005f, kNudge = 1.2f * kFirstCore;
// In px/s: how fast the edge of a crowd spreads, and how much faster for the square root of its number.
constexpr float kSpread = 60, kSpreadByRoot = 6;
constexpr float kNear = 1.25f;  // Cores are paired within this many times the distance at which they touch.
constexpr float kSqueezed = 0.8f;  // And they stop growing within this many, as in a box that is too small.
constexpr float kDeep = 0.5f;      // In thicknesses: the overlap that shows two bodies to be in one spot.
// A body leaves once its neighbours are this far grown. Sooner, and it would be tangled with them.
constexpr float kNearlyGrown = 0.85f;
constexpr int kMostCoreNeighbours = 10;  // Six fit round a disc. More come only from a crush, and cost time.
// The share of a crowd, and at least the number, that leave it in one step. Each may need untangling.
constexpr std::size_t kLeavingShare = 32, kFewestLeaving = 8;

// Long, thin bodies would need far more room as discs than they do in the end.
float full_core(const Shape& shape) {
  return min(shape.radius, static_cast<float>(std::sqrt(shape.blueprint.area) * shape.scale));
}

bool may_crowd(const World& world, int index) {
  const BodySettings& body = world.bodies[index].settings;
  return body.kind == Kind::kDynamic && body.solid && !body.sensor && !body.waiting && body.group == 0 &&
         world.joints_of[index].empty() && !world.motions[index].soft;
}

bool overlap_deeply(const World& world, int a, int b) {
  const Pose& first = world.poses[a];
  const Pose& second = world.poses[b];
  Manifold manifold(0);
  const Sweep sweep{unrotate(first.turn, first.to(second)), unrotate(first.turn, second.turn), {}, 0};
  JOUNCE_KERNEL(collide)(*world.shapes[a], *world.shapes[b], sweep, manifold);
  return manifold.depth > kDeep * min(world.shapes[a]->thickness, world.shapes[b]->thickness);
}

void set_core(World& world, int index, float core) {
  world.motions[index].core = core;
  world.motions[index].due = true;
  const auto& neighbours = world.neighbours[index];
  for (std::size_t i = neighbours.size(); i-- > 0;) {
    const Pair& pair = world.pairs[neighbours[i].pair];
    if (pair.cored || world.are_crowded(pair.a, pair.b)) drop_pair(world, neighbours[i].pair);
  }
  fit_box(world, index);
  mark_edited(world, index);
  wake(world, index);
}

void enrol(World& world, int index) {
  const float full = full_core(*world.shapes[index]);
  const double rank = static_cast<double>(world.crowd.size());
  const Vec64 nudge = turn_of_degrees(kGoldenAngle * rank) * (kNudge * full * std::sqrt(rank));
  Body& body = world.bodies[index];
  body.centre += nudge;
  body.origin += nudge;
  load_pose(world, index);
  world.crowd.push_back(index);
  set_core(world, index, kFirstCore * full);
}

// Bodies of about one size whose centres share a cell of that size are a crowd, if they really overlap.
void find_crowds(World& world) {
  struct Entry {
    std::tuple<int, double, double> cell;
    int body;
  };
  std::vector<Entry> entries;
  for (const int body : world.edited) {
    if (world.motions[body].core > 0 || !world.bodies[body].is_placed || !may_crowd(world, body)) continue;
    const int level = std::ilogb(full_core(*world.shapes[body]));
    const Vec64 place = world.bodies[body].centre * std::ldexp(1.0, -level);
    entries.push_back({{level, std::floor(place.x), std::floor(place.y)}, body});
  }
  sort_by(entries, [](const Entry& entry) { return std::tie(entry.cell, entry.body); });
  std::vector<int> overlapping;
  for (std::size_t begin = 0, end = 0; begin < entries.size(); begin = end) {
    while (end < entries.size() && entries[end].cell == entries[begin].cell) ++end;
    if (end - begin < kSmallestCrowd) continue;
    overlapping.assign(1, entries[begin].body);
    for (std::size_t i = begin + 1; i < end && overlapping.size() < kSmallestCrowd; ++i) {
      if (overlap_deeply(world, entries[i - 1].body, entries[i].body)) overlapping.push_back(entries[i].body);
    }
    if (overlapping.size() < kSmallestCrowd) continue;
    for (std::size_t i = begin; i < end; ++i) enrol(world, entries[i].body);
  }
  if (world.crowd.empty()) return;
  // Latecomers, and those of other sizes or in the next cell, would each be tangled with all of them.
  for (const Entry& entry : entries) {
    if (world.motions[entry.body].core > 0) continue;
    std::size_t members = 0;
    const Vec centre = world.poses[entry.body].centre();
    world.grid.query({centre, centre}, [&](int other) { members += world.motions[other].core > 0 ? 1 : 0; });
    if (members >= kSmallestCrowd) enrol(world, entry.body);
  }
}

// The distance between two cores, in those at which they touch.
float spacing(const World& world, int a, int b) {
  return length(world.poses[a].to(world.poses[b])) / (world.motions[a].core + world.motions[b].core);
}

void grow_cores(World& world) {
  const float root = std::sqrt(static_cast<float>(world.crowd.size()));
  const float growth = (kSpread / root + kSpreadByRoot) * static_cast<float>(world.step_time);
  std::size_t may_leave = max(kFewestLeaving, world.crowd.size() / kLeavingShare);
  for (const int body : world.crowd) {
    Motion& motion = world.motions[body];
    if (!motion.awake()) continue;
    const float full = full_core(*world.shapes[body]);
    bool squeezed = false;
    bool has_room = motion.core >= full;
    for (const auto [pair, other] : world.neighbours[body]) {
      if (!world.pairs[pair].cored) continue;
      squeezed |= spacing(world, body, other) < kSqueezed;
      has_room &= world.motions[other].core >= kNearlyGrown * full_core(*world.shapes[other]);
    }
    motion.due = true;
    if (squeezed || (motion.core >= full && !has_room)) continue;
    world.bodies[body].still_time = 0;
    motion.core = min(motion.core + growth, full);
    if (!has_room || may_leave == 0) continue;
    --may_leave;
    set_core(world, body, 0);
  }
}

void pair_cores(World& world) {
  Grid cores;
  for (int member = 0; member < std::ssize(world.crowd); ++member) {
    const int body = world.crowd[member];
    const auto& neighbours = world.neighbours[body];
    int room = kMostCoreNeighbours;
    for (std::size_t i = neighbours.size(); i-- > 0;) {
      const Pair& pair = world.pairs[neighbours[i].pair];
      if (!pair.cored) continue;
      if (spacing(world, pair.a, pair.b) > kNear) {
        drop_pair(world, neighbours[i].pair);
      } else {
        --room;
      }
    }
    const float reach = kNear * world.motions[body].core;
    const Box box = Box::around(world.poses[body].centre(), {reach, reach});
    cores.query(box, [&](int earlier) {
      const int other = world.crowd[earlier];
      if (room <= 0 || spacing(world, body, other) > kNear || are_paired(world, body, other)) return;
      create_pair(world, body, other);
      --room;
    });
    cores.place(member, box);
  }
}

}  // namespace

void tend_crowds(World& world) {
  const auto has_left = [&](int body) { return world.motions[body].core == 0; };
  for (const int body : world.crowd) {
    if (!has_left(body) && !may_crowd(world, body)) set_core(world, body, 0);
  }
  std::erase_if(world.crowd, has_left);
  if (world.edited.size() >= kSmallestCrowd || !world.crowd.empty()) find_crowds(world);
  for (const int body : world.edited) world.bodies[body].is_placed = false;
  if (std::ranges::none_of(world.crowd, [&](int body) { return world.motions[body].awake(); })) return;
  grow_cores(world);
  std::erase_if(world.crowd, has_left);
  pair_cores(world);
}

}  // namespace jounce::physics
