#include <nanobind/nanobind.h>

#include "base/threads.hpp"

namespace nb = nanobind;

namespace jounce::bindings {
void bind_elementary(nb::module_ module);
void bind_physics(nb::module_ module);
void bind_picking(nb::module_ module);
void bind_particles(nb::module_ module);
void bind_engine(nb::module_ module);
void bind_edits(nb::module_ module, nb::module_ deeds_module);
void bind_liquid(nb::module_ module);
void bind_soft(nb::module_ module);
void bind_raster(nb::module_ module);
}  // namespace jounce::bindings

NB_MODULE(_core, module) {
  nb::set_leak_warnings(false);  // A scene that is alive at exit is no fault.
  module.def("available_cpus", &jounce::available_cpus);
  jounce::bindings::bind_elementary(module.def_submodule("elementary"));
  jounce::bindings::bind_physics(module.def_submodule("physics"));
  jounce::bindings::bind_picking(module.def_submodule("picking"));
  jounce::bindings::bind_particles(module.def_submodule("particles"));
  jounce::bindings::bind_engine(module.def_submodule("engine"));
  jounce::bindings::bind_edits(module.def_submodule("edits"), module.def_submodule("deeds"));
  jounce::bindings::bind_liquid(module.def_submodule("liquid"));
  jounce::bindings::bind_soft(module.def_submodule("soft"));
  jounce::bindings::bind_raster(module.def_submodule("raster"));
}
