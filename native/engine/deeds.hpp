// What the actions of jounce.actions do. Those with no `position` take that of the occasion.
#pragma once

#include "engine/engine.hpp"

namespace jounce::engine {

// The click, key, collision or timer that an action answers.
struct Occasion {
  std::optional<Vec64> point;
  Id body = 0;
  int word = -1;  // What was typed, in the scene's catalogue.
};

// A body that is yet to be added.
struct Mould {
  std::shared_ptr<const physics::Shape> shape;
  int look;
  physics::BodySettings settings;
  double angle;
  Vec64 velocity;
  double spin, z_order;
};

// A maker has a number of its own. Of its choices it takes each in turn, and once it has made `limit` bodies
// it removes the oldest.
namespace deeds {

struct Burst {
  // From the floor, within `sway` px of the point, at this many times the way there each second.
  struct Launch {
    double sway, briskness;
  };

  int maker;
  std::vector<Source> choices;
  std::optional<Vec64> position;
  std::optional<Launch> launch;
};

struct Add {
  int maker, limit;
  std::vector<Mould> choices;
  std::optional<Vec64> position;
  std::optional<double> flight;  // It is thrown so as to reach the occasion's point in so many seconds.
};

struct Drop {
  struct Letter {
    int word;
    std::vector<Mould> choices;
  };

  int maker, limit;
  std::vector<Letter> letters;
  double size;  // In px: the room that each needs.
};

struct Explode {
  std::optional<Vec64> position;
  double speed, radius;
};

// These three take the occasion's body if they name none.
struct Push {
  std::vector<Id> bodies;
  Vec64 velocity;
};

struct Remove {
  std::vector<Id> things;
};

struct Shatter {
  struct Fragment {
    std::shared_ptr<const physics::Shape> shape;
    int look;
    Vec64 offset;  // From the origin of the whole.
  };
  struct Recipe {
    int look;
    std::vector<Fragment> fragments;
  };

  std::vector<Id> bodies;
  std::optional<Vec64> position;
  std::optional<double> radius;  // Only bodies this near to the point; if it names none, all such.
  double speed;
  std::vector<Recipe> recipes;
};

struct Throw {
  Id body;
  std::optional<Vec64> position;
  double flight;
};

// Turns a body about a pivot to point along such a throw, and lays a guide's points along it.
struct Aim {
  Id body, guide;
  Vec64 pivot;
  std::optional<Vec64> position;
  double flight;
};

struct Move {
  Id thing;  // An emitter, a tap or a body.
  std::optional<Vec64> position;
};

struct Restart {
  double delay;
};

}  // namespace deeds

namespace liquid_deeds {

// It takes the occasion's body if it names none.
struct Melt {
  struct Recipe {
    int look;
    std::shared_ptr<const Portion> portion;  // For a scale of 1.
  };

  Id liquid;
  std::vector<Id> bodies;
  std::vector<Recipe> recipes;
};

struct Pour {
  int maker;
  std::vector<Spout> choices;
  std::optional<Vec64> position;
};

using Any = std::variant<Melt, Pour>;

}  // namespace liquid_deeds

struct Deed {
  std::variant<deeds::Burst, deeds::Add, deeds::Drop, deeds::Explode, deeds::Push, deeds::Remove,
               deeds::Shatter, deeds::Throw, deeds::Aim, deeds::Move, deeds::Restart,
               Extra<liquid_deeds::Any>>
      what;
};

// The bodies that it adds take the next ids.
void perform(Engine& engine, const Deed& deed, const Occasion& occasion);

// Which of two that have met an action is about: `a`, unless that is a sensor or is not dynamic.
Id subject_of(const Cast& cast, Id a, Id b);

}  // namespace jounce::engine
