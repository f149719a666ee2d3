#include "raster/compositor.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <new>

#include "base/threads.hpp"
#include "base/vector_path.hpp"
#include "raster/paint.hpp"

namespace jounce::raster {
namespace {

// The items that one thread places alone, and those that can be sorted within the second-level cache.
constexpr int kMostUnshared = 4096, kMostInChunk = 16384;
constexpr int kTilesPerBlock = 2;
constexpr int kTilesPerThread = 8;  // A smaller image is done before another thread has woken.

struct Run {
  const Layer* layer;
  int begin, end;
};

// A large layer has equal runs, and as many for each thread.
std::vector<Run> split(std::span<const Layer> layers, int threads) {
  std::vector<Run> runs;
  for (const Layer& layer : layers) {
    const std::int64_t count = std::visit([](const auto& items) { return items.count; }, layer);
    const auto lots = [count](int size) { return (count + size - 1) / size; };
    const std::int64_t parts = std::min(lots(kMostUnshared), lots(kMostInChunk * threads) * threads);
    const auto edge = [&](int part) { return static_cast<int>(count * part / parts); };
    for (int part = 0; part < parts; ++part) runs.push_back({&layer, edge(part), edge(part + 1)});
  }
  return runs;
}

// Returns whether there was anything to paint.
bool paint_chunks(const PaintKernels& kernels, std::span<const Chunk> chunks, int index, Tile& tile) {
  bool painted = false;
  for (auto first = chunks.begin(), end = first; first != chunks.end(); first = end) {
    const int tiers = first->tiers();
    end = std::find_if(first, chunks.end(), [tiers](const Chunk& chunk) { return chunk.tiers() != tiers; });
    for (int tier = 0; tier < tiers; ++tier) {
      for (const Chunk& chunk : std::span(first, end)) {
        const Marks marks = chunk.marks_in(index, tier);
        if (marks.begin == marks.end) continue;
        kernels.paint(tile, marks);
        painted = true;
      }
    }
  }
  return painted;
}

// Kept, so that its spare pixels need not be set again. Not every system aligns a thread's own variables.
Tile& own_tile() {
  thread_local std::array<std::byte, sizeof(Tile) + alignof(Tile)> room;
  void* start = room.data();
  std::size_t size = room.size();
  return *static_cast<Tile*>(std::align(alignof(Tile), sizeof(Tile), start, size));
}

}  // namespace

void Compositor::draw(const Image& image, View view, Color background, std::span<const Layer> layers,
                      int threads) {
  const Grid grid{image.width, image.height, view};
  threads = std::clamp(threads, 1, 1 + grid.tiles() / kTilesPerThread);
  const std::vector<Run> runs = split(layers, threads);
  chunks_.resize(runs.size());

  std::atomic<bool> out_of_memory = false;
  parallel_for(threads, static_cast<int>(runs.size()), 1, [&](int i, int) {
    try {
      chunks_[i].fill(grid, *runs[i].layer, runs[i].begin, runs[i].end);
    } catch (const std::bad_alloc&) {
      out_of_memory = true;
    }
  });
  if (out_of_memory) throw std::bad_alloc();

  const PaintKernels& kernels = JOUNCE_KERNEL(paint_kernels)();
  parallel_for(threads, grid.tiles(), kTilesPerBlock, [&](int begin, int end) {
    Tile& tile = own_tile();
    bool blank = false;
    for (int index = begin; index < end; ++index) {
      tile.left = index % grid.columns() * kTileWidth;
      tile.top = index / grid.columns() * kTileHeight;
      tile.width = std::min(kTileWidth, image.width - tile.left);
      tile.height = std::min(kTileHeight, image.height - tile.top);
      if (!blank) kernels.clear(tile, background);
      // Resolving leaves these backgrounds as they are.
      blank = !paint_chunks(kernels, chunks_, index, tile) && (background == 0 || background >> 24 == 255);
      kernels.resolve(tile, image, blank || background >> 24 == 255);
    }
  });
}

}  // namespace jounce::raster
