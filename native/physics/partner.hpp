// A solver that takes each substep together with the world's own, as that of soft bodies does.
#pragma once

#include "physics/world.hpp"

namespace jounce::physics {

class Partner {
 public:
  // While World::edited still lists what has changed since the last step. Returns how many substeps a second
  // it needs.
  virtual float begin(World& world) = 0;
  // At the start of a substep. It may wake bodies.
  virtual void look(World& world) = 0;
  // Velocities now hold the substep's forces, and the last impulses of contacts and joints. It adds its own.
  virtual void push(World& world) = 0;
  // Each Body is up to date, and none has been put to sleep yet.
  virtual void finish(World& world) = 0;

 protected:
  ~Partner() = default;
};

}  // namespace jounce::physics
