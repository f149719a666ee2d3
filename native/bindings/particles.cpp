#include <nanobind/nanobind.h>

namespace nb = nanobind;

namespace jounce::bindings {

void bind_particles(nb::module_) {}

}  // namespace jounce::bindings
