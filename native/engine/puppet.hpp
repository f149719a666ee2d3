// A body in the hands of its tweens.
#pragma once

#include "engine/cast.hpp"
#include "engine/timeline.hpp"

namespace jounce::engine {

// Playing a plan, or waiting for the time `begins`.
struct Play {
  Plan plan;
  double begins = 0;
  bool holds = false;
  Channels taken = 0;  // All that it has ever taken. `start` is known for these.
  Pose start{};
  std::optional<Pose> rates{};
  std::optional<Track> track{};  // None until the first step, and again when the plan grows.
  double unwound = 0;            // The whole turns, in degrees, that repeats have not taken back.

  double ends() const { return track ? begins + track->duration : physics::kUnlimited; }
};

// Springing towards a body or a point. With neither, it coasts to a halt.
struct Chase {
  Id target = 0;
  std::optional<Vec64> point;
  Vec64 offset{};
  Oscillator oscillator{};
  Vec64 velocity{};  // Of the body's origin at the end of the last step, rather than the mean over that step.
};

// Keeping a body where a plan left it.
struct Hold {};

struct Tween {
  Id id = 0;  // 0 once it has ended.
  std::variant<Play, Chase, Hold> motion;
  Channels channels = 0;  // Those that it has taken, and that no later tween has.
};

// Gives each property of a body to one tween at a time, and moves the body by its velocity.
struct Puppet {
  Id id = 0;  // The body's.
  int slot = 0;
  std::optional<physics::Kind> kind{};  // What it was, while tweens move it.
  std::vector<Tween> tweens{};

  Tween* find(Id tween);
  void follow(Cast& cast, Id tween, Chase chase);
  // A dynamic body that nothing else moves goes back to physics at its speed.
  void finish(Cast& cast, Tween& tween, bool holds = false);
  void before_step(Cast& cast);
  void after_step(Cast& cast);
  bool is_at_rest(const Cast& cast) const;

 private:
  // Lets a tween take its channels from the others, and the body from physics.
  void begin(Cast& cast, Tween& tween, Channels channels);
  void begin_due(Cast& cast, double end);
  void take(Cast& cast, Channels channels, const Tween* taker);
  // Setting a body's kind takes it away from the tweens that move it.
  void notice_new_kind(Cast& cast, const Tween* spared = nullptr);
  bool is_let_go_by(double time) const;
};

}  // namespace jounce::engine
