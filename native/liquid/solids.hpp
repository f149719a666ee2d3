// The bodies as liquid sees them. They stand in for the world's own, which take their step afterwards.
#pragma once

#include <span>
#include <vector>

#include "base/threads.hpp"
#include "liquid/drop.hpp"
#include "physics/world.hpp"

namespace jounce::liquid {

struct Place {
  Vec centre, turn;

  Vec to_local(Vec point) const { return unrotate(turn, point - centre); }
  Vec to_scene(Vec local) const { return centre + rotate(turn, local); }
  Box to_local(const Box& box) const {
    return Box::around({}, box.half()).placed(to_local(box.centre()), {turn.x, -turn.y});
  }
};

inline Place place_of(const physics::World& world, int body) {
  return {world.poses[body].centre(), world.poses[body].turn};
}

struct Side {
  Vec start, end;
};

struct Solid {
  const physics::Shape* shape = nullptr;
  Place place{}, next{};  // At the start and at the end of the substep.
  Box box{};              // Round both.
  Move velocity{};
  Move acceleration{};  // By all but contacts, joints and liquid.
  Move received{};      // The impulse from liquid that its body has yet to be given.
  float inverse_mass = 0, inverse_inertia = 0;
  float surface_speed = 0;
  bool is_still = true;  // Nothing can move it in this step.
  bool is_wet = false;
  int solutions = 0;        // The substeps of this step in which its velocity was found with the pressure.
  Move pushed{};            // The impulse that its body was given for this step.
  std::vector<Side> rim{};  // Of a soft body that is awake, as it was bent when the step began.

  Move response(Move impulse) const {
    return {impulse.linear * inverse_mass, impulse.angular * inverse_inertia};
  }
  // The most that an impulse of 1 at this arm can change the speed there.
  float mobility(Vec arm) const { return inverse_mass + inverse_inertia * dot(arm, arm); }
  Vec velocity_at(Vec point) const { return velocity.at(point - place.centre); }
  bool may_touch(const Box& region) const;
  void go_to(Place later);
};

inline Move wrench(Vec arm, Vec force) { return {force, cross(arm, force)}; }
inline float dot(Move a, Move b) { return dot(a.linear, b.linear) + a.angular * b.angular; }

// Whether liquid meets a body. It is in no layer.
bool holds_liquid(const physics::World& world, int body);

struct Solids {
  std::vector<Solid> all;     // One for each body.
  std::vector<int> blocking;  // Those that hold liquid.

  void read(const physics::World& world);
  // Sets where they will be after this time.
  void predict(float time);
  // After the world's step, in which soft bodies have been bent.
  void reshape(const physics::World& world);
  // Sets their next places to where their bodies now are, and slows any body that the liquid has shot away by
  // mistake.
  void catch_up(physics::World& world, int substeps);
  // Makes that their place.
  void arrive();
  void select(std::span<const int> from, const Box& region, std::vector<int>& found) const;

  Solid& operator[](int body) { return all[body]; }
  const Solid& operator[](int body) const { return all[body]; }

  static constexpr int kRun = 16, kBlock = 32 * kRun;
  static int blocks(int count) { return (count + kBlock - 1) / kBlock; }

  // Calls visit(first, end, near, region) for runs of items that lie close together, with the solids that may
  // touch the region round their boxes. Each block of items is visited by one thread.
  template <class BoxOf, class Visit>
  void for_each_run(int threads, int count, const BoxOf& box_of, const Visit& visit) const {
    parallel_for(threads, count, kBlock, [&](int begin, int end) {
      std::array<Box, kBlock / kRun> regions;
      Box whole = box_of(begin);
      for (int first = begin; first < end; first += kRun) {
        Box region = box_of(first);
        for (int i = first + 1; i < min(end, first + kRun); ++i) region = region.joined(box_of(i));
        whole = whole.joined(regions[(first - begin) / kRun] = region);
      }
      std::vector<int> wide, near;
      select(blocking, whole, wide);
      for (int first = begin; first < end; first += kRun) {
        const Box& region = regions[(first - begin) / kRun];
        select(wide, region, near);
        visit(first, min(end, first + kRun), std::span<const int>(near), region);
      }
    });
  }
};

}  // namespace jounce::liquid
