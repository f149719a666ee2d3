// Readings of soft bodies. jounce/_core/soft.pyi names their arguments.
#include "bindings/records.hpp"
#include "engine/engine.hpp"

namespace nb = nanobind;

namespace jounce::bindings {
namespace {

using namespace engine;

nb::object bends_of(const Engine& engine, nb::ndarray<const std::int32_t, nb::ndim<1>, nb::c_contig> slots,
                    double lag) {
  std::vector<physics::Vec> bends;
  for (std::size_t i = 0; engine.jellies && i < slots.size(); ++i)
    engine.jellies->add_bends(slots(i), lag, bends);
  return bends.empty() ? nb::none() : rows_of<float, 2>(bends);
}

}  // namespace

void bind_soft(nb::module_ module) {
  module.def("bends", &bends_of)
      .def("is_used", [](const Engine& engine) { return static_cast<bool>(engine.jellies); })
      .def("bent", [](const Engine& engine, int slot,
                      Vec64 point) { return engine.jellies ? engine.jellies->bent(slot, point) : point; })
      .def("unbent", [](const Engine& engine, int slot,
                        Vec64 point) { return engine.jellies ? engine.jellies->unbent(slot, point) : point; })
      .def("inner_energy", [](const Engine& engine, int slot) {
        return engine.jellies ? engine.jellies->inner_energy(engine.cast.world, slot) : 0;
      });
}

}  // namespace jounce::bindings
