// A visitor at a show: their pointers, their tilt, their container, and their way back in time.
#pragma once

#include "page/show.hpp"
#include "physics/picking.hpp"

namespace jounce::page {

// The numbers of the words for what a pointer does.
struct PointerWords {
  int press, move, release;
};

class Visit {
 public:
  Visit(engine::Script script, PointerWords words);
  Visit(const Visit&) = delete;

  const engine::Script script;
  Show show;
  double lag = 0;  // The fraction of a step by which the last picture is behind.

  void step(std::vector<Collision>* collisions);
  void restart();
  void remember();
  void rewind();

  void resize(Vec64 size);
  Vec64 level_gravity() const;
  void set_level_gravity(Vec64 gravity);
  // Where down is. Length 0 is level, and 1 is all the way.
  void tilt(Vec64 direction);

  std::vector<const engine::Actor*> back_to_front() const;
  // The body that a press would hold.
  std::optional<physics::Pick> pick(Vec64 point, double reach) const;
  // The held body, unless it is only near and a solid one is right there. With none, the nearest in reach.
  const engine::Actor* body_near(Vec64 point, double reach) const;
  Id press(int pointer, Vec64 point, double reach);
  void move(int pointer, Vec64 point);
  void release(int pointer);

 private:
  struct Grip {
    int pointer;
    Id body, joint;  // Either may be 0.
    Vec64 point;
  };
  struct Moment {
    Show show;
    std::vector<Grip> grips;
    Vec64 level_gravity;
  };

  Id take_hold(const physics::Pick& picked);
  void pull(const Grip& grip);
  void return_to(Moment moment);
  void apply_tilt(Vec64 level);

  PointerWords words_;
  std::vector<Grip> grips_;
  std::vector<Moment> moments_;
  std::optional<Vec64> size_;
  Vec64 tilt_{};
  Vec64 level_gravity_, tilted_gravity_;
};

}  // namespace jounce::page
