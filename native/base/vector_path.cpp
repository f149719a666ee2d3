#include "base/vector_path.hpp"

#include <cstdlib>
#include <string_view>

#if defined(JOUNCE_HAS_AVX2) && defined(_MSC_VER)
#include <intrin.h>
#pragma warning(disable : 4996)  // getenv
#endif

namespace jounce {
namespace {

bool cpu_has_avx2() {
#if !defined(JOUNCE_HAS_AVX2)
  return false;
#elif defined(_MSC_VER)
  int registers[4];
  __cpuid(registers, 1);
  const bool system_saves_them = (registers[2] & (1 << 27)) != 0 && (_xgetbv(0) & 6) == 6;
  __cpuidex(registers, 7, 0);
  return system_saves_them && (registers[1] & (1 << 5)) != 0;
#else
  return __builtin_cpu_supports("avx2");
#endif
}

}  // namespace

bool use_avx2() {
  static const bool chosen = [] {
    const char* wanted = std::getenv("JOUNCE_VECTOR");
    return cpu_has_avx2() && !(wanted != nullptr && std::string_view(wanted) == "portable");
  }();
  return chosen;
}

}  // namespace jounce
