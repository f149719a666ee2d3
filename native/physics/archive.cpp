#include "physics/archive.hpp"

#include <map>
#include <stdexcept>

namespace jounce::physics {
namespace {

// Changes with the layout of the data, so that another build's bytes are refused.
constexpr std::uint64_t kSignature = sizeof(Body) + (sizeof(Motion) << 10) + (sizeof(Pair) << 20) +
                                     (std::uint64_t{sizeof(Joint)} << 30) +
                                     (std::uint64_t{sizeof(Batch)} << 40);

// Writes to `output` if there is one, and reads from `input` if not.
struct Archive {
  std::vector<char>* output;
  std::span<const char> input;

  template <class... Values>
  void operator()(Values&... values) {
    (transfer(values), ...);
  }

  template <class T>
  void transfer(T& value) {
    static_assert(std::is_trivially_copyable_v<T>);
    bytes(&value, sizeof value);
  }

  template <class T>
  void transfer(std::vector<T>& values) {
    std::uint64_t size = values.size();
    transfer(size);
    if (output == nullptr) require(size);
    values.resize(size);
    if constexpr (std::is_trivially_copyable_v<T>) {
      if (size > 0) bytes(values.data(), size * sizeof(T));
    } else {
      for (T& value : values) transfer(value);
    }
  }

  void require(std::uint64_t size) const {
    if (size > input.size()) throw std::invalid_argument("The pickled scene is damaged.");
  }

  void bytes(void* data, std::size_t size) {
    if (output != nullptr) {
      output->insert(output->end(), static_cast<char*>(data), static_cast<char*>(data) + size);
      return;
    }
    require(size);
    std::memcpy(data, input.data(), size);
    input = input.subspan(size);
  }
};

// Each shape stands once, at the first body that has it.
void transfer_shapes(Archive& archive, World& world) {
  std::map<const Shape*, int> first_owner;
  world.shapes.resize(world.bodies.size());
  for (int body = 1; body < std::ssize(world.bodies); ++body) {
    if (world.bodies[body].id == 0) continue;
    auto& shape = world.shapes[body];
    const bool writing = archive.output != nullptr;
    int owner = writing ? first_owner.try_emplace(shape.get(), body).first->second : 0;
    archive(owner);
    if (owner != body) {
      shape = world.shapes.at(owner);
      continue;
    }
    Blueprint blueprint = writing ? shape->blueprint : Blueprint{};
    double scale = writing ? shape->scale : 1;
    archive(blueprint.vertices, blueprint.starts, blueprint.radii, blueprint.area, blueprint.moment,
            blueprint.centroid, blueprint.arcs, blueprint.arc_of_vertex, blueprint.bulge, blueprint.dent,
            blueprint.wobble, scale);
    if (!writing) shape = std::make_shared<Shape>(std::move(blueprint), scale);
  }
}

void transfer_world(Archive& archive, World& world) {
  std::uint64_t signature = kSignature;
  archive(signature);
  if (signature != kSignature)
    throw std::invalid_argument("The scene was pickled by another version of Jounce.");
  archive(world.step_time, world.may_sleep, world.threads, world.gravity, world.fields, world.reports_touches,
          world.steps, world.bodies, world.poses, world.velocities, world.supports, world.leads, world.moves,
          world.motions, world.neighbours, world.joints_of, world.awake, world.edited, world.sensors,
          world.crowd, world.free_bodies, world.pairs, world.joints, world.free_pairs, world.free_joints,
          world.events, world.substeps, world.substep_time, world.any_closing);
  world.grid.serialize(archive);
  world.contacts.serialize(archive);
  transfer_shapes(archive, world);
}

}  // namespace

std::vector<char> save(World& world) {
  std::vector<char> bytes;
  Archive archive{&bytes, {}};
  transfer_world(archive, world);
  return bytes;
}

World load(std::span<const char> bytes) {
  World world(60, true, 1);
  Archive archive{nullptr, bytes};
  transfer_world(archive, world);
  return world;
}

}  // namespace jounce::physics
