// In a page, a fatal error of the standard library is a trap, which JavaScript gets as an exception. The
// library's own handlers print, and so would bring in stdio and make the module need a system to import from.
#if defined(__wasm__)

#include <__verbose_abort>

void std::__libcpp_verbose_abort(const char*, ...) noexcept { __builtin_trap(); }

extern "C" void __abort_message(const char*, ...) { __builtin_trap(); }

#endif
