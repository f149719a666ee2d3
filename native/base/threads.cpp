// One pool of workers serves the process. The calling thread works too, and takes over any block that no
// worker has claimed, so a worker that the system has descheduled delays nothing it has not begun.
#include "base/threads.hpp"

#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <system_error>
#include <thread>

#if defined(__linux__)
#include <sched.h>
#endif
#if !defined(_WIN32)
#include <pthread.h>
#endif
#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#endif

namespace jounce {
namespace {

constexpr int kMaxThreads = 32;
// How long an idle worker watches for work before it sleeps. Shorter, and it is asleep at the next phase of
// a step; longer, and it burns CPU between frames.
constexpr auto kWatchTime = std::chrono::microseconds(400);

void relax() {
#if defined(__SSE2__) || defined(_M_X64)
  _mm_pause();
#endif
}

class Pool {
 public:
  void run(int threads, int blocks, void (*task)(const void*, int), const void* context) {
    if (busy_.exchange(true, std::memory_order_acquire)) {  // Another caller has the workers.
      for (int block = 0; block < blocks; ++block) task(context, block);
      return;
    }
    threads = hire(std::min({threads, blocks, kMaxThreads}));
    task_ = task;
    context_ = context;
    done_.store(0, std::memory_order_relaxed);
    for (int i = 0; i < threads; ++i) {
      const auto edge = [&](int share) { return static_cast<std::uint64_t>(blocks) * share / threads; };
      shares_[i].range.store(edge(i) << 32 | edge(i + 1), std::memory_order_release);
    }
    active_.store(threads, std::memory_order_relaxed);
    round_.fetch_add(1);
    if (sleepers_.load() > 0) {
      const std::lock_guard lock(mutex_);
      wake_.notify_all();
    }
    work(0);
    for (int spins = 0; done_.load(std::memory_order_acquire) != blocks; ++spins) {
      spins < 2000 ? relax() : std::this_thread::yield();
    }
    busy_.store(false, std::memory_order_release);
  }

 private:
  // The blocks [range >> 32, range & 0xffffffff) that are still unclaimed. A thread takes its own from the
  // front, which keeps the same data on the same core from loop to loop, and then others' from the back.
  struct alignas(64) Share {
    std::atomic<std::uint64_t> range{0};
  };

  int hire(int threads) {
    try {
      for (; hired_ < threads; ++hired_) std::thread([this, index = hired_] { serve(index); }).detach();
    } catch (const std::system_error&) {
      return hired_;
    }
    return threads;
  }

  void work(int index) {
    const int threads = active_.load(std::memory_order_relaxed);
    if (index >= threads) return;
    int finished = 0;
    for (int i = 0; i < threads; ++i) {
      auto& range = shares_[(index + i) % threads].range;
      std::uint64_t seen = range.load(std::memory_order_relaxed);
      while ((seen >> 32) < (seen & 0xffffffff)) {
        const std::uint64_t rest = i == 0 ? seen + (1ull << 32) : seen - 1;
        if (!range.compare_exchange_weak(seen, rest, std::memory_order_acquire)) continue;
        task_(context_, static_cast<int>(i == 0 ? seen >> 32 : rest & 0xffffffff));
        ++finished;
        seen = rest;
      }
    }
    if (finished > 0) done_.fetch_add(finished, std::memory_order_release);
  }

  void serve(int index) {
    for (std::uint32_t seen = 0;;) {
      const auto deadline = std::chrono::steady_clock::now() + kWatchTime;
      for (int spins = 1; round_.load(std::memory_order_acquire) == seen; ++spins) {
        relax();
        if (spins % 256 != 0) continue;
        std::this_thread::yield();
        if (std::chrono::steady_clock::now() < deadline) continue;
        std::unique_lock lock(mutex_);
        sleepers_.fetch_add(1);
        wake_.wait(lock, [&] { return round_.load() != seen; });
        sleepers_.fetch_sub(1);
      }
      seen = round_.load(std::memory_order_acquire);
      work(index);
    }
  }

  std::array<Share, kMaxThreads> shares_;
  alignas(64) std::atomic<int> done_{0};
  alignas(64) std::atomic<std::uint32_t> round_{0};
  std::atomic<int> active_{0};
  void (*task_)(const void*, int) = nullptr;
  const void* context_ = nullptr;
  alignas(64) std::atomic<bool> busy_{false};
  std::atomic<int> sleepers_{0};
  int hired_ = 1;
  std::mutex mutex_;
  std::condition_variable wake_;
};

// Never destroyed, because its workers outlive static destructors. A forked child has none of the workers,
// so it starts a new pool.
Pool& pool() {
  static Pool* current = [] {
#if !defined(_WIN32)
    pthread_atfork(nullptr, nullptr, [] { current = new Pool; });
#endif
    return new Pool;
  }();
  return *current;
}

}  // namespace

int available_cpus() {
#if defined(__linux__)
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return std::max(1, CPU_COUNT(&allowed));
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

void run_blocks(int threads, int blocks, void (*task)(const void*, int), const void* context) {
  pool().run(threads, blocks, task, context);
}

}  // namespace jounce
