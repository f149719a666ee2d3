// All that a page is told of a scene: where it starts, and what Python would have done to it.
#pragma once

#include "engine/edits.hpp"

namespace jounce::engine {

// The first four are those of physics::EventType.
enum class Trigger : std::uint8_t {
  kCollision,
  kSeparation,
  kEnter,
  kLeave,
  kStep,
  kClick,
  kPointer,
  kKey,
  kText
};

// An action that listens for an event.
struct Reaction {
  Id id;
  Trigger trigger;
  Id body;   // 0 for any.
  int word;  // The key, the text or what the pointer did; -1 for any.
  std::vector<Deed> deeds;
};

// What a callback or a timer did in one call.
struct Cue {
  std::int64_t step;
  Id owner;
  std::vector<Edit> edits;
  std::vector<Reaction> reactions;  // That it added.
  std::vector<Id> begun;            // The callbacks and timers that it added.
  Id last_id;                       // That had been given out by its end.
  bool is_fragile;                  // It went by where bodies were, so it is wrong once a visitor has played.
  std::int64_t period;              // If not 0, it comes again after so many steps, for ever.
  int after;                        // How many reactions to touches and to the step came first. -1 for all.
};

struct Script {
  Engine start;
  std::vector<Reaction> reactions;
  std::vector<Cue> cues;            // In the order in which they happened.
  std::vector<Id> listeners;        // The ids of all callbacks, timers and reactions, in order.
  std::vector<int> particle_looks;  // By the number of the kind. -1 for a dot or a streak.
};

}  // namespace jounce::engine
