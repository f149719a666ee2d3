// Every change that can be made to an engine between steps, as data, so that a page can replay it. An edit of
// something that is no longer there does nothing, and an empty optional leaves that value as it is.
#pragma once

#include "engine/deeds.hpp"

namespace jounce::engine {
namespace edits {

struct Remove {
  Id id;
};
struct Perform {
  std::vector<Deed> deeds;
  Occasion occasion;
};

// The scene as a whole.
struct Resize {
  Vec64 size;
};
struct Paint {
  Color background;
  int backdrop;
};
struct SetGravity {
  Vec64 gravity;
};
struct SetFields {
  std::vector<physics::Field> fields;
};
struct Enclose {
  bool stands, top;
  double friction;
  std::array<double, 4> inset;  // Left, top, right and bottom.
};

// Bodies.
struct AddBody {
  Id body;
  std::shared_ptr<const physics::Shape> shape;
  physics::BodySettings settings;
  Vec64 position;
  double angle, z_order;
};
struct Dress {
  Id body;
  std::optional<int> look;
  std::optional<double> z_order;
};
struct Reshape {
  Id body;
  std::shared_ptr<const physics::Shape> shape;
};
// Only the settings that differ are set.
struct Configure {
  Id body;
  physics::BodySettings before, after;
};
struct Place {
  Id body;
  std::optional<Vec64> position;
  std::optional<double> angle;
};
struct SetVelocity {
  Id body;
  std::optional<Vec64> velocity;
  std::optional<double> spin;
};
struct Impulse {
  Id body;
  Vec64 impulse;
  std::optional<Vec64> point;
};
struct Force {
  Id body;
  Vec64 force;
  std::optional<Vec64> point;
  double torque;
};
// Only its picture feels it, as if it had met a wall at this velocity.
struct Strike {
  Id body;
  Vec64 velocity;
};
// Ends a planned motion. Unless it was given another kind meanwhile, it stops and gets this one: at once, or
// when a tween that has taken it over ends.
struct Release {
  Id body;
  physics::Kind kind;
  bool waits;
};
struct Scatter {
  Id body;
  std::vector<Id> fragments;
  std::optional<Vec64> impact;
  double speed;
  std::uint64_t key;
};

// Joints and lines. The slots in a joint's settings are not used.
struct AddJoint {
  Id joint, a, b;
  physics::JointSettings settings;
};
struct ConfigureJoint {
  Id joint;
  physics::JointSettings settings;
};
struct Draw {
  Stroke stroke;
};
struct Erase {
  Id stroke;
};

// Labels, trails and arrows.
struct AddLabel {
  Id label, body;
  bool is_on_screen;
};
struct Write {
  Id label;
  std::vector<Glyph> glyphs;
};
struct Restyle {
  Id label;
  std::optional<Vec64> position;
  std::optional<double> scale;
  std::optional<Color> color;
};
struct PutMark {
  Mark mark;
};

// Tweens.
struct Animate {
  Id body, tween;
  Leg leg;
};
struct Then {
  Id body, tween;
  Leg leg;
};
struct Repeat {
  Id body, tween;
  double times;
  bool alternates;
};
struct Hold {
  Id body, tween;
};
struct Follow {
  Id body, tween, target;
  std::optional<Vec64> point;
  Vec64 offset;
  Oscillator oscillator;
};
struct Lure {
  Id body, tween;
  std::optional<Vec64> point;  // None lets it coast.
};
struct Stop {
  Id body, tween;
};

// Particles.
struct AddEmitter {
  Id emitter;
  Source source;
};
struct Steer {
  Id emitter;
  std::optional<Vec64> position;
  std::optional<double> direction, spread, rate;
};
struct LimitParticles {
  int limit;
};
struct ClearParticles {};

// The camera.
struct Pan {
  Vec64 position;
  double seconds;
  Easing easing;
};
struct Zoom {
  double zoom, seconds;
  Easing easing;
};
struct Pursue {
  Id body;
  Vec64 offset;
  double lag;
};

using Any = std::variant<Remove, Perform, Resize, Paint, SetGravity, SetFields, Enclose, AddBody, Dress,
                         Reshape, Configure, Place, SetVelocity, Impulse, Force, Strike, Release, Scatter,
                         AddJoint, ConfigureJoint, Draw, Erase, Animate, Then, Repeat, Hold, Follow, Lure,
                         Stop, AddEmitter, Steer, LimitParticles, ClearParticles, Pan, Zoom, Pursue, AddLabel,
                         Write, Restyle, PutMark, Extra<liquid_edits::Any>>;

}  // namespace edits

struct Edit {
  edits::Any what;

  // Whether it adds nothing that stays, so that it can be made again and again.
  bool can_recur() const;
};

void apply(Engine& engine, const Edit& edit);

}  // namespace jounce::engine
