// All the liquid of a scene, as drops. A copy is a snapshot.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "liquid/solids.hpp"

namespace jounce::liquid {

class Flow;

// A body that is put elsewhere, and the box that it had.
struct Carrier {
  Box box;
  Vec shift;
};

class Pool {
 public:
  // In place of any with the same id. The drop size of one that has drops must not change.
  void put(const Substance& substance);
  // With its drops. What slept in them wakes.
  void remove(physics::World& world, std::int64_t id);
  // Only the position, the velocity and the colour of each are read.
  void add(std::int64_t id, std::span<const Drop> added);
  // Draws the drops within `radius` towards this velocity, the nearest most.
  void stir(Vec position, float radius, Vec velocity);
  // Removes the drops that are inside a body.
  void drain(const physics::World& world, int body);
  // If the liquid covers the floor of the `old` room from wall to wall, lays it on the new one at equal
  // volume, and returns how deep it was. Or else returns 0.
  float follow_walls(const Box& old, const Box& now);
  // Each drop goes with the first of these that it is in.
  void carry(std::span<const Carrier> carriers);

  // A step is these two, round the world's own. The first gives bodies the liquid's forces. Drops are let go
  // once they have left `stage`, and every body, for good.
  void before_step(physics::World& world);
  void after_step(physics::World& world, const Box& stage);
  bool is_at_rest(const physics::World& world) const;

  std::span<const Substance> substances() const { return substances_; }
  std::span<const Drop> drops() const { return drops_; }

  template <class Archive>
  void serialize(Archive& archive) {
    archive(substances_, drops_, next_serial_, first_new_, calm_time_, anchors_, bed_);
  }

 private:
  // What sleeping liquid lies in. It wakes when that changes.
  struct Bed {
    Box box{};
    std::vector<double> facts;  // Empty while it is awake.
  };
  void wake();
  bool stays_in_place(const Flow& flow) const;
  void settle(physics::World& world);

  std::vector<Substance> substances_;
  std::vector<Drop> drops_;
  std::uint32_t next_serial_ = 0;
  std::uint32_t first_new_ = 0;  // What that was in the last step.
  float calm_time_ = 0;          // Since the anchors were set, or 0 if they are out of date.
  std::vector<Place> anchors_;   // Of the bodies.
  Bed bed_;
  Workspace<Flow> flow_;
};

}  // namespace jounce::liquid
