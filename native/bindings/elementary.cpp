#include "base/elementary.hpp"

#include <nanobind/nanobind.h>
#include <nanobind/stl/pair.h>

#include <utility>

namespace nb = nanobind;

namespace jounce::bindings {

void bind_elementary(nb::module_ module) {
  module.def("cos_sin", [](double radians) {
    const auto [cos, sin] = elementary::cos_sin(radians);
    return std::pair{cos, sin};
  });
  module.def("cos", &elementary::cos);
  module.def("sin", &elementary::sin);
  module.def("tan", &elementary::tan);
  module.def("atan2", &elementary::atan2);
  module.def("exp", &elementary::exp);
  module.def("expm1", &elementary::expm1);
  module.def("log", &elementary::log);
}

}  // namespace jounce::bindings
