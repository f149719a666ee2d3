#include "soft/jellies.hpp"

#include "physics/bodies.hpp"
#include "physics/pairs.hpp"
#include "soft/bent_shape.hpp"
#include "soft/patch.hpp"
#include "soft/reports.hpp"
#include "soft/solver.hpp"

namespace jounce::soft {

// Brings all that follows from its body up to date.
void Jellies::update(World& world, Jelly& jelly) {
  const physics::Shape& shape = *world.shapes[jelly.slot];
  if (!jelly.tissue) {
    const auto twin = std::ranges::find_if(jellies_, [&](const Jelly& each) {
      return each.tissue && each.tissue->mesh == shape.blueprint.mesh;
    });
    jelly.tissue = twin != jellies_.end() ? twin->tissue : std::make_shared<Tissue>(shape.blueprint);
    for (auto* each : {&jelly.bends, &jelly.previous_bends, &jelly.flutters})
      each->resize(jelly.tissue->all.size());
    jelly.memories.resize(jelly.tissue->batches.size());
  }
  const double softness = world.bodies[jelly.slot].settings.softness;
  if (softness != jelly.softness || shape.scale != jelly.scale) {
    if (jelly.scale > 0 && shape.scale > jelly.scale) {
      for (Encounter& encounter : encounters_)
        encounter.is_placed |= encounter.a == jelly.slot || encounter.b == jelly.slot;
    }
    jelly.softness = softness;
    jelly.scale = shape.scale;
    jelly.stuff = Stuff(*jelly.tissue, softness, shape.scale);
  }
  if (!shape.is_bent) bend_shape(world, jelly);
}

void Jellies::notice(World& world, int slot) {
  std::shared_ptr<const physics::Shape>& shape = world.shapes[slot];
  const Jelly* known = find_in(jellies_, slot);
  const bool is_soft = world.motions[slot].soft;
  const bool is_same = known != nullptr && is_soft && known->tissue->mesh == shape->blueprint.mesh;
  if (known == nullptr && !is_soft) return;
  if (!is_same) {
    remove(world, slot);
    physics::drop_soft_bearings(world, slot);
    if (shape->is_bent) shape = std::make_shared<physics::Shape>(shape->blueprint, shape->scale);
    if (is_soft) {
      Jelly& added = *jellies_.emplace(place_in(jellies_, slot));
      added.slot = slot;
      added.bulk_velocity = world.velocities[slot];
    }
  }
  if (is_soft) update(world, *place_in(jellies_, slot));
  world.motions[slot].reach = shape->reach;
  physics::fit_box(world, slot);
  for (const int joint : world.joints_of[slot]) {
    bend_anchors(world, joint);
    if (!is_same) world.joints[joint].load = {};
  }
}

void Jellies::remove(World& world, int slot) {
  for (Encounter& encounter : encounters_) {
    if (encounter.a == slot || encounter.b == slot) report_parting(world, encounter);
  }
  std::erase_if(encounters_, [&](const Encounter& each) { return each.a == slot || each.b == slot; });
  if (find_in(jellies_, slot) != nullptr) jellies_.erase(place_in(jellies_, slot));
}

void Jellies::revive(World& world) {
  for (Jelly& jelly : jellies_) update(world, jelly);
}

void Jellies::bend_anchors(World& world, int joint) const {
  soft::bend_anchors(jellies_, world.joints[joint].settings);
}

physics::Partner* Jellies::partner(World& world) {
  for (Jelly& jelly : jellies_) {
    update(world, jelly);  // A tween may have changed its scale.
    if (!world.motions[jelly.slot].awake()) jelly.previous_bends = jelly.bends;
  }
  if (jellies_.empty() || (world.awake.empty() && world.edited.empty())) return nullptr;
  return &solver_.get(jellies_, encounters_);
}

void Jellies::add_bends(int slot, double lag, std::vector<Vec>& bends) const {
  const Jelly* jelly = find_in(jellies_, slot);
  for (std::size_t node = 0; jelly != nullptr && node < jelly->bends.size(); ++node)
    bends.push_back(jelly->bends[node] +
                    (jelly->previous_bends[node] - jelly->bends[node]) * static_cast<float>(lag));
}

Vec64 Jellies::bent(int slot, Vec64 point) const {
  const Jelly* jelly = find_in(jellies_, slot);
  return jelly != nullptr ? soft::bent(*jelly, point) : point;
}

Vec64 Jellies::unbent(int slot, Vec64 point) const {
  const Jelly* jelly = find_in(jellies_, slot);
  return jelly != nullptr ? soft::unbent(*jelly, point) : point;
}

double Jellies::inner_energy(const World& world, int slot) const {
  if (find_in(jellies_, slot) == nullptr) return 0;
  Jelly copy = *find_in(jellies_, slot);
  Flesh flesh;
  flesh.load(world, copy);
  return (copy.is_being_undone() ? 0 : flesh.elastic_energy()) + flesh.flutter_energy();
}

}  // namespace jounce::soft
