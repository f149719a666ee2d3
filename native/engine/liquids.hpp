// A scene's liquids, with all that adds to them or stirs them.
#pragma once

#include <optional>
#include <variant>

#include "engine/camera.hpp"
#include "engine/taps.hpp"

namespace jounce::engine {

// Drops that are yet to be added: where each lies from an origin, on a square lattice, and its colour.
using Portion = particles::Sites;

namespace liquid_edits {

// Adds it, if it is not there. The drop size of one that is there must stay the same.
struct Put {
  Id liquid;
  double density, viscosity, drop_size, z_order;
};
struct Limit {
  int drops;
};
struct Fill {
  Id liquid;
  std::shared_ptr<const Portion> portion;
  Vec64 position, velocity;
};
// The drops take the body's pose, motion, tint and opacity, and it is removed. Without room, it stays.
struct Melt {
  Id liquid, body;
  std::shared_ptr<const Portion> portion;
  double scale;  // The body's, for which the portion was made.
};
struct Pour {
  Id tap;
  Spout spout;
};
// The position and the velocity are in the scene's axes.
struct Steer {
  Id tap;
  std::optional<Vec64> position, velocity;
  std::optional<double> width;
  std::optional<Color> color;
};
// A pointer that is down has moved.
struct Stir {
  Vec64 from, to;
};
// Removes the drops that are inside a body.
struct Drain {
  Id body;
};

using Any = std::variant<Put, Limit, Fill, Melt, Pour, Steer, Stir, Drain>;

}  // namespace liquid_edits

struct Liquid {
  Id id;
  double z_order;  // It is drawn behind the bodies that have the same.
};

// One liquid as it is drawn. Its drops are in the pool's order.
struct LiquidPortrait {
  Liquid liquid;
  float drop_size;
  std::vector<std::uint32_t> serials;
  std::vector<physics::Vec> positions;
  std::vector<Color> colors;
};

class Liquids {
 public:
  liquid::Pool pool;
  std::vector<Tap> taps;
  bool has_overflowed = false;  // Drops were refused for the limit.

  // Returns the body that has melted, which the caller removes, or else 0.
  Id apply(const Cast& cast, const liquid_edits::Any& edit);
  // A liquid or a tap, or the taps that ride on a body.
  void remove(Cast& cast, Id id);

  // Round the world's step.
  void before_step(Cast& cast, const View& view);
  void after_step(Cast& cast, const View& view);
  bool is_at_rest(const Cast& cast) const;
  // Those that have drops, from back to front, at the fraction `lag` of a step before now.
  std::vector<LiquidPortrait> portraits(double lag) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(pool, taps, has_overflowed, liquids_, strokes_, limit_);
  }

 private:
  void change(const Cast& cast, const liquid_edits::Put& edit);
  void change(const Cast& cast, const liquid_edits::Limit& edit);
  void change(const Cast& cast, const liquid_edits::Fill& edit);
  Id change(const Cast& cast, const liquid_edits::Melt& edit);
  void change(const Cast& cast, const liquid_edits::Pour& edit);
  void change(const Cast& cast, const liquid_edits::Steer& edit);
  void change(const Cast& cast, const liquid_edits::Stir& edit);
  void change(const Cast& cast, const liquid_edits::Drain& edit);
  // Null if there is no such liquid.
  const liquid::Substance* substance_of(Id id) const;
  std::size_t room() const;
  bool has_room_for(std::size_t count);
  void run(const Cast& cast, Tap& tap);

  Roster<Liquid> liquids_;
  std::vector<liquid_edits::Stir> strokes_;  // What pointers have done since the last step.
  int limit_ = 0;                            // On the drops of all together.
};

}  // namespace jounce::engine
