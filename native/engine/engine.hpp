// All of a scene that moves. Python and the page both change it by edits, and step it. A copy is a snapshot.
#pragma once

#include "engine/camera.hpp"
#include "engine/emitters.hpp"
#include "engine/extra.hpp"
#include "engine/labels.hpp"
#include "engine/liquids.hpp"
#include "engine/marks.hpp"
#include "engine/puppet.hpp"
#include "engine/squashes.hpp"
#include "soft/jellies.hpp"

namespace jounce::engine {

struct Sides {
  double left, top, right, bottom;
};

// The floor, sides and top, which follow the scene's size.
struct Walls {
  static constexpr int kRight = 2;  // Its place in `slots`.

  bool top = false;
  double friction = 0;
  Sides inset{};
  Vec64 room{};            // The width and height between them when the inset was set.
  std::vector<int> slots;  // Empty if there are none.

  // Where they stand in a scene of this size. In one that has shrunk, the inset gives way first.
  Sides in(Vec64 size) const;
};

struct Engine {
  Cast cast;
  std::uint64_t seed = 0;
  Color background = 0;
  int backdrop = -1;  // The look that a page draws over the background, such as a gradient.
  Walls walls{};
  Roster<Stroke> strokes{};
  Roster<Label> labels{};
  Marks marks{};
  Roster<Puppet> puppets{};
  Squashes squashes{};
  Emitters emitters{};
  Camera camera{};
  Extra<Liquids> liquids{};        // There from the first liquid on.
  Extra<soft::Jellies> jellies{};  // And from the first soft body on.

  // For actions.
  std::vector<std::int64_t> turns{};           // How often each maker has acted.
  std::optional<std::int64_t> restart_step{};  // Whoever steps it goes back to the start then.

  void step();
  bool is_at_rest() const;
  bool is_restart_due() const { return restart_step && *restart_step <= cast.world.steps; }
  Actor& add_body(Id id, std::shared_ptr<const physics::Shape> shape, const physics::BodySettings& settings,
                  Vec64 position, double angle, double z_order);
  // After a body has been added, or its shape or settings have changed.
  void notice(const Actor& actor);
  // After it has been read from an archive.
  void revive();
  // A body, with all that is attached to it, or anything else that has an id. Any id is listed as gone.
  void remove(Id id);
  // Adds, moves or removes walls, until there are so many.
  void fit_walls(std::size_t count);
};

}  // namespace jounce::engine
