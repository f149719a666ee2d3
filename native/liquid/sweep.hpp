// Moves drops among the solids. A drop's path is tested in the axes of each solid, so none passes through a
// wall, however thin that is or fast either moves.
#pragma once

#include "liquid/cells.hpp"
#include "liquid/solids.hpp"

namespace jounce::liquid {

// A drop that a solid has stopped.
struct Splash {
  Drop* drop;
  int body;
  Vec arm, impulse;
  float mass;
  float own, given;  // The squares of its speed before, and of the solid's.
};

// A solid whose scale has been set since the last step takes along the drops that its outline has passed.
// Those from the serial `first_new` on were not there yet.
void follow_scaled_solids(const physics::World& world, std::span<Drop> drops, std::uint32_t first_new,
                          const Solids& solids, float cell_size);
// The same for a soft body that has bent in this step.
void follow_bent_solids(const physics::World& world, std::span<Drop> drops, const Solids& solids,
                        float cell_size);

class Sweep {
 public:
  // Takes each drop as near to its goal as it can come, while the solids go to their next places.
  void run(const physics::World& world, std::span<Drop> drops, std::span<const Vec> goals,
           std::span<const Substance> substances, Solids& solids, float cell_size, float time);

 private:
  std::vector<std::vector<Splash>> splashes_;  // For each block of drops.
  std::vector<float> burdens_;
};

}  // namespace jounce::liquid
