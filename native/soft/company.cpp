#include "soft/company.hpp"

#include "base/threads.hpp"

namespace jounce::soft {

void Company::load(const World& world, std::vector<Jelly>& jellies) {
  constexpr int kBodiesPerBlock = 16;
  fleshes.resize(jellies.size());
  flesh_of_.assign(world.bodies.size(), nullptr);
  rim_of_.assign(world.bodies.size(), nullptr);
  guest_of_.assign(world.bodies.size(), kNone);
  std::erase_if(rims_, [](const auto& entry) { return entry.first.use_count() == 1; });
  parallel_for(world.threads, static_cast<int>(jellies.size()), kBodiesPerBlock, [&](int begin, int end) {
    for (int i = begin; i < end; ++i) (flesh_of_[jellies[i].slot] = &fleshes[i])->load(world, jellies[i]);
  });
}

void Company::meet(const World& world, int slot) {
  const auto& shape = world.shapes[slot];
  if (flesh_of_[slot] == nullptr && rim_of_[slot] == nullptr && !shape->is_wall())
    rim_of_[slot] = &rims_.try_emplace(shape, *shape).first->second;
}

Surface Company::surface(const World& world, int slot, Vec64 origin) const {
  if (const Flesh* soft = flesh_of_[slot]) {
    const Vec offset = narrow(soft->base - origin);
    return {&soft->jelly->tissue->rim,
            soft->places.data(),
            nullptr,
            offset,
            {1, 0},
            {soft->box.low + offset, soft->box.high + offset}};
  }
  const physics::Pose& pose = world.poses[slot];
  const Vec offset = narrow(pose.exact_centre() - origin);
  const RigidRim* rigid = rim_of_[slot];
  if (rigid == nullptr) return {.offset = offset, .turn = pose.turn};
  const physics::Shape& shape = *world.shapes[slot];
  return {&rigid->rim,         rigid->places.data(),
          rigid->boxes.data(), offset,
          pose.turn,           shape.box.placed(offset, pose.turn).grown(shape.bulge)};
}

int Company::invite(const World& world, int slot) {
  if (guest_of_[slot] == kNone) {
    guest_of_[slot] = static_cast<int>(guests.size());
    const Move velocity = world.velocities[slot];
    guests.push_back(
        {slot, velocity, world.poses[slot].inverse_mass, world.poses[slot].inverse_inertia, velocity});
  }
  return guest_of_[slot];
}

void Company::begin_substep(const World& world, int slices) {
  for (Guest& guest : guests)
    guest.gain = (world.velocities[guest.slot] - guest.velocity) * (1.0f / static_cast<float>(slices));
}

void Company::dismiss(World& world) {
  for (const Guest& guest : guests) {
    if (!same(guest.velocity, guest.unpushed))
      world.velocities[guest.slot] =
          bounded(world.velocities[guest.slot] + (guest.velocity - guest.unpushed));
    guest_of_[guest.slot] = kNone;
  }
  guests.clear();
}

}  // namespace jounce::soft
