// The fields of a plain struct, by position. So no record needs a hand-kept list for archives or for Python.
// The struct must have no base class and no C array.
#pragma once

#include <cstddef>
#include <tuple>

namespace jounce {

struct AnyField {
  template <class T>
  operator T() const;
};

template <class Record, class... Counted>
consteval std::size_t count_fields() {
  if constexpr (requires { Record{Counted{}..., AnyField{}}; }) {
    return count_fields<Record, Counted..., AnyField>();
  } else {
    return sizeof...(Counted);
  }
}

// A tuple of references to them.
template <class Record>
auto fields_of([[maybe_unused]] Record& record) {
  constexpr std::size_t kCount = count_fields<std::remove_const_t<Record>>();
  static_assert(kCount <= 27, "Add a line below");
#define JOUNCE_TIE(count, ...)       \
  if constexpr (kCount == (count)) { \
    auto& [__VA_ARGS__] = record;    \
    return std::tie(__VA_ARGS__);    \
  }
  if constexpr (kCount == 0) return std::tie();
  JOUNCE_TIE(1, a)
  JOUNCE_TIE(2, a, b)
  JOUNCE_TIE(3, a, b, c)
  JOUNCE_TIE(4, a, b, c, d)
  JOUNCE_TIE(5, a, b, c, d, e)
  JOUNCE_TIE(6, a, b, c, d, e, f)
  JOUNCE_TIE(7, a, b, c, d, e, f, g)
  JOUNCE_TIE(8, a, b, c, d, e, f, g, h)
  JOUNCE_TIE(9, a, b, c, d, e, f, g, h, i)
  JOUNCE_TIE(10, a, b, c, d, e, f, g, h, i, j)
  JOUNCE_TIE(11, a, b, c, d, e, f, g, h, i, j, k)
  JOUNCE_TIE(12, a, b, c, d, e, f, g, h, i, j, k, l)
  JOUNCE_TIE(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
  JOUNCE_TIE(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
  JOUNCE_TIE(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
  JOUNCE_TIE(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
  JOUNCE_TIE(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
  JOUNCE_TIE(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
  JOUNCE_TIE(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
  JOUNCE_TIE(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
  JOUNCE_TIE(21, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u)
  JOUNCE_TIE(22, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v)
  JOUNCE_TIE(23, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w)
  JOUNCE_TIE(24, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x)
  JOUNCE_TIE(25, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y)
  JOUNCE_TIE(26, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z)
  JOUNCE_TIE(27, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, aa)
#undef JOUNCE_TIE
}

}  // namespace jounce
