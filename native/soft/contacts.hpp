// The touches of a substep as constraints on velocities, with Coulomb's friction. Their directions stay for
// all its slices. Each slice starts from the last one's impulses, and corrects them.
#pragma once

#include "soft/company.hpp"
#include "soft/encounter.hpp"

namespace jounce::soft {

class Contacts {
 public:
  void prepare(const World& world, Company& company, std::span<Encounter> encounters, float time);
  void warm_start(Company& company);
  void solve(Company& company);
  // Keeps the forces in the touches, and reports what has met or parted.
  void finish(World& world, Company& company, std::span<Encounter> encounters);

 private:
  // A place on a soft edge. For a node, both ends are the same.
  struct Spot {
    Vec *start, *end;              // Their velocities.
    float share;                   // Of the way along.
    float start_yield, end_yield;  // Their changes of velocity for a unit impulse here.

    Vec velocity() const { return *start + (*end - *start) * share; }
    void push(Vec impulse) const {
      *start += impulse * start_yield;
      *end += impulse * end_yield;
    }
  };

  // Between a spot and a node, or else a guest. The normal points towards the spot.
  struct Row {
    Spot spot;
    Vec* node = nullptr;
    float node_yield = 0;
    int guest = kNone;
    Vec arm{};  // From the guest's centre.
    Vec normal, mass{}, impulse;
    float yield = 0;  // The inverse of the mass along the normal.
    float gap, speed = 0, allowed = 0;
    float friction, belt;
    bool is_pressed = false;
    const Encounter* encounter;
    Touch* touch;
  };

  static void take_halfway(Row& row, Vec arm, Move guest, float time);
  void add(const World& world, Company& company, Encounter& encounter);
  template <bool kIsRigid>
  static Vec velocity_of(const Row& row, const Company& company);
  template <bool kIsRigid>
  static void push(const Row& row, Company& company, Vec impulse);
  // Returns by how much its speed was wrong.
  template <bool kIsRigid>
  static float correct(Row& row, Company& company);
  template <bool kIsRigid>
  void warm_start(std::span<Row> rows, Company& company) const;
  template <bool kIsRigid>
  void solve(std::span<Row> rows, Company& company) const;

  // Those that come later have the last word, so nothing is pressed through a wall.
  std::vector<Row> soft_, loose_, fixed_;
  float time_ = 1;
};

}  // namespace jounce::soft
