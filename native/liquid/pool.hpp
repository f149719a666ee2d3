// All the liquid of a scene, as drops. A copy is a snapshot.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "physics/world.hpp"

namespace jounce::liquid {

using physics::Box;
using physics::Vec;

// One liquid. Each of its drops stands for a square of the side `drop_size`.
struct Substance {
  std::int64_t id;
  float density;
  float viscosity;  // From 0, for water, to 1, for honey.
  float drop_size;
};

struct Drop {
  Vec position, velocity;
  std::array<float, 4> color;  // Premultiplied red, green, blue and alpha, from 0 to 1.
  Vec previous{};              // Its position before the last step, for frames between steps.
  float pressure = 0;          // As last found: the next solution starts from it.
  std::uint32_t serial = 0;    // Names it. Every step puts the drops in a new order.
  int substance = 0;           // An index.
};

class Flow;

class Pool {
 public:
  // In place of any with the same id. The drop size of one that has drops must not change.
  void put(const Substance& substance);
  // With its drops.
  void remove(std::int64_t id);
  // Only the position, the velocity and the colour of each are read.
  void add(std::int64_t id, std::span<const Drop> added);
  // Draws the drops within `radius` towards this velocity, the nearest most.
  void stir(Vec position, float radius, Vec velocity);

  // A step is these two, round the world's own. The first gives bodies the liquid's forces. Drops are let go
  // once they have left `stage`, and every body, for good.
  void before_step(physics::World& world);
  void after_step(physics::World& world, const Box& stage);
  bool is_at_rest() const;

  std::span<const Substance> substances() const { return substances_; }
  std::span<const Drop> drops() const { return drops_; }

  template <class Archive>
  void serialize(Archive& archive) {
    archive(substances_, drops_, next_serial_);
  }

 private:
  std::vector<Substance> substances_;
  std::vector<Drop> drops_;
  std::uint32_t next_serial_ = 0;
};

}  // namespace jounce::liquid
