// What part of a scene is seen.
#pragma once

#include <optional>

#include "engine/cast.hpp"
#include "engine/easing.hpp"

namespace jounce::engine {

constexpr double kLeastZoom = 1e-3, kMostZoom = 1e3;

struct View {
  Vec64 centre;
  double zoom;
};

struct Camera {
  struct Glide {
    Vec64 from, to;
    double begins, seconds;
    Easing easing;

    Vec64 at(double time) const;
  };
  struct Pursuit {
    Id body;
    Vec64 offset;
    double lag;  // In seconds.
  };

  std::optional<Vec64> goal;  // None is the middle of the scene, whatever its size.
  double goal_zoom = 1;
  std::optional<Glide> pan;
  std::optional<Glide> dolly;  // Its x is the zoom's logarithm: equal ratios in equal times look even.
  std::optional<Pursuit> pursuit;

  View view(const Cast& cast, double time) const;
  // With no seconds, these jump.
  void pan_to(const Cast& cast, Vec64 position, double seconds = 0, const Easing& easing = {});
  void zoom_to(const Cast& cast, double zoom, double seconds, const Easing& easing);
  // It stops where it is if there is no such body.
  void follow(const Cast& cast, Pursuit wanted);
  void after_step(const Cast& cast);
  bool is_at_rest(const Cast& cast) const;
};

}  // namespace jounce::engine
