// Runs loops on several threads.
#pragma once

#include <algorithm>

namespace jounce {

// A page has one thread, and is built without threads.cpp.
#if defined(__wasm__)
constexpr bool kHasThreads = false;
#else
constexpr bool kHasThreads = true;
#endif

// The number of CPUs that this process may use.
int available_cpus();

// Calls task(context, block) once for each block in [0, blocks), on up to `threads` threads.
void run_blocks(int threads, int blocks, void (*task)(const void*, int), const void* context);

// Calls body(begin, end) for consecutive ranges of `grain` items that cover [0, count), and returns when all
// are done. The ranges do not depend on `threads`, so a body that writes only to its own range gives the
// same result on any number of them. One range runs in place, at no cost. The body must not throw.
template <class Body>
void parallel_for(int threads, int count, int grain, const Body& body) {
  const int blocks = (count + grain - 1) / grain;
  const auto run = [&](int block) { body(block * grain, std::min(count, (block + 1) * grain)); };
  if constexpr (kHasThreads) {
    if (threads > 1 && blocks > 1) {
      const auto task = [](const void* context, int block) {
        (*static_cast<decltype(&run)>(context))(block);
      };
      run_blocks(threads, blocks, task, &run);
      return;
    }
  }
  for (int block = 0; block < blocks; ++block) run(block);
}

}  // namespace jounce
