// A script being played: it does for the engine what Python's events and timers would.
#pragma once

#include "engine/script.hpp"

namespace jounce::page {

using engine::Id;
using engine::Trigger;
using physics::Vec64;

// A body at one moment. A wall has the id 0.
struct Sighting {
  Id id = 0;
  int look = 0;
  Vec64 position{}, velocity{};
  double degrees = 0;
};
Sighting sighting_of(const engine::Cast& cast, Id id);

struct Collision {
  Sighting a, b;  // Before any action has answered it.
  physics::Vec point;
  float speed;
};

// All that changes as it plays. A copy is a snapshot.
class Show {
 public:
  explicit Show(const engine::Script& script);

  engine::Engine engine;

  // Appends the step's collisions, unless that is null.
  void step(std::vector<Collision>* collisions);
  bool is_at_rest() const;
  // A visitor's change. From the first on, cues that went by where bodies were no longer hold.
  void edit(const engine::Edit& edit);
  void hear(Trigger trigger, const engine::Occasion& occasion);
  Id new_id();

 private:
  struct Due {
    std::int64_t step;
    std::size_t cue;

    auto operator<=>(const Due&) const = default;
  };

  void note_visitor();
  // Within a step, only those that came after no more than so many reactions.
  void play_due_cues(std::optional<int> reacted = {});
  void play(const engine::Cue& cue);
  void hear_touch(const physics::Event& event, std::size_t listening);
  void react(const engine::Reaction& reaction, const engine::Occasion& occasion);
  void react_in_step(const engine::Reaction& reaction, const engine::Occasion& occasion);
  void forget_gone();
  bool is_cancelled(Id listener) const;

  const engine::Script* script_;
  std::vector<const engine::Reaction*> reactions_;
  std::vector<Due> due_;       // A heap, with the soonest first.
  std::vector<Id> cancelled_;  // Listeners, in order.
  int reacted_ = 0;            // In this step.
  bool is_visited_ = false;
};

}  // namespace jounce::page
