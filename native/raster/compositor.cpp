#include "raster/compositor.hpp"

#include <atomic>
#include <new>

#include "base/threads.hpp"
#include "base/vector_path.hpp"
#include "raster/paint.hpp"

namespace jounce::raster {
namespace {

constexpr int kChunkItems = 8192;  // Few enough to be sorted within the second-level cache.
constexpr int kTilesPerBlock = 2;
constexpr int kTilesPerThread = 8;  // A smaller image is done before another thread has woken.

struct Run {
  const Layer* layer;
  int begin, end;
};

std::vector<Run> split(std::span<const Layer> layers) {
  std::vector<Run> runs;
  for (const Layer& layer : layers) {
    const int count = std::visit([](const auto& items) { return items.count; }, layer);
    for (int begin = 0; begin < count; begin = runs.back().end) {
      runs.push_back({&layer, begin, begin + std::min(kChunkItems, count - begin)});
    }
  }
  return runs;
}

// Kept, so that its spare pixels need not be set again.
Tile& own_tile() {
  thread_local Tile tile;
  return tile;
}

}  // namespace

void Compositor::draw(const Image& image, View view, Color background, std::span<const Layer> layers,
                      int threads) {
  const Grid grid{image.width, image.height, view};
  const std::vector<Run> runs = split(layers);
  threads = std::min(threads, 1 + grid.tiles() / kTilesPerThread);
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
      blank = background == 0 || background >> 24 == 255;  // Resolving leaves these as they are.
      for (const Chunk& chunk : chunks_) {
        const Marks marks = chunk.marks_in(index);
        if (marks.begin == marks.end) continue;
        kernels.paint(tile, marks);
        blank = false;
      }
      kernels.resolve(tile, image, blank || background >> 24 == 255);
    }
  });
}

}  // namespace jounce::raster
