// Chooses, at run time, between the two builds of the vector kernels.
#pragma once

namespace jounce {

// True when the AVX2 build is in use: the CPU has it, and JOUNCE_VECTOR is not "portable".
bool use_avx2();

}  // namespace jounce

// Names the kernel `name` of the build in use. A header declares the kernel in both jounce::portable and
// jounce::avx2; a *_lanes.cpp file defines it once, in jounce::JOUNCE_LANES.
#ifdef JOUNCE_HAS_AVX2
#define JOUNCE_KERNEL(name) (::jounce::use_avx2() ? ::jounce::avx2::name : ::jounce::portable::name)
#else
#define JOUNCE_KERNEL(name) (::jounce::portable::name)
#endif
