// Brings particles into being: from emitters, and as the trails and bursts of others.
#pragma once

#include <span>

#include "particles/motion.hpp"

namespace jounce::particles {

struct Pose {
  Point position;
  float turn;       // Of the sites and the line, in degrees.
  float direction;  // In which particles leave, in degrees.
  float scale;      // Of the sites and the line.
};

// What one emitter gives off in one step.
struct Emission {
  std::uint64_t key;    // Of the emitter.
  std::uint64_t first;  // How many it has given off before.
  int count;
  double age, interval;                // In steps: the first one's age by now, and the time between births.
  Pose from, to;                       // At the step's start and end.
  Point line;                          // From the pose to the line's other end.
  std::shared_ptr<const Sites> sites;  // May be null.
  float spread;
  Color color;     // For those that have none, and take none from the sites.
  Point velocity;  // Of the source at the pose's position.
  Point gain;      // The change of that over the step.
  float spin;      // Of the source, in degrees a second.
};

class Births {
 public:
  Births(const physics::World& world, std::span<Swarm> swarms, std::int64_t room)
      : world_(world), swarms_(swarms), room_(room) {}

  void emit(Swarm& swarm, const Emission& emission);
  // The trail and burst of particle `i` over the last `steps`, which are at most 1.
  void follow(const Swarm& parent, int i, float steps);

  bool overflowed() const { return room_ < 0; }

 private:
  struct Start {
    std::uint32_t key;
    std::uint64_t place;  // Picks a site of the pattern.
    Point position, velocity;
    Color color;
    float opacity, direction, spread;
    float age;  // In steps, by the end of this step.
  };

  static Start start_of(const Emission& emission, int number);
  // Sets the columns of particle `i`, and moves it to the end of the step.
  void launch(Swarm& swarm, int i, const Start& start) const;
  // Adds one particle and its offspring. Returns false when there is no room.
  bool bear(Swarm& swarm, const Start& start);

  const physics::World& world_;
  std::span<Swarm> swarms_;
  // Those that die within the step give none back, which bounds the work of a runaway as well as its memory.
  std::int64_t room_;
};

}  // namespace jounce::particles
