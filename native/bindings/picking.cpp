#include "physics/picking.hpp"

#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

namespace nb = nanobind;

namespace jounce::bindings {
namespace {

using namespace physics;

using Slot =
    std::pair<int, std::array<double, 4>>;  // With the x, y, degrees and scale at which it was drawn.

std::optional<Pick> pick_among(const World& world, const std::vector<Slot>& slots,
                               std::array<double, 2> point, double reach) {
  std::vector<Drawn> drawn;
  for (const auto& [slot, pose] : slots) {
    if (slot <= 0 || slot >= std::ssize(world.bodies) || world.bodies[slot].id == 0)
      throw nb::index_error("no such body");
    const auto [x, y, degrees, scale] = pose;
    drawn.push_back({slot, {x, y}, degrees, scale});
  }
  return pick(world, drawn, {point[0], point[1]}, reach);
}

}  // namespace

void bind_picking(nb::module_ module) {
  nb::class_<Pick>(module, "Pick")
      .def_ro("slot", &Pick::body)
      .def_prop_ro("local", [](const Pick& found) { return std::pair{found.local.x, found.local.y}; })
      .def_ro("distance", &Pick::distance);
  module.def("pick", &pick_among);
}

}  // namespace jounce::bindings
