#include "physics/pairs.hpp"

#include "base/threads.hpp"
#include "physics/motion.hpp"
#include "physics/one_way.hpp"
#include "physics/touches.hpp"

namespace jounce::physics {
namespace {

constexpr int kPlansPerBlock = 48, kBodiesPerBlock = 16;
// Two bodies that both have this many neighbours ignore each other, so that thousands in one spot cannot
// exhaust the memory.
constexpr std::size_t kMostNeighbours = 150;
constexpr std::size_t kUsualNeighbours = 8;  // In a heap.
// A body that is smaller than this share of another can be one of very many.
constexpr float kPeerSize = 0.5f;
// In margins: how far a body may stray. Both of a pair may do so at once, and a pair at rest may have used up
// half already. A body that travels further in a step than kFastTravel is looked at in every step.
constexpr float kAllowance = 0.25f, kFastAllowance = 0.5f, kFastTravel = 2;
// In margins a step. A body that tumbles may stray by its leeway too, by which its pairs look further.
constexpr float kTumblingTravel = 0.35f;
// Two that tumble do not bounce, since bounces are taken one at a time, on one core. So a body tumbles only
// if a bounce would keep under 2% of the energy.
constexpr double kMostTumblingRestitution = 0.14;
constexpr float kFloatPrecision = 2e-7f;  // Of a float coordinate.
// A box is too large when it is wider than needed by more than so many margins and so many steps' travel.
constexpr float kSpareMargins = 4, kSpareTravels = 3;

// The furthest that a smaller scale has just drawn its outline in, over any particles that lay there.
float shrinkage_of(const World& world, int index) {
  const Body& body = world.bodies[index];
  const Shape& shape = *world.shapes[index];
  const double share = body.look_changed_at == world.steps ? body.previous_scale / shape.scale - 1 : 0;
  return static_cast<float>(max(share, 0.0) * (shape.radius + length(body.centre - body.origin)));
}

// All that the body may cover until the step ends.
Box needed_box(const World& world, int body, Move travel, Move shift) {
  const Shape& shape = *world.shapes[body];
  const Pose& pose = world.poses[body];
  const Vec centre = pose.centre();
  if (shape.is_wall()) {
    const Vec depth = perp(pose.turn) * kFar;
    const Vec breadth{std::abs(depth.y), std::abs(depth.x)};
    return Box::around(centre, breadth).swept(depth).grown(shape.margin);
  }
  const Box round = Box::around(centre, {shape.radius, shape.radius});
  const Box turned = shape.box.placed(centre, pose.turn)
                         .grown((std::abs(travel.angular) + std::abs(shift.angular)) * shape.radius);
  const Box both{{max(round.low.x, turned.low.x), max(round.low.y, turned.low.y)},
                 {min(round.high.x, turned.high.x), min(round.high.y, turned.high.y)}};
  const float rounding = kFloatPrecision * (std::abs(centre.x) + std::abs(centre.y));
  const float straying = max(kFastAllowance * shape.margin, world.motions[body].allowance);
  const float shrinkage = world.motions[body].dynamic() ? 0 : shrinkage_of(world, body);
  return both.swept(travel.linear).swept(shift.linear).grown(straying + shape.bulge + rounding + shrinkage);
}

// A box is made larger than needed, and kept until it is too small or much too large.
bool still_fits(const World& world, int body, const Box& needed, Vec travel) {
  const Box& box = world.grid.box(body);
  const float most =
      kSpareMargins * world.shapes[body]->margin + kSpareTravels * (std::abs(travel.x) + std::abs(travel.y));
  return box.contains(needed) && needed.grown(most).contains(box);
}

Box with_room(const Shape& shape, const Box& needed, Vec travel) {
  const float ahead = min(1.0f, shape.radius / (length(travel) + kTinyLength));
  return needed.swept(travel * ahead).grown(shape.margin);
}

bool tumbles(const World& world, int body) {
  const Motion& motion = world.motions[body];
  const float least = kTumblingTravel * world.shapes[body]->margin;
  return world.awake.size() > kFewBodies && motion.loose() && !motion.free &&
         world.neighbours[body].size() >= kFewestInHeap &&
         squared_size(motion.plan * static_cast<float>(world.step_time), motion.reach) > least * least &&
         world.bodies[body].settings.restitution < kMostTumblingRestitution;
}

// Plans its path to the end of the step. Returns its box, if it must look for new neighbours in that.
std::optional<Box> plan_path(World& world, int body, Move shift) {
  const Shape& shape = *world.shapes[body];
  Motion& motion = world.motions[body];
  motion.plan = expected_velocity(world, body);
  motion.strayed = {};
  const bool fast =
      length(motion.plan.linear) * static_cast<float>(world.step_time) > kFastTravel * shape.margin;
  motion.tumbles = tumbles(world, body);
  motion.due |= motion.tumbles;  // Or it might never be found to have stopped.
  motion.allowance = motion.tumbles ? kAllowance * shape.margin + shape.leeway
                                    : (fast ? kFastAllowance : kAllowance) * shape.margin;
  const Move travel = motion.plan * world.time_left();
  const Box needed = needed_box(world, body, travel, shift);
  if (still_fits(world, body, needed, travel.linear))
    return motion.relocated ? std::optional(world.grid.box(body)) : std::nullopt;
  motion.relocated = true;
  return with_room(shape, needed, travel.linear);
}

bool are_peers(const World& world, int body, int other) {
  return world.motions[body].dynamic() && world.motions[other].dynamic() &&
         world.shapes[other]->radius > kPeerSize * world.shapes[body]->radius;
}

}  // namespace

bool may_meet(const World& world, int a, int b) {
  const BodySettings &first = world.bodies[a].settings, &second = world.bodies[b].settings;
  if (!first.solid || !second.solid || (first.group != 0 && first.group == second.group)) return false;
  if (first.is(Staging::kUnseen) || second.is(Staging::kUnseen)) return false;
  if ((first.hits & second.layer) == 0 || (second.hits & first.layer) == 0) {
    if (!world.shapes[a]->is_wall() && !world.shapes[b]->is_wall()) return false;
  }
  if (world.motions[a].passed_wall == b || world.motions[b].passed_wall == a) return false;
  if (first.sensor || second.sensor) {
    return first.sensor != second.sensor && (first.kind != Kind::kStatic || second.kind != Kind::kStatic) &&
           !world.shapes[a]->is_wall() && !world.shapes[b]->is_wall();
  }
  if (first.kind != Kind::kDynamic && second.kind != Kind::kDynamic) return false;
  if ((first.drops_through && is_one_way(second)) || (second.drops_through && is_one_way(first)))
    return false;
  // A waiting body is not set off by the ground, by the waiting bodies that it touches, or by a planned
  // motion.
  const auto idle = [](const BodySettings& body) {
    return body.waiting || body.kind == Kind::kStatic || body.is(Staging::kSeen);
  };
  if (idle(first) && idle(second)) return false;
  if (world.joints_of[a].size() > world.joints_of[b].size()) std::swap(a, b);
  return std::ranges::none_of(world.joints_of[a], [&](int joint) {
    const JointSettings& settings = world.joints[joint].settings;
    return !settings.collide && (settings.a == b || settings.b == b);
  });
}

bool may_pair(const World& world, int a, int b) {
  const bool is_soft = world.motions[a].soft || world.motions[b].soft;
  return (!is_soft || world.bodies[a].settings.sensor || world.bodies[b].settings.sensor) &&
         may_meet(world, a, b);
}

void fit_box(World& world, int body) {
  const Box box = with_room(*world.shapes[body], needed_box(world, body, {}, {}), {});
  world.grid.place(body, box, world.motions[body].core > 0);
  world.motions[body].relocated = true;
}

bool are_paired(const World& world, int a, int b) {
  if (world.neighbours[a].size() > kMostNeighbours && world.neighbours[a].size() > world.neighbours[b].size())
    std::swap(a, b);
  return std::ranges::count(world.neighbours[a], b, &Neighbour::body) > 0;
}

void create_pair(World& world, int a, int b) {
  if (min(world.neighbours[a].size(), world.neighbours[b].size()) >= kMostNeighbours) return;
  const auto size = [&](int body) {
    return world.shapes[body]->is_wall() ? kFar : world.motions[body].reach;
  };
  if (size(a) < size(b)) std::swap(a, b);
  if (world.free_pairs.empty()) {
    world.free_pairs.push_back(static_cast<int>(world.pairs.size()));
    world.pairs.emplace_back();
  }
  const int index = world.free_pairs.back();
  world.free_pairs.pop_back();
  Pair& pair = world.pairs[index] = {};
  pair.a = a;
  pair.b = b;
  pair.index_in_a = static_cast<int>(world.neighbours[a].size());
  pair.index_in_b = static_cast<int>(world.neighbours[b].size());
  pair.sensing = world.bodies[a].settings.sensor || world.bodies[b].settings.sensor;
  pair.cored = world.are_crowded(a, b);
  pair.tangled = pair.cored ? 1 : 0;
  pair.placed = world.bodies[a].edited || world.bodies[b].edited;
  for (const int body : {a, b}) world.neighbours[body].reserve(kUsualNeighbours);
  world.neighbours[a].push_back({index, b});
  world.neighbours[b].push_back({index, a});
}

void mark_edited(World& world, int body) {
  for (const Neighbour neighbour : world.neighbours[body]) world.pairs[neighbour.pair].stale = true;
  if (!std::exchange(world.bodies[body].edited, true)) world.edited.push_back(body);
}

// What it does besides storing them, `sole_district` in refresh.cpp must rule out.
void set_points(World& world, int index, std::span<const Point> points) {
  const Pair& pair = world.pairs[index];
  const Motion& a = world.motions[pair.a];
  const Motion& b = world.motions[pair.b];
  // A new contact waits for its mechanism, which hands it on if it does not take it.
  const bool coupled = a.needs_mechanism() || b.needs_mechanism() || world.is_coupled(pair);
  const bool concerns = coupled || a.coupled() || b.coupled();
  world.mechanisms_changed |= concerns && points.empty() != (pair.points == 0);
  const Home home = pair.points > 0 ? ContactStore::home_of(pair) : (coupled ? Home::kCoupled : Home::kSwept);
  world.contacts.assign(world.pairs, index, points, home, world.motions);
}

void drop_pair(World& world, int index) {
  Pair& pair = world.pairs[index];
  if (pair.touching) end_touch(world, pair);
  if (pair.points > 0) set_points(world, index, {});
  for (const auto& [body, place] : {std::pair{pair.a, pair.index_in_a}, std::pair{pair.b, pair.index_in_b}}) {
    auto& list = world.neighbours[body];
    list[place] = list.back();
    Pair& last = world.pairs[list.back().pair];
    (last.a == body ? last.index_in_a : last.index_in_b) = place;
    list.pop_back();
  }
  pair.a = pair.b = -1;
  world.free_pairs.push_back(index);
}

void PairFinder::gather(World& world, std::span<const int> bodies, const Shifts& shifts,
                        std::vector<int>& pairs) {
  boxes_.resize(bodies.size());
  parallel_for(world.threads, static_cast<int>(bodies.size()), kPlansPerBlock, [&](int begin, int end) {
    for (int i = begin; i < end; ++i) boxes_[i] = plan_path(world, bodies[i], shifts.of(bodies[i]));
  });
  relocated_.clear();
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    prefetch(world.neighbours[bodies[i]].data());
    if (!boxes_[i]) continue;
    world.grid.place(bodies[i], *boxes_[i], world.motions[bodies[i]].core > 0);
    relocated_.push_back(bodies[i]);
  }
  pair_with_new_neighbours(world);
  std::size_t count = 0;
  listed_.resize(world.bodies.size());
  for (const int body : bodies) {
    listed_[body] = 1;
    const std::vector<Neighbour>& neighbours = world.neighbours[body];
    if (pairs.size() < count + neighbours.size()) pairs.resize(2 * (count + neighbours.size()));
    for (const auto [pair, other] : neighbours) {  // A branch here could not be predicted.
      pairs[count] = pair;
      count += listed_[other] == 0 ? 1 : 0;
    }
  }
  pairs.resize(count);
  for (const int body : bodies) listed_[body] = 0;
}

void PairFinder::pair_with_new_neighbours(World& world) {
  const int count = static_cast<int>(relocated_.size());
  const int blocks = (count + kBodiesPerBlock - 1) / kBodiesPerBlock;
  if (std::ssize(blocks_) < blocks) blocks_.resize(blocks);
  parallel_for(world.threads, count, kBodiesPerBlock, [&](int begin, int end) {
    auto& neighbours = blocks_[begin / kBodiesPerBlock].neighbours;
    neighbours.clear();
    for (const int body : std::span(relocated_).subspan(begin, end - begin)) {
      prefetch(world.neighbours[body].data());
      const std::size_t earlier = neighbours.size();
      world.grid.query(
          world.grid.box(body),
          [&](int other) {
            if (other == body || (other < body && world.motions[other].relocated)) return;
            if (neighbours.size() - earlier >= kMostNeighbours && are_peers(world, body, other)) return;
            if (!are_paired(world, body, other) && may_pair(world, body, other))
              neighbours.push_back({body, other});
          },
          world.motions[body].core == 0);
    }
  });
  for (const Block& block : std::span(blocks_).first(blocks)) {
    for (const auto [body, other] : block.neighbours) create_pair(world, body, other);
  }
  for (const int body : relocated_) world.motions[body].relocated = false;
}

}  // namespace jounce::physics
