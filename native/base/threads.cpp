// One pool of workers serves the process. The calling thread works too, and takes over any block that no
// worker has claimed, so a worker that the system has descheduled delays nothing it has not begun.
#include "base/threads.hpp"

#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <span>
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
  void run(int threads, int blocks, const Task& task) {
    if (busy_.exchange(true, std::memory_order_acquire)) {  // Another caller has the workers.
      for (int block = 0; block < blocks; ++block) task.call(task.closure, block);
      return;
    }
    threads = hire(std::min({threads, blocks, kMaxThreads}));
    // The caller keeps the first block, so it need not wait for the others to be seen.
    for (int i = threads - 1; i >= 0; --i) {
      const auto edge = [&](int share) { return static_cast<std::uint64_t>(blocks) * share / threads; };
      const std::uint64_t first = i == 0 ? 1 : edge(i), end = edge(i + 1);
      if (first == end) continue;
      shares_[i].task = task;
      shares_[i].threads.store(threads, std::memory_order_relaxed);
      shares_[i].range.store(first << 32 | end, std::memory_order_release);
    }
    // One that falls asleep at this very moment misses only this loop.
    for (Bed& bed : std::span(beds_).first(threads)) {
      if (!bed.is_taken.load(std::memory_order_relaxed)) continue;
      const std::lock_guard lock(bed.mutex);
      bed.alarm.notify_one();
    }
    task.call(task.closure, 0);
    expected_ += blocks - 1 - work(0, threads);
    for (int spins = 0; done_.load(std::memory_order_acquire) != expected_; ++spins) {
      spins < 2000 ? relax() : std::this_thread::yield();
    }
    busy_.store(false, std::memory_order_release);
  }

 private:
  // The blocks [range >> 32, range & 0xffffffff) that are still unclaimed. A thread takes its own from the
  // front, which keeps the same data on the same core from loop to loop, and then others' from the back.
  struct alignas(64) Share {
    std::atomic<std::uint64_t> range{0};
    std::atomic<int> threads{0};
    Task task{};  // Only one who has claimed a block may read it.
  };

  // Each worker has its own, so that a loop wakes only those that it needs.
  struct Bed {
    std::atomic<bool> is_taken{false};
    std::mutex mutex;
    std::condition_variable alarm;
  };

  static bool has_blocks(std::uint64_t range) { return (range >> 32) < (range & 0xffffffff); }

  int hire(int threads) {
    try {
      for (; hired_ < threads; ++hired_) std::thread([this, index = hired_] { serve(index); }).detach();
    } catch (const std::system_error&) {
      return hired_;
    }
    return threads;
  }

  // Returns how many blocks it has run.
  std::uint32_t work(int index, int threads) {
    std::uint32_t finished = 0;
    for (int i = 0; i < threads; ++i) {
      Share& share = shares_[(index + i) % threads];
      for (std::uint64_t seen = share.range.load(std::memory_order_relaxed); has_blocks(seen);) {
        const std::uint64_t rest = i == 0 ? seen + (1ull << 32) : seen - 1;
        if (!share.range.compare_exchange_weak(seen, rest, std::memory_order_acquire)) continue;
        share.task.call(share.task.closure, static_cast<int>(i == 0 ? seen >> 32 : rest & 0xffffffff));
        ++finished;
        seen = rest;
      }
    }
    return finished;
  }

  void serve(int index) {
    const Share& own = shares_[index];
    Bed& bed = beds_[index];
    for (;;) {
      auto deadline = std::chrono::steady_clock::now() + kWatchTime;
      for (int spins = 1; !has_blocks(own.range.load(std::memory_order_acquire)); ++spins) {
        relax();
        if (spins % 256 != 0) continue;
        std::this_thread::yield();
        if (std::chrono::steady_clock::now() < deadline) continue;
        std::unique_lock lock(bed.mutex);
        bed.is_taken = true;
        if (!has_blocks(own.range.load())) bed.alarm.wait(lock);
        bed.is_taken = false;
        deadline = std::chrono::steady_clock::now() + kWatchTime;
      }
      const std::uint32_t finished = work(index, own.threads.load(std::memory_order_relaxed));
      if (finished > 0) done_.fetch_add(finished, std::memory_order_release);
    }
  }

  std::array<Share, kMaxThreads> shares_;
  alignas(64) std::atomic<std::uint32_t> done_{0};  // The blocks that workers have ever run.
  alignas(64) std::atomic<bool> busy_{false};
  std::uint32_t expected_ = 0;  // What that will be when this loop ends.
  int hired_ = 1;
  std::array<Bed, kMaxThreads> beds_;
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

void run_blocks(int threads, int blocks, const Task& task) { pool().run(threads, blocks, task); }

}  // namespace jounce
