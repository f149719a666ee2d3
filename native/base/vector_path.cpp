#include "base/vector_path.hpp"

#include <cstdlib>
#include <string_view>

#if defined(JOUNCE_HAS_AVX2) && defined(_MSC_VER)
#include <intrin.h>
#pragma warning(disable : 4996)  // getenv
#elif defined(JOUNCE_HAS_AVX2)
#include <cpuid.h>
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
  // Not __builtin_cpu_supports, which needs a table that some compilers' libraries lack.
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
  if (__get_cpuid(1, &eax, &ebx, &ecx, &edx) == 0 || (ecx & bit_OSXSAVE) == 0) return false;
  __asm__ volatile("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
  const bool system_saves_them = (eax & 6) == 6;
  return system_saves_them && __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) != 0 && (ebx & bit_AVX2) != 0;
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
