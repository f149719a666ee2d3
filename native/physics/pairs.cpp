// Which bodies are near each other.
#include "base/threads.hpp"
#include "physics/world.hpp"

namespace jounce::physics {
namespace {

constexpr int kBodiesPerBlock = 64;
// Two bodies that both have this many neighbours ignore each other, so that thousands in one spot cannot
// exhaust the memory.
constexpr std::size_t kCrowd = 150;

// All that the body may cover until the step ends.
Box needed_box(const World& world, int body, Move travel) {
  const Shape& shape = *world.shapes[body];
  const Pose& pose = world.poses[body];
  const Vec centre = pose.centre();
  if (shape.is_wall()) {
    const Vec depth = perp(pose.turn) * 1e30f;
    const Vec breadth{std::abs(depth.y), std::abs(depth.x)};
    return Box::around(centre, breadth).swept(depth).grown(shape.margin);
  }
  const Box round = Box::around(centre, {shape.radius, shape.radius});
  const Box turned = shape.box.placed(centre, pose.turn).grown(std::abs(travel.angular) * shape.radius);
  const Box both{{max(round.low.x, turned.low.x), max(round.low.y, turned.low.y)},
                 {min(round.high.x, turned.high.x), min(round.high.y, turned.high.y)}};
  const float rounding = 2e-7f * (std::abs(centre.x) + std::abs(centre.y));
  return both.swept(travel.linear).grown(0.5f * shape.margin + rounding);
}

// A box is made larger than needed, and kept until it is too small or much too large.
void fit_box(World& world, int body, Move travel, bool always) {
  const Box needed = needed_box(world, body, travel);
  const float spare = world.shapes[body]->margin;
  const float most = 4 * spare + 3 * (std::abs(travel.linear.x) + std::abs(travel.linear.y));
  if (!always && world.grid.box(body).contains(needed) && needed.grown(most).contains(world.grid.box(body)))
    return;
  const float ahead = min(1.0f, world.shapes[body]->radius / (length(travel.linear) + 1e-6f));
  world.grid.place(body, needed.swept(travel.linear * ahead).grown(spare));
  world.motions[body].relocated = true;
}

void create_pair(World& world, int a, int b) {
  if (min(world.pairs_of[a].size(), world.pairs_of[b].size()) >= kCrowd) return;
  const auto size = [&](int body) {
    return world.shapes[body]->is_wall() ? 1e30f : world.motions[body].reach;
  };
  if (size(a) < size(b)) std::swap(a, b);
  if (world.free_pairs.empty()) {
    world.free_pairs.push_back(static_cast<int>(world.pairs.size()));
    world.pairs.emplace_back();
  }
  const int index = world.free_pairs.back();
  world.free_pairs.pop_back();
  Pair& pair = world.pairs[index] = {};
  pair.a = a, pair.b = b;
  pair.index_in_a = static_cast<int>(world.pairs_of[a].size());
  pair.index_in_b = static_cast<int>(world.pairs_of[b].size());
  pair.sensing = world.bodies[a].settings.sensor || world.bodies[b].settings.sensor;
  pair.placed = world.bodies[a].edited || world.bodies[b].edited;
  world.pairs_of[a].push_back(index);
  world.pairs_of[b].push_back(index);
}

bool are_paired(const World& world, int a, int b) {
  if (world.pairs_of[a].size() > world.pairs_of[b].size()) std::swap(a, b);
  return std::ranges::any_of(world.pairs_of[a], [&](int pair) { return world.pairs[pair].other(a) == b; });
}

void find_new_pairs(World& world) {
  Scratch& scratch = world.scratch;
  const int count = static_cast<int>(scratch.relocated.size());
  const int blocks = (count + kBodiesPerBlock - 1) / kBodiesPerBlock;
  if (std::ssize(scratch.findings) < blocks) scratch.findings.resize(blocks);
  parallel_for(world.threads, count, kBodiesPerBlock, [&](int begin, int end) {
    auto& items = scratch.findings[begin / kBodiesPerBlock].items;
    items.clear();
    for (const int body : std::span(scratch.relocated).subspan(begin, end - begin)) {
      std::size_t found = 0;
      world.grid.query(world.grid.box(body), [&](int other) {
        if (other == body || (other < body && world.motions[other].relocated)) return;
        if (found >= kCrowd && world.shapes[other]->radius > 0.5f * world.shapes[body]->radius &&
            world.motions[other].dynamic() && world.motions[body].dynamic()) {
          return;
        }
        if (are_paired(world, body, other) || !may_meet(world, body, other)) return;
        items.push_back({Findings::Action::kCreate, body, other, 0, 0});
        ++found;
      });
    }
  });
  for (const Findings& findings : std::span(scratch.findings).first(blocks)) {
    for (const auto& item : findings.items) create_pair(world, item.pair, item.other);
  }
  for (const int body : scratch.relocated) world.motions[body].relocated = false;
}

}  // namespace

bool may_meet(const World& world, int a, int b) {
  const BodySettings &first = world.bodies[a].settings, &second = world.bodies[b].settings;
  if (!first.solid || !second.solid || (first.group != 0 && first.group == second.group)) return false;
  if (first.sensor || second.sensor) {
    return first.sensor != second.sensor && (first.kind != Kind::kStatic || second.kind != Kind::kStatic) &&
           !world.shapes[a]->is_wall() && !world.shapes[b]->is_wall();
  }
  if (first.kind != Kind::kDynamic && second.kind != Kind::kDynamic) return false;
  // A waiting body is not set off by the ground, or by the waiting bodies that it touches.
  const auto idle = [](const BodySettings& body) { return body.waiting || body.kind == Kind::kStatic; };
  if (idle(first) && idle(second)) return false;
  if (world.joints_of[a].size() > world.joints_of[b].size()) std::swap(a, b);
  return std::ranges::none_of(world.joints_of[a], [&](int joint) {
    const JointSettings& settings = world.joints[joint].settings;
    return !settings.collide && (settings.a == b || settings.b == b);
  });
}

void fit_box(World& world, int body) { fit_box(world, body, {}, true); }

void drop_pair(World& world, int index) {
  Pair& pair = world.pairs[index];
  if (pair.touching) end_touch(world, pair);
  if (pair.points > 0) world.contacts.assign(world.pairs, index, {}, false, world.motions);
  for (const auto& [body, place] : {std::pair{pair.a, pair.index_in_a}, std::pair{pair.b, pair.index_in_b}}) {
    auto& list = world.pairs_of[body];
    Pair& last = world.pairs[list[place] = list.back()];
    (last.a == body ? last.index_in_a : last.index_in_b) = place;
    list.pop_back();
  }
  pair.a = pair.b = -1;
  world.free_pairs.push_back(index);
}

void set_parked(World& world, int index, bool parked) {
  const Pair& pair = world.pairs[index];
  if (pair.points == 0 || ContactStore::parked(pair) == parked) return;
  // Parked impulses are forces, because the substep may have another length when they are next used.
  const float factor = parked ? 1 / world.substep_time : world.substep_time;
  Point points[kMaxPoints];
  for (int i = 0; i < pair.points; ++i) {
    points[i] = {world.contacts.feature(pair, i), world.contacts.impulse(pair, i) * factor};
  }
  world.contacts.assign(world.pairs, index, std::span(points, pair.points), parked, world.motions);
}

void gather_pairs(World& world) {
  Scratch& scratch = world.scratch;
  scratch.relocated.clear();
  for (const int body : scratch.bodies) {
    Motion& motion = world.motions[body];
    motion.plan = expected_velocity(world, body);
    motion.strayed = {};
    fit_box(world, body, motion.plan * world.time_left(), false);
    if (motion.relocated) scratch.relocated.push_back(body);
  }
  find_new_pairs(world);
  scratch.pairs.clear();
  ++world.stamp;
  for (const int body : scratch.bodies) {
    for (const int pair : world.pairs_of[body]) {
      if (std::exchange(world.pairs[pair].stamp, world.stamp) != world.stamp) scratch.pairs.push_back(pair);
    }
  }
}

}  // namespace jounce::physics
