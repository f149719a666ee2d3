#include "liquid/sweep.hpp"

#include "physics/queries.hpp"

namespace jounce::liquid {
namespace {

using physics::Piece;

constexpr int kMostTurns = 6;
// As shares of the standoff: how far within it a drop may stay, and how much pieces grow so that they
// overlap.
constexpr float kSlack = 0.05f, kSkin = 0.004f;
// It lets beads cling to gentle slopes. Deeper liquid is held by its pressure, and hardly meets it.
constexpr float kFriction = 0.12f;
// In standoffs: how near to a solid a crushed drop is pressed, and from how far.
constexpr float kFlat = 0.02f, kFarthestPress = 16;
constexpr float kDiggingSpeed = 15;     // In cells a second.
constexpr float kHarmlessBend = 0.25f;  // In standoffs. An outline that moves less in a step passes no drop.

// Where a path meets a solid, in the solid's axes.
struct Meeting {
  float when = 2;  // As a share of the path. It is 1 if the path only ends too near.
  Vec normal{};
  float height = 0;  // Of the path's end, along the normal.
  bool is_buried = false;

  bool crosses() const { return when < 1; }
  bool is_before(const Meeting& other) const {
    return when != other.when ? when < other.when : height < other.height;
  }
};

Meeting cross_circle(const Piece& piece, Vec from, Vec to) {
  const Vec start = from - piece.vertex(0), way = to - from;
  const float outside = dot(start, start) - piece.radius * piece.radius, toward = -dot(start, way);
  if (outside < 0) return {.is_buried = true};
  const float discriminant = toward * toward - dot(way, way) * outside;
  if (toward <= 0 || discriminant < 0) return {};
  const float when = outside / (toward + std::sqrt(discriminant));
  const Vec normal = direction(start + way * when);
  return {when, normal, dot(normal, start + way) - piece.radius};
}

Meeting cross_polygon(const Piece& piece, Vec from, Vec to, float skin) {
  Meeting entry{.when = -1};
  float exit = 1;
  for (int i = 0; i < piece.count; ++i) {
    const float start = dot(piece.normal(i), from - piece.vertex(i)) - skin;
    const float end = dot(piece.normal(i), to - piece.vertex(i)) - skin;
    if (start >= 0 && end >= 0) return {};
    if (start < 0 && end < 0) continue;
    const float when = start / (start - end);
    if (start < 0) {
      exit = min(exit, when);
    } else if (when > entry.when) {
      entry = {when, piece.normal(i), end};
    }
  }
  if (entry.when < 0) return {.is_buried = true};
  return entry.when <= exit ? entry : Meeting{};
}

class Journey {
 public:
  Journey(const physics::World& world, const Solids& solids, float cell_size, float time)
      : world_(world),
        solids_(solids),
        standoff_(kStandoff * cell_size),
        dig_(kDiggingSpeed * cell_size * time),
        resting_(length(narrow(world.gravity)) * time) {}

  // `near` holds the solids that may touch `region`.
  void take(Drop& drop, Vec goal, float mass, std::span<const int> near, const Box& region,
            std::vector<Splash>& splashes) const {
    const Vec start = drop.position;
    Vec safest = goal;
    bool is_safe = false, is_digging = false;
    int last = kNone;
    // Squares of speeds. A wedge turns a drop many times, but may give it no more than one blow could.
    const float own = dot(drop.velocity, drop.velocity);
    float given = 0;
    for (int turn = 0; turn < kMostTurns; ++turn) {
      if (!region.contains(Box{goal, goal}.grown(standoff_))) near = solids_.blocking;
      const auto [meeting, body, buried_in] = first_meeting(near, start, goal);
      if (buried_in != kNone && !std::exchange(is_digging, true)) {
        goal = dig(buried_in, start);
        go_along(drop, buried_in);
        continue;
      }
      if (!meeting.crosses()) safest = goal, is_safe = true;
      // One that is buried keeps no distance from other solids, which would push it further in.
      if (body == kNone || (is_digging && !meeting.crosses())) break;
      const Solid& solid = solids_[last = body];
      const Vec normal = rotate(solid.next.turn, meeting.normal);
      const float lift = standoff_ * (is_digging ? kFlat : 1) - meeting.height;
      const Vec along = perp(normal), slide = goal - solid.next.to_scene(solid.place.to_local(start));
      goal += normal * lift - along * physics::bounded(dot(along, slide), kFriction * lift);
      const Vec arm = goal - solid.next.centre, closing = solid.velocity.at(arm) - drop.velocity;
      const float approach = dot(normal, closing);
      if (approach <= 0) continue;
      const Vec kick =
          normal * approach + along * physics::bounded(dot(along, closing), kFriction * approach);
      given = max(given, dot(solid.velocity.at(arm), solid.velocity.at(arm)));
      drop.velocity += kick;
      drop.velocity = limited(drop.velocity, own + given);
      if (solid.inverse_mass > 0 && approach > resting_)
        splashes.push_back({&drop, body, arm, kick * (mass * (resting_ / approach - 1)), mass, own, given});
    }
    drop.position = is_safe ? safest : carry(drop, last);
  }

  // Takes a drop along if a solid's outline has passed over it, in a change that would have `carried` it
  // there.
  void follow(Drop& drop, int body, Vec carried) const {
    const Solid& solid = solids_[body];
    const Meeting meeting =
        meet(*solid.shape, solid.place.to_local(carried), solid.place.to_local(drop.position));
    if (!meeting.crosses()) return;
    const Vec back = (drop.position - carried) * meeting.when;
    const Vec goal = carried + back * (1 - min(standoff_ / (length(back) + physics::kTinyLength), 1.0f));
    const auto bars = [&](int other) {
      return other != body && first_meeting({&other, 1}, drop.position, goal).meeting.crosses();
    };
    if (std::ranges::none_of(solids_.blocking, bars)) drop.position = goal;
  }

 private:
  struct First {
    Meeting meeting;
    int body = kNone, buried_in = kNone;
  };

  // A solid that a drop starts in does not stop it.
  First first_meeting(std::span<const int> near, Vec start, Vec goal) const {
    First first;
    const Box path = Box{start, start}.joined({goal, goal}).grown(standoff_);
    for (const int body : near) {
      const Solid& solid = solids_[body];
      if (!solid.may_touch(path)) continue;
      const Meeting meeting = meet(*solid.shape, solid.place.to_local(start), solid.next.to_local(goal));
      if (meeting.is_buried) {
        first.buried_in = body;
      } else if (meeting.when <= 1 && meeting.is_before(first.meeting)) {
        first.meeting = meeting, first.body = body;
      }
    }
    return first;
  }

  Meeting meet(const physics::Shape& shape, Vec from, Vec to) const {
    const float nearest_allowed = standoff_ * (1 - kSlack);
    if (shape.is_wall()) {
      if (from.y > 0) return {.is_buried = true};
      if (to.y > 0) return {from.y / (from.y - to.y), {0, -1}, -to.y};
      return -to.y < nearest_allowed ? Meeting{1, {0, -1}, -to.y} : Meeting{};
    }
    Meeting first;
    bool is_buried = false;
    const Box end = Box{to, to}.grown(standoff_);
    shape.pieces_in(end.joined(Box{from, from}.grown(kSkin * standoff_)), [&](const Piece& piece) {
      Meeting meeting = piece.count == 1 ? cross_circle(piece, from, to)
                                         : cross_polygon(piece, from, to, kSkin * standoff_);
      is_buried |= meeting.is_buried;
      if (!meeting.crosses()) {
        if (is_buried || first.crosses() || !piece.box.overlaps(end)) return;
        const physics::Nearest found = nearest(piece, to);
        if (found.distance >= nearest_allowed) return;
        meeting = {1, found.normal, found.distance};
      }
      if (meeting.is_before(first)) first = meeting;
    });
    first.is_buried = is_buried;
    return first;
  }

  // A free body does not feel it, so may only slow the drop.
  void go_along(Drop& drop, int body) const {
    const Vec velocity = solids_[body].velocity_at(drop.position);
    drop.velocity =
        solids_[body].inverse_mass > 0 ? limited(velocity, dot(drop.velocity, drop.velocity)) : velocity;
  }

  // For a point that keeps its place in a solid's axes: where it will be, and how the nearest outline lies.
  struct Ride {
    Vec point, outward;
    float height;
    Vec beyond;  // A little outside that outline, where the world has the body.
  };
  Ride ride(int body, Vec start) const {
    const Solid& solid = solids_[body];
    const Vec local = solid.place.to_local(start);
    const Place real = place_of(world_, body);
    const auto [nearest, height] = nearest_on(world_, body, real.to_scene(local), kFarthestPress * standoff_);
    return {solid.next.to_scene(local), rotate(solid.next.turn, unrotate(real.turn, nearest.normal)), height,
            nearest.point + nearest.normal * standoff_};
  }

  // A step towards the nearest way out. If another solid closes that, then along the seam between them.
  Vec dig(int body, Vec start) const {
    const auto [point, outward, height, beyond] = ride(body, start);
    if (solids_[body].shape->is_wall()) return point + outward * (standoff_ - height);
    const auto obstacle = way_out(world_, beyond, physics::kAllLayers);
    if (!obstacle || obstacle->body == body) return point + outward * min(standoff_ - height, dig_);
    const Vec along = perp(outward);
    return point + along * (dot(along, point - solids_[body].next.centre) < 0 ? -dig_ : dig_);
  }

  // For a drop that has found no way: it stays in its place in some solid's axes. If it is crushed, it is
  // pressed flat against the thinnest, and so only just buried in the other, rather than put through a wall.
  Vec carry(Drop& drop, int last) const {
    const Vec start = drop.position;
    const auto carried = [&](int body) {
      return solids_[body].next.to_scene(solids_[body].place.to_local(start));
    };
    const auto yielding = [&](int body) {
      return solids_[body].is_still ? 0 : solids_[body].shape->thickness;
    };
    int carrier = max(last, 0);
    std::vector<int> rivals = solids_.blocking;
    while (true) {
      const First other = first_meeting(rivals, start, carried(carrier));
      if (!other.meeting.crosses()) break;
      std::erase(rivals, other.body);
      if (yielding(other.body) < yielding(carrier) ||
          !first_meeting(solids_.blocking, start, carried(other.body)).meeting.crosses())
        carrier = other.body;
    }
    go_along(drop, carrier);
    if (carrier == 0 || !first_meeting(solids_.blocking, start, carried(carrier)).meeting.crosses())
      return carried(carrier);
    const Ride pressed = ride(carrier, start);
    const float gap = pressed.height - kFlat * standoff_;
    return pressed.point - pressed.outward * (gap > 0 && gap < kFarthestPress * standoff_ ? gap : 0);
  }

  const physics::World& world_;
  const Solids& solids_;
  float standoff_, dig_;
  // The approach of a drop that only lies on a body, which that does not feel: a film, which cannot be
  // thinner than a drop, would sink a low raft.
  float resting_;
};

bool has_piece_in(const physics::Shape& shape, const Box& box) {
  bool found = false;
  shape.pieces_in(box, [&](const Piece&) { found = true; });
  return found;
}

// Whether any of the drops' paths comes near to a piece of the solid.
bool is_near(const Solid& solid, std::span<const Drop> drops, std::span<const Vec> goals, float standoff) {
  if (solid.shape->is_wall()) return true;
  Box box{solid.next.to_local(goals[0]), solid.next.to_local(goals[0])};
  for (std::size_t i = 0; i < drops.size(); ++i) {
    const Vec from = solid.place.to_local(drops[i].position), to = solid.next.to_local(goals[i]);
    box = box.joined({from, from}).joined({to, to});
  }
  return has_piece_in(*solid.shape, box.grown(standoff));
}

// Where a point is in a soft body's axes, if it has gone with the nearest side of the rim.
Vec bent(const Solid& solid, Vec point) {
  float least = physics::kFar;
  Vec found{};
  for (std::size_t i = 0; i < solid.rim.size(); ++i) {
    const Vec way = solid.rim[i].end - solid.rim[i].start, arm = point - solid.rim[i].start;
    const float share = std::clamp(dot(arm, way) / (dot(way, way) + physics::kTinyLength), 0.0f, 1.0f);
    const Vec offset = arm - way * share;
    if (dot(offset, offset) >= least) continue;
    least = dot(offset, offset);
    const physics::Arc& now = solid.shape->arcs[i];
    found = now.start + (now.end - now.start) * share +
            rotate(direction(now.end - now.start), unrotate(direction(way), offset));
  }
  return found;
}

}  // namespace

void follow_bent_solids(const physics::World& world, std::span<Drop> drops, const Solids& solids,
                        float cell_size) {
  const Journey journey(world, solids, cell_size, 0);
  for (const int index : solids.blocking) {
    const Solid& solid = solids[index];
    if (solid.rim.size() != solid.shape->arcs.size()) continue;
    float farthest = 0;
    for (std::size_t i = 0; i < solid.rim.size(); ++i)
      farthest = max(farthest, length(solid.shape->arcs[i].start - solid.rim[i].start));
    if (farthest < kHarmlessBend * kStandoff * cell_size) continue;
    for (Drop& drop : drops) {
      const Vec local = solid.place.to_local(drop.position);
      const Box reach = Box{local, local}.grown(farthest);
      if (reach.overlaps(solid.shape->box) && has_piece_in(*solid.shape, reach))
        journey.follow(drop, index, solid.place.to_scene(bent(solid, local)));
    }
  }
}

void follow_scaled_solids(const physics::World& world, std::span<Drop> drops, std::uint32_t first_new,
                          const Solids& solids, float cell_size) {
  const Journey journey(world, solids, cell_size, 0);
  for (const int index : solids.blocking) {
    const physics::Body& body = world.bodies[index];
    if (body.look_changed_at != world.steps || body.previous_scale == body.settings.scale ||
        body.previous_scale <= 0)
      continue;
    const auto factor = static_cast<float>(body.settings.scale / body.previous_scale);
    const Vec origin = narrow(body.origin);
    for (Drop& drop : drops) {
      if (drop.serial < first_new && solids[index].may_touch(Box{drop.position, drop.position}.swept(
                                         (drop.position - origin) * (factor - 1))))
        journey.follow(drop, index, origin + (drop.position - origin) * factor);
    }
  }
}

void Sweep::run(const physics::World& world, std::span<Drop> drops, std::span<const Vec> goals,
                std::span<const Substance> substances, Solids& solids, float cell_size, float time) {
  const int count = static_cast<int>(goals.size());
  const float standoff = kStandoff * cell_size;
  const Journey journey(world, solids, cell_size, time);
  splashes_.resize(Solids::blocks(count));
  for (auto& block : splashes_) block.clear();
  // Wider than a path, so that most drops that are turned aside stay within it.
  const auto box_of = [&](int i) {
    return Box{drops[i].position, drops[i].position}.joined({goals[i], goals[i]}).grown(3 * standoff);
  };
  solids.for_each_run(
      world.threads, count, box_of, [&](int first, int end, std::span<const int> near, Box region) {
        const bool is_clear = std::ranges::none_of(near, [&](int body) {
          return is_near(solids[body], drops.subspan(first, end - first), goals.subspan(first, end - first),
                         standoff);
        });
        for (int i = first; i < end; ++i) {
          const Substance& substance = substances[drops[i].substance];
          if (is_clear) {
            drops[i].position = goals[i];
          } else {
            journey.take(drops[i], goals[i], substance.density * substance.drop_size * substance.drop_size,
                         near, region, splashes_[first / Solids::kBlock]);
          }
        }
      });

  // A light body takes only as much as would bring it to the speed of the drops that it meets, and can give
  // them little.
  burdens_.assign(solids.all.size(), 1);
  for (const auto& block : splashes_) {
    for (const Splash& splash : block)
      burdens_[splash.body] += splash.mass * solids[splash.body].mobility(splash.arm);
  }
  for (const auto& block : splashes_) {
    for (const Splash& splash : block) {
      const float share = 1 / burdens_[splash.body];
      solids[splash.body].received += wrench(splash.arm, splash.impulse) * share;
      splash.drop->velocity = limited(splash.drop->velocity, splash.own + splash.given * share * share);
    }
  }
}

}  // namespace jounce::liquid
