// The state of a simulation, as plain arrays. A copy is a snapshot.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "base/workspace.hpp"
#include "physics/contact_store.hpp"
#include "physics/fields.hpp"
#include "physics/grid.hpp"
#include "physics/joints.hpp"
#include "physics/shape.hpp"

namespace jounce::physics {

enum class EventType : std::uint8_t { kCollision, kSeparation, kEnter, kLeave, kBreak };

struct Event {
  EventType type;
  std::int64_t a, b;  // The ids of two bodies, of which a sensor is the first, or of a joint.
  Vec point, normal;
  float speed;
  float impulse = 0;
};

struct Neighbour {
  int pair, body;
};

// Where a body touches another. Points with one normal, as under a block, are one, at their centre of
// pressure.
struct Bearing {
  int other;
  Vec64 point;
  Vec64 normal;  // Out of the other.
  Vec64 force;   // On the body.
};

class Stepper;
struct World;

// A user's, which adds an acceleration for each body. See laws.hpp.
using Law = std::function<void(const World&, std::span<Vec64>)>;

// With no more awake, pinches and dead blows get special care. In a large pile they happen all the time.
constexpr std::size_t kFewBodies = 64;
constexpr std::size_t kFewestInHeap = 3;  // Neighbours.
constexpr double kSubstepRate = 480;      // Slower, and tall piles sag and sway.
constexpr int kFewestSubsteps = 4;

struct World {
  World() : World(1, true, 1) {}  // To be read from an archive.
  World(double step_rate, bool sleep, int threads);

  double step_time;
  bool may_sleep;
  int threads;
  Vec64 gravity{};
  std::vector<Field> fields;
  bool reports_touches = false;
  std::int64_t steps = 0;

  // A row for each body. Body 0 is the scene itself, to which joints can be pinned. A body has the same seat
  // in all that are Seated.
  std::vector<Body> bodies;
  std::vector<std::shared_ptr<const Shape>> shapes;
  Seated<Pose> poses;
  Seated<Velocity> velocities;
  std::vector<Move> supports;  // The change of velocity that a mechanism made in the last substep.
  // By how much Body shows velocities ahead. See leads.hpp.
  std::vector<Move> leads;
  Seated<LastMove> moves;
  Seated<Motion> motions;
  std::vector<std::vector<Neighbour>> neighbours;
  std::vector<std::vector<int>> joints_of;
  std::vector<std::vector<Bearing>> soft_bearings;  // On soft bodies, and from them. It may end early.
  std::vector<int> awake;                           // District by district, and then those of the commons.
  std::vector<int> district_ends;                   // Within that, without the commons.
  std::vector<int> edited, sensors, crowd, free_bodies;
  // What the districts held, and the contacts between them, when they were drawn.
  struct Drawing {
    int bodies = 0, crossings = 0;
  } last_drawing;

  Grid grid;
  std::vector<Pair> pairs;
  std::vector<Joint> joints;
  std::vector<int> free_pairs, free_joints;
  ContactStore contacts;
  std::vector<Event> events;

  int substeps = 0;
  float substep_time = 0;
  // Within the step. It changes in every substep, so it shares no cache line with what other cores read.
  alignas(64) float now = 0;
  bool any_closing = false;         // The contact solver has flagged an impact.
  bool mechanisms_changed = false;  // Their bodies, joints or pairs must be listed again.

  Workspace<Stepper> stepper;
  Workspace<Law> law;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(step_time, may_sleep, threads, gravity, fields, reports_touches, steps, bodies, shapes, supports,
            leads, neighbours, joints_of, soft_bearings, awake, district_ends, last_drawing, edited, sensors,
            crowd, free_bodies, grid, pairs, joints, free_pairs, free_joints, contacts, events, substeps,
            substep_time, any_closing);
    poses.serialize(archive, bodies.size());
    velocities.serialize(archive, bodies.size());
    moves.serialize(archive, bodies.size());
    motions.serialize(archive, bodies.size());
    if (!Archive::kIsWriting && !archive.is_damaged) contacts.follow_seats(pairs, motions);
  }

  std::span<const Bearing> soft_bearings_of(int body) const {
    return body < std::ssize(soft_bearings) ? std::span(soft_bearings[body]) : std::span<const Bearing>();
  }
  double radians(int body) const { return bodies[body].degrees * kRadian + motions[body].turned; }
  int ordinary_substeps() const {
    constexpr double kRounding = 1e-6;
    return max(kFewestSubsteps, static_cast<int>(std::ceil(kSubstepRate * step_time - kRounding)));
  }
  bool are_crowded(int a, int b) const { return motions[a].core > 0 && motions[b].core > 0; }
  bool is_violent() const { return substeps > ordinary_substeps(); }
  bool has_joints() const { return joints.size() > free_joints.size(); }
  // Whether a mechanism solves the pair's contacts: it has one body, and the other is its own or fixed.
  bool is_coupled(const Pair& pair) const {
    const Motion& a = motions[pair.a];
    const Motion& b = motions[pair.b];
    return (a.coupled() || b.coupled()) && (a.mechanism == b.mechanism || !a.dynamic() || !b.dynamic());
  }
  // Calls visit(joint, the body at its other end).
  template <class Visit>
  void for_each_rigid_joint(int body, const Visit& visit) const {
    for (const int joint : joints_of[body]) {
      const JointSettings& settings = joints[joint].settings;
      if (settings.is_rigid()) visit(joint, settings.other(body));
    }
  }
  float time_left() const { return static_cast<float>(step_time) - now; }
};

inline Duo<float> duo_of(const World& world, const Pair& pair, Move a, Move b) {
  const Pose& first = world.poses[pair.a];
  const Pose& second = world.poses[pair.b];
  return {first.inverse_mass, first.inverse_inertia, second.inverse_mass, second.inverse_inertia, a, b};
}

// A pair once its bodies have moved from their poses, and how far they will travel from there.
inline Placement<float> placement_of(const World& world, const Pair& pair, Move moved_a, Move moved_b,
                                     Move travel_a, Move travel_b) {
  const Pose& a = world.poses[pair.a];
  const Pose& b = world.poses[pair.b];
  return {a.to(b) + (moved_b.linear - moved_a.linear), rotate(a.turn, turn_of(moved_a.angular)),
          rotate(b.turn, turn_of(moved_b.angular)), travel_a, travel_b};
}

}  // namespace jounce::physics
