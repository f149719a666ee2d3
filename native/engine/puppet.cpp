#include "engine/puppet.hpp"

#include "physics/bodies.hpp"
#include "physics/shoving.hpp"

namespace jounce::engine {
namespace {

using physics::Kind;
using physics::World;

constexpr Channels kPlace = only(kX) | only(kY);
constexpr Channels kMoving = kPlace | only(kAngle);  // Those that take a body away from physics.
constexpr double kArrived = 1e-2;    // In px and px/s: a follower this near and this slow has stopped.
constexpr double kRounding = 1e-6;   // A shorter jump is none.
constexpr double kMostScale = 1000;  // As for a scale that is set. An easing may overshoot it.
constexpr double kMostSpin = 1e9;    // In degrees a second. It keeps the turn of a step finite.

template <class T>
void configure(World& world, int slot, T physics::BodySettings::* setting, T value) {
  physics::BodySettings settings = world.bodies[slot].settings;
  if (std::exchange(settings.*setting, value) != value) configure_body(world, slot, settings);
}

void end(Cast& cast, Tween& tween) {
  cast.gone.push_back(tween.id);
  tween = {0, Hold{}};
}

bool is_lost(const Cast& cast, const Chase& chase) { return chase.target != 0 && !cast.body(chase.target); }

// From the target to the body.
Vec64 gap_of(const Cast& cast, const Chase& chase, const Body& body) {
  if (chase.target == 0 && !chase.point) return {};
  return body.origin - (chase.target != 0 ? cast.body(chase.target)->origin : *chase.point) - chase.offset;
}

bool has_arrived(const Chase& chase, Vec64 gap) {
  return length(chase.velocity) < kArrived && length(gap) < kArrived;
}

// Returns the body's position a step later.
Vec64 advance(const Cast& cast, Chase& chase, const Body& body, double seconds) {
  const Vec64 gap = gap_of(cast, chase, body);
  if (has_arrived(chase, gap)) return body.origin;
  const auto x = chase.oscillator.after(seconds, {gap.x, chase.velocity.x});
  const auto y = chase.oscillator.after(seconds, {gap.y, chase.velocity.y});
  chase.velocity = {x.velocity, y.velocity};
  return body.origin - gap + Vec64{x.offset, y.offset};
}

// Lays its track from where the body is.
void lay(Play& play, const Body& body) {
  const auto [red, green, blue, alpha] = body.settings.tint;
  const Pose now{{body.origin.x, body.origin.y, body.degrees, body.settings.scale, body.settings.opacity, red,
                  green, blue, alpha}};
  for (const Channel channel : kAllChannels) {
    if ((play.taken & only(channel)) == 0) play.start[channel] = now[channel];
  }
  const Vec64 velocity = velocity_at(body, body.origin);
  if (!play.rates) play.rates = Pose{{velocity.x, velocity.y, body.spin, 0, 0}};
  play.track = Track::of(play.plan, play.start, *play.rates);
}

// The mean rates over the plan's last step, less by as much as the easing has slowed by the end. The last
// slope itself may be upright, and shows no turning along a path.
Pose last_rates(const Play& play, double step) {
  constexpr double kMoment = 1e-7;  // In seconds.
  const auto over_last = [&track = *play.track, &play](double seconds) {
    const Sample earlier = track.at(play.plan, track.duration - seconds);
    return (track.end.pose + track.end.rewound - earlier.pose - earlier.rewound) * (1 / seconds);
  };
  const Pose slope = over_last(kMoment), mean = over_last(step);
  const auto speed = [travels = mean[kX] != 0 || mean[kY] != 0](const Pose& rates) {
    return travels ? length(Vec64{rates[kX], rates[kY]}) : std::abs(rates[kAngle]);
  };
  const Pose moving{{mean[kX], mean[kY], mean[kAngle]}};
  return speed(slope) < speed(mean) ? moving * (speed(slope) / speed(mean)) : moving;
}

// The pose at `end`, and the jump since `start`. `runs_on` keeps the last speed past the plan's end.
Sample over(const Play& play, double start, double end, bool runs_on) {
  const auto at = [&](double time) { return play.track->at(play.plan, time); };
  const auto [pose, rewound] = at(end - play.begins);
  const Pose jump = play.plan.parts.empty() ? Pose{} : rewound - at(start - play.begins).rewound;
  return {runs_on ? pose + last_rates(play, end - start) * (end - play.ends()) : pose, jump};
}

// A repeat does not take back whole turns that a joint would have to follow.
void keep_whole_turns(Play& play, Sample& sample, bool is_jointed) {
  const double turns = 360 * std::nearbyint(sample.rewound[kAngle] / 360);
  if (is_jointed && std::abs(sample.rewound[kAngle] - turns) < kRounding) {
    play.unwound += turns;
    sample.rewound[kAngle] = 0;
  }
  sample.pose[kAngle] += play.unwound;
}

void drive(World& world, int slot, Channels channels, const Pose& goal, double seconds) {
  using physics::BodySettings;
  if (channels & only(kScale)) {
    const double scale = std::clamp(goal[kScale], 0.0, kMostScale);
    make_way_for_scale(world, slot, scale);
    configure(world, slot, &BodySettings::scale, scale);
  }
  if (channels & only(kOpacity))
    configure(world, slot, &BodySettings::opacity, std::clamp(goal[kOpacity], 0.0, 1.0));
  if (channels & only(kAlpha)) {
    const double alpha = std::clamp(goal[kAlpha], 0.0, 1.0);
    const auto level = [&](Channel channel) {
      return static_cast<float>(std::clamp(goal[channel], 0.0, alpha));
    };
    configure(world, slot, &BodySettings::tint, {level(kRed), level(kGreen), level(kBlue), level(kAlpha)});
  }
  if ((channels & kMoving) == 0) return;
  Body& body = world.bodies[slot];
  body.pace.is_tweened = true;
  if (channels & only(kAngle)) {
    set_velocity(world, slot, body.velocity,
                 std::clamp((goal[kAngle] - body.degrees) / seconds, -kMostSpin, kMostSpin));
  }
  const Vec64 arm = body.centre - body.origin;
  const Vec64 shift = channels & kPlace ? Vec64{goal[kX], goal[kY]} - body.origin : Vec64{};
  const Vec64 velocity = divided(shift + turned(arm, body.spin * seconds) - arm, seconds);
  // Setting it would keep a follower that has arrived from resting.
  if (velocity.x != body.velocity.x || velocity.y != body.velocity.y)
    set_velocity(world, slot, velocity, body.spin);
}

}  // namespace

Tween* Puppet::find(Id tween) {
  const auto found = std::ranges::find(tweens, tween, &Tween::id);
  return found != tweens.end() ? &*found : nullptr;
}

void Puppet::follow(Cast& cast, Id tween, Chase chase) {
  const Body& body = cast.world.bodies[slot];
  chase.velocity = velocity_at(body, body.origin);
  tweens.push_back({tween, chase});
  begin(cast, tweens.back(), kPlace);
}

void Puppet::finish(Cast& cast, Tween& tween, bool holds) {
  notice_new_kind(cast);
  if (tween.id == 0) return;
  const Channels channels = tween.channels;
  holds ? void(tween.motion = Hold{}) : end(cast, tween);
  if (!kind || (channels & kMoving) == 0) return;
  const bool is_free =
      std::ranges::none_of(tweens, [](const Tween& other) { return other.channels & kMoving; });
  if (!is_free || kind != Kind::kDynamic) {
    set_velocity(cast.world, slot, {}, channels & only(kAngle) ? 0 : cast.world.bodies[slot].spin);
  }
  if (is_free) configure(cast.world, slot, &physics::BodySettings::kind, *std::exchange(kind, std::nullopt));
}

void Puppet::before_step(Cast& cast) {
  const double start = cast.time();
  // Just as the next step will find its start, or a repeat could fall into both or neither.
  const double end = static_cast<double>(cast.world.steps + 1) / cast.step_rate;
  Body& body = cast.world.bodies[slot];
  notice_new_kind(cast);
  begin_due(cast, end);
  Channels driven = 0, restarted = 0;
  Sample goal;
  for (Tween& tween : tweens) {
    Sample sample;
    if (auto* chase = std::get_if<Chase>(&tween.motion)) {
      if (is_lost(cast, *chase)) {
        finish(cast, tween);
        continue;
      }
      const Vec64 position = advance(cast, *chase, body, end - start);
      sample.pose = {{position.x, position.y}};
    } else if (auto* play = std::get_if<Play>(&tween.motion); play != nullptr && play->track) {
      sample = over(*play, start, end, end > play->ends() && is_let_go_by(end));
      if (body.is_placed && play->begins < start) {  // It goes back to its track, as at a repeat.
        const Pose due = play->track->at(play->plan, start - play->begins).pose;
        sample.rewound[kX] += body.origin.x - due[kX];
        sample.rewound[kY] += body.origin.y - due[kY];
        sample.rewound[kAngle] += body.degrees - due[kAngle] - play->unwound;
      }
      keep_whole_turns(*play, sample, !cast.world.joints_of[slot].empty());
    } else {
      continue;
    }
    driven |= tween.channels;
    for (const Channel channel : kAllChannels) {
      if ((tween.channels & only(channel)) == 0) continue;
      goal.pose[channel] = sample.pose[channel];
      goal.rewound[channel] = sample.rewound[channel];
      if (std::abs(sample.rewound[channel]) > kRounding) restarted |= only(channel);
    }
  }
  // A repeat puts the body back at once: as a velocity, that would fling whatever lay in the way.
  if (const Pose& jump = goal.rewound; jump[kX] != 0 || jump[kY] != 0 || jump[kAngle] != 0) {
    place_body(cast.world, slot, body.origin - Vec64{jump[kX], jump[kY]}, body.degrees - jump[kAngle]);
  }
  drive(cast.world, slot, driven, goal.pose, end - start);
  if (restarted & kMoving) body.motion_restarted_at = cast.world.steps;
  if (restarted & ~kMoving) body.look_restarted_at = cast.world.steps;
}

void Puppet::after_step(Cast& cast) {
  const Body& body = cast.world.bodies[slot];
  const double now = cast.time() + kEarly;
  const bool lets_go = body.settings.kind == Kind::kKinematic && is_let_go_by(now);
  Pose rates{{0, 0, body.spin}};
  for (Tween& tween : tweens) {
    const auto* play = std::get_if<Play>(&tween.motion);
    if (play == nullptr || play->ends() > now) continue;
    const Pose last = lets_go ? last_rates(*play, cast.world.step_time) : Pose{};
    for (const Channel channel : {kX, kY, kAngle}) {
      if (tween.channels & only(channel)) rates[channel] = last[channel];
    }
    finish(cast, tween, play->holds);
  }
  if (lets_go) {
    const physics::Twist<double> of_origin{{rates[kX], rates[kY]}, rates[kAngle] * physics::kRadian};
    set_velocity(cast.world, slot, of_origin.at(body.centre - body.origin), rates[kAngle]);
  }
  std::erase_if(tweens, [](const Tween& tween) { return tween.id == 0; });
}

bool Puppet::is_at_rest(const Cast& cast) const {
  return std::ranges::all_of(tweens, [&](const Tween& tween) {
    const auto* chase = std::get_if<Chase>(&tween.motion);
    if (chase == nullptr) return std::holds_alternative<Hold>(tween.motion);
    return is_lost(cast, *chase) || has_arrived(*chase, gap_of(cast, *chase, cast.world.bodies[slot]));
  });
}

void Puppet::begin(Cast& cast, Tween& tween, Channels channels) {
  notice_new_kind(cast, &tween);
  take(cast, channels, &tween);
  tween.channels = channels;
  if (kind || (channels & kMoving) == 0) return;
  const Body& body = cast.world.bodies[slot];
  kind = body.settings.kind;
  configure(cast.world, slot, &physics::BodySettings::kind, Kind::kKinematic);
  if (kind != Kind::kKinematic) set_velocity(cast.world, slot, body.velocity, 0);
}

void Puppet::begin_due(Cast& cast, double end) {
  struct Due {
    Tween* tween;
    double begins;
    Channels channels;
  };
  std::vector<Due> due;
  // All tracks are laid first, since taking the body from physics changes its spin.
  for (Tween& tween : tweens) {
    auto* play = std::get_if<Play>(&tween.motion);
    if (play == nullptr || play->track || play->begins >= end - kEarly) continue;
    lay(*play, cast.world.bodies[slot]);
    const Channels fresh = play->plan.channels() & ~play->taken;
    play->taken |= fresh;
    due.insert(std::ranges::upper_bound(due, play->begins, {}, &Due::begins),
               {&tween, play->begins, tween.channels | fresh});
  }
  for (const Due& each : due) {
    if (each.tween->id != 0) begin(cast, *each.tween, each.channels);
  }
}

void Puppet::take(Cast& cast, Channels channels, const Tween* taker) {
  for (Tween& tween : tweens) {
    if (&tween == taker || (tween.channels & channels) == 0) continue;
    tween.channels &= ~channels;
    if (tween.channels == 0) end(cast, tween);
  }
}

void Puppet::notice_new_kind(Cast& cast, const Tween* spared) {
  if (!kind || cast.world.bodies[slot].settings.kind == Kind::kKinematic) return;
  kind.reset();
  take(cast, kMoving, spared);
}

bool Puppet::is_let_go_by(double time) const {
  return kind == Kind::kDynamic && std::ranges::all_of(tweens, [&](const Tween& tween) {
           const auto* play = std::get_if<Play>(&tween.motion);
           return (tween.channels & kMoving) == 0 ||
                  (play != nullptr && play->ends() <= time && !play->holds);
         });
}

}  // namespace jounce::engine
