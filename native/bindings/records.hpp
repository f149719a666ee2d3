// How the core's values cross into Python.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include <memory>

#include "base/fields.hpp"
#include "physics/math.hpp"

namespace jounce::bindings {

// What many bodies or snapshots share. It needs no lock of Python's to be let go.
template <class T>
struct Shared {
  std::shared_ptr<const T> pointer;
};

template <class Record, class Result, class... Fields>
auto maker_of(std::tuple<Fields&...>*) {
  return [](Fields... fields) { return Result{Record{std::move(fields)...}}; };
}

// Defines a function that takes a record's fields in their order, and returns it as a `Result`.
template <class Record, class Result = Record, class... Names>
void def_maker(nanobind::module_ module, const char* name, Names... names) {
  using Fields = decltype(fields_of(std::declval<Record&>()));
  if constexpr (std::is_same_v<Record, Result>) nanobind::class_<Record>(module, name);
  const std::string function = static_cast<char>(std::tolower(name[0])) + std::string(name + 1);
  module.def(function.c_str(), maker_of<Record, Result>(static_cast<Fields*>(nullptr)),
             nanobind::arg(names).none()...);
}

// A copy, with each value as a row of so many `Number`.
template <class Number, std::size_t kColumns, class T>
nanobind::object rows_of(const std::vector<T>& values) {
  const nanobind::ndarray<nanobind::numpy, const Number> rows(values.data(), {values.size(), kColumns});
  return nanobind::cast(rows, nanobind::rv_policy::copy);
}

}  // namespace jounce::bindings

namespace nanobind::detail {

template <>
struct type_caster<jounce::physics::Vec64> {
  using Pair = make_caster<std::pair<double, double>>;
  NB_TYPE_CASTER(jounce::physics::Vec64, Pair::Name)

  bool from_python(handle source, uint32_t flags, cleanup_list* cleanup) noexcept {
    Pair pair;
    if (!pair.from_python(source, flags, cleanup)) return false;
    std::tie(value.x, value.y) = pair.operator std::pair<double, double>();
    return true;
  }
  static handle from_cpp(Value vector, rv_policy policy, cleanup_list* cleanup) noexcept {
    return Pair::from_cpp(std::pair(vector.x, vector.y), policy, cleanup);
  }
};

template <class T>
struct type_caster<std::shared_ptr<const T>> {
  using Holder = make_caster<jounce::bindings::Shared<T>>;
  NB_TYPE_CASTER(std::shared_ptr<const T>, Holder::Name)

  bool from_python(handle source, uint32_t flags, cleanup_list* cleanup) noexcept {
    Holder holder;
    if (source.is_none()) return true;
    if (!holder.from_python(source, flags, cleanup)) return false;
    value = static_cast<jounce::bindings::Shared<T>*>(holder)->pointer;
    return true;
  }
};

}  // namespace nanobind::detail
