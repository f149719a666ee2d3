// Stands in for bcryptprimitives.dll, which Wine 8 lacks. Libraries in Rust, such as resvg, import this from
// it.
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) {
  return RtlGenRandom(bytes, (ULONG)count);
}
