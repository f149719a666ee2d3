#include "engine/timeline.hpp"

namespace jounce::engine {
namespace {

void lay_leg(Track& track, const Leg& leg) {
  for (const Channel channel : kAllChannels) {
    track.end.pose[channel] = leg.goal[channel].value_or(track.start[channel]);
    if (!leg.goal[channel]) track.rates[channel] = 0;
  }
  if (leg.path.empty()) return;
  track.route = Route::through({{track.start[kX], track.start[kY]}, track.start[kAngle]}, leg.path);
  if (leg.orients) track.end.pose[kAngle] = track.route->at(1).heading;
}

Pose along_leg(const Track& track, const Leg& leg, double time) {
  if (time <= leg.delay) return track.start;
  const double fraction = (time - leg.delay) / leg.seconds;
  const double eased = leg.easing(fraction);
  Pose pose = track.start + (track.end.pose - track.start) * eased;
  if (track.route) {
    const auto [position, heading] = track.route->at(eased);
    pose[kX] = position.x;
    pose[kY] = position.y;
    if (leg.orients) pose[kAngle] = heading;
  } else if (const auto* spring = std::get_if<Spring>(&leg.easing.curve)) {
    const Oscillator::State kicked{0, leg.seconds / spring->seconds};
    pose = pose + track.rates * spring->oscillator.after(fraction * spring->seconds, kicked).offset;
  }
  return pose;
}

Sample in_lap(const Track& track, const Plan& plan, double lap, double time) {
  if (plan.alternates && std::fmod(lap, 2) != 0) time = track.lap - time;
  const auto part = std::ranges::upper_bound(track.parts, time, {}, &Track::begins) - 1;
  const Plan& planned = plan.parts[part - track.parts.begin()];
  const Sample sample = time >= track.lap ? part->end : part->at(planned, time - part->begins);
  return {sample.pose, sample.rewound + part->rewound_before + track.rewound_each_lap * lap};
}

void lay_parts(Track& track, const Plan& plan) {
  Sample reached{track.start, {}};
  for (const Plan& planned : plan.parts) {
    // Every lap is the same, so a repeat cannot take up the body's speed.
    const bool takes_speed = track.parts.empty() && plan.times == 1;
    Track& part =
        track.parts.emplace_back(Track::of(planned, reached.pose, takes_speed ? track.rates : Pose{}));
    part.begins = track.lap;
    part.rewound_before = reached.rewound;
    track.lap += part.duration;
    reached = {part.end.pose, reached.rewound + part.end.rewound};
  }
  if (!plan.alternates) track.rewound_each_lap = reached.rewound + reached.pose - track.start;
  track.end = in_lap(track, plan, std::isinf(plan.times) ? 0 : plan.times - 1, track.lap);
}

}  // namespace

double Plan::duration() const {
  double lap = leg.delay + leg.seconds;
  for (const Plan& part : parts) lap += part.duration();
  return times * lap;
}

Channels Plan::channels() const {
  Channels changed = leg.orients ? only(kAngle) : 0;
  for (const Channel channel : kAllChannels) changed |= leg.goal[channel] ? only(channel) : 0;
  for (const Plan& part : parts) changed |= part.channels();
  return changed;
}

Track Track::of(const Plan& plan, const Pose& start, const Pose& rates) {
  Track track;
  track.start = start;
  track.rates = rates;
  track.duration = plan.duration();
  plan.parts.empty() ? lay_leg(track, plan.leg) : lay_parts(track, plan);
  return track;
}

Sample Track::at(const Plan& plan, double time) const {
  if (time >= duration) return end;
  if (parts.empty()) return {along_leg(*this, plan.leg, time), {}};
  time = std::max(time, 0.0);
  const double within = std::fmod(time, lap);
  return in_lap(*this, plan, std::nearbyint((time - within) / lap), within);
}

}  // namespace jounce::engine
