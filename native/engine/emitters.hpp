// Sources of particles, and the live ones.
#pragma once

#include "engine/cast.hpp"
#include "particles/swarm.hpp"

namespace jounce::engine {

using particles::Color;

// An emitter's place in the scene. Angles are in degrees.
struct Stance {
  Vec64 position;
  double turn, direction, scale;
};

// All that there is to an emitter. With a body, `offset`, `line` and `angle` are in the body's axes, at
// scale 1.
struct Source {
  std::shared_ptr<const particles::Traits> kind;
  Id body;
  Vec64 offset, line;
  std::shared_ptr<const particles::Sites> sites;  // May be null.
  double angle, spread;
  double delay, duration;
  double rate;
  int count;          // Given off at once, at the start.
  std::uint64_t key;  // Seeds its random numbers.
  Color color;        // For particles that have none.

  Stance stance(const Cast& cast) const;
};

struct Emitter {
  Id id;
  Source source;
  double start;
  Stance stance;  // At the end of the last step.
  Vec64 boost;    // A velocity that it has without moving.
  std::uint64_t emitted = 0;
  double owed = 0.5;  // The share of the next particle that is due.
};

struct Emitters {
  Roster<Emitter> emitters;
  // In the order in which they are drawn, which puts each after its trails and bursts.
  std::vector<particles::Swarm> swarms;
  int limit = 1'000'000;
  bool has_overflowed = false;  // A birth was refused for the limit.

  // One with no id must be a burst with no delay.
  void add(Cast& cast, Id id, const Source& source, Vec64 boost = {});
  void after_step(Cast& cast);
  bool is_at_rest() const;
  // The numbers of the kinds that are alive, or that can be born of those or of an emitter.
  std::vector<int> kinds_in_use() const;

 private:
  // Gives off what was due in the last `seconds`. Returns whether it is over.
  bool run(Cast& cast, Emitter& emitter, double seconds);
  int index_of(const std::shared_ptr<const particles::Traits>& kind);
  void drop_unused_swarms();
};

}  // namespace jounce::engine
