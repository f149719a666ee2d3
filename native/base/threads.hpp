// Runs loops on several threads.
#pragma once

#include <algorithm>
#include <cstddef>
#include <new>
#include <type_traits>

namespace jounce {

// A page has one thread, and is built without threads.cpp.
#if defined(__wasm__)
constexpr bool kHasThreads = false;
#else
constexpr bool kHasThreads = true;
#endif

// The number of CPUs that this process may use.
int available_cpus();

// A call for each block of a loop. With its closure, it reaches another core in one cache line.
struct Task {
  void (*call)(const void* closure, int block);
  alignas(8) std::byte closure[40];
};

// Makes the call once for each block in [0, blocks), on up to `threads` threads.
void run_blocks(int threads, int blocks, const Task& task);

// Calls body(begin, end) for consecutive ranges of `grain` items that cover [0, count), and returns when all
// are done. The ranges do not depend on `threads`, so a body that writes only to its own range gives the
// same result on any number of them. One range runs in place, at no cost. The body must not throw.
template <class Body>
void parallel_for(int threads, int count, int grain, const Body& body) {
  const int blocks = (count + grain - 1) / grain;
  if constexpr (kHasThreads) {
    if (threads > 1 && blocks > 1) {
      constexpr bool kFits = sizeof body + 2 * sizeof(int) <= sizeof(Task::closure) &&
                             std::is_trivially_copy_constructible_v<Body>;
      struct Loop {
        std::conditional_t<kFits, Body, const Body&> body;
        int count, grain;
      };
      static_assert(sizeof(Loop) <= sizeof(Task::closure) && alignof(Loop) <= alignof(Task));
      Task task;
      new (task.closure) Loop{body, count, grain};
      task.call = [](const void* closure, int block) {
        const Loop& loop = *static_cast<const Loop*>(closure);
        loop.body(block * loop.grain, std::min(loop.count, (block + 1) * loop.grain));
      };
      run_blocks(threads, blocks, task);
      return;
    }
  }
  for (int block = 0; block < blocks; ++block) body(block * grain, std::min(count, (block + 1) * grain));
}

}  // namespace jounce
