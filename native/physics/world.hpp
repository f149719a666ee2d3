// The state of a simulation, as plain arrays, and what can be done to it. A copy is a snapshot.
#pragma once

#include <memory>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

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
};

// What a range of pairs needs done once the threads that examined it have finished.
struct Findings {
  enum class Action : std::uint8_t { kCreate, kDrop, kReplace };
  struct Item {
    Action action;
    int pair, other, first_point, points;  // For kCreate, `pair` and `other` are bodies.
  };
  alignas(64) std::vector<Item> items;
  std::vector<Point> points;
};

// Working memory, which a copy of the world does not need.
struct Scratch {
  Scratch() = default;
  Scratch(const Scratch&) {}
  Scratch& operator=(const Scratch&) {
    joints_are_linked = false;
    return *this;
  }

  std::vector<int> bodies, relocated, pairs;
  std::vector<int> short_lived;  // Pairs whose contacts do not hold until the end of the step.
  std::vector<int> struck;       // Bodies that have bounced in this substep.
  std::vector<Findings> findings;
  std::vector<Slot> batches;
  JointSystem system;
  bool joints_are_linked = false;

  // A bounce within a substep is a change of velocity for all of it, and a shift for the part before.
  struct Bounce {
    Move shift;
    float time;
    int count;
  };
  std::vector<Bounce> bounces;
};

struct World {
  World(double step_rate, bool sleep, int threads);

  double step_time;
  bool may_sleep;
  int threads;
  Vec64 gravity{};
  std::vector<Field> fields;
  bool reports_touches = false;
  std::int64_t steps = 0;

  // A row for each body. Body 0 is the scene itself, to which joints can be pinned.
  std::vector<Body> bodies;
  std::vector<std::shared_ptr<const Shape>> shapes;
  std::vector<Pose> poses;
  std::vector<Velocity> velocities;
  std::vector<LastMove> moves;
  std::vector<Motion> motions;
  std::vector<std::vector<int>> pairs_of, joints_of;
  std::vector<int> awake, edited, sensors, free_bodies;

  Grid grid;
  std::vector<Pair> pairs;
  std::vector<Joint> joints;
  std::vector<int> free_pairs, free_joints;
  ContactStore contacts;
  std::vector<Event> events;

  int substeps = 0;
  float substep_time = 0;
  float now = 0;  // Within the step.
  bool any_closing = false;
  std::uint32_t stamp = 0;

  Scratch scratch;

  double radians(int body) const { return bodies[body].degrees * kRadian + motions[body].turned; }
  float time_left() const { return static_cast<float>(step_time) - now; }
};

// bodies.cpp
int add_body(World& world, std::int64_t id, std::shared_ptr<const Shape> shape, const BodySettings& settings);
void remove_body(World& world, int body);
void configure_body(World& world, int body, const BodySettings& settings);
void place_body(World& world, int body, Vec64 origin, double degrees);
void set_velocity(World& world, int body, Vec64 velocity, double spin);
void load_pose(World& world, int body);  // From the doubles of Body into the solver's floats.
int add_joint(World& world, std::int64_t id, const JointSettings& settings);
void configure_joint(World& world, int joint, const JointSettings& settings);
void remove_joint(World& world, int joint);

// pairs.cpp
bool may_meet(const World& world, int a, int b);
void fit_box(World& world, int body);
void drop_pair(World& world, int pair);
void set_parked(World& world, int pair, bool parked);
// Finds the new neighbours of `scratch.bodies`, and lists all their pairs in `scratch.pairs`.
void gather_pairs(World& world);

// refresh.cpp: finds the contacts of those of `scratch.pairs` whose old ones no longer hold.
void refresh_pairs(World& world, bool step_begins);
Move expected_velocity(const World& world, int body);

// impacts.cpp: bounces what closes within the substep, in order of time. Returns whether anything did.
bool resolve_impacts(World& world);
void allow_for_bounces(World& world);
float least_rebound(const World& world);
float impact_slack(const World& world);

// touches.cpp
void begin_touch(World& world, Pair& pair, Vec point, Vec normal, float speed);
void end_touch(World& world, Pair& pair);
void update_touches(World& world);
void report_touches(World& world, bool wanted);

// sleep.cpp
void wake(World& world, int body);
void wake_neighbours(World& world, int body);
void wake_all(World& world);
void leave_awake(World& world, int body);
void put_islands_to_sleep(World& world);
bool at_rest(const World& world);

// motion.cpp
void load_forces(World& world, int body);
void accelerate(World& world);
void list_strays(World& world);  // Into `scratch.bodies`.
void advance_poses(World& world);
void finish_bodies(World& world);

// step.cpp
void step(World& world);

// archive.cpp: for pickles, which only the same build on the same platform reads.
std::vector<char> save(World& world);
World load(std::span<const char> bytes);

}  // namespace jounce::physics
