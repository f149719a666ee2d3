#include "raster/figure.hpp"
#include "raster/pixels.hpp"

namespace jounce::JOUNCE_LANES {
namespace {

using namespace raster;

constexpr float kFaintest = 1.0f / 4096;  // Less coverage than this is the rounding of a sum.

// The exact share of each pixel of a tile that an area covers, kept as its changes along each row.
class Coverage {
 public:
  // Takes the edge from the tile's corner.
  void add(const Edge& edge, const Tile& tile) {
    const double top = most(least(edge.y0, edge.y1), 0.0);
    const double bottom = least<double>(most(edge.y0, edge.y1), tile.height);
    if (top >= bottom || least(edge.x0, edge.x1) >= tile.width) return;
    const double slope = (edge.x1 - edge.x0) / (edge.y1 - edge.y0), sign = edge.y1 > edge.y0 ? 1 : -1;
    const bool is_before = most(edge.x0, edge.x1) <= 0;
    for (int y = static_cast<int>(top); y < bottom; ++y) {
      const double from = most<double>(top, y), to = least<double>(bottom, y + 1), rise = sign * (to - from);
      if (is_before) {
        rows_[y].before += rise;
        continue;
      }
      const double a = edge.x0 + (from - edge.y0) * slope, b = edge.x0 + (to - edge.y0) * slope;
      rows_[y].cross(least(a, b), most(a, b), rise, tile.width);
    }
  }

  // Calls use(x, y, weights) for each run of 8 pixels that is covered at all, and leaves nothing behind.
  template <class Use>
  void drain(const Tile& tile, const Use& use) {
    for (int y = 0; y < tile.height; ++y) {
      Row& row = rows_[y];
      auto sum = static_cast<float>(row.before);
      std::uint16_t weights[kLanes];
      for (int x = 0; x < tile.width;) {
        if (row.touched >> (x / kLanes) & 1) {
          float sums[kLanes];
          for (int i = 0; i < kLanes; ++i) sums[i] = sum += row.changes[x + i];
          F8(0.0f).store(row.changes + x);
          weigh(F8::load(sums), weights);
          use(x, y, weights);
          x += kLanes;
          continue;
        }
        const unsigned ahead = row.touched >> (x / kLanes);
        const bool shows = most(sum, -sum) > kFaintest;
        if (!shows && ahead == 0) break;
        weigh(F8(sum), weights);
        for (; x < tile.width && !(row.touched >> (x / kLanes) & 1); x += kLanes) {
          if (shows) use(x, y, weights);
        }
      }
      row.before = 0;
      row.touched = 0;
    }
  }

 private:
  struct Row {
    float changes[kTileWidth];
    double before;     // The coverage that enters from the left.
    unsigned touched;  // A bit for each run of 8 pixels with a change.

    // An edge that runs between these two x while it rises by so much of the row.
    void cross(double left, double right, double rise, int width) {
      right = most(right, left + 1e-6);
      const double rise_by_x = rise / (right - left);
      if (left < 0) before += right <= 0 ? rise : -left * rise_by_x;
      const double end = least<double>(right, width);
      for (double from = most(left, 0.0); from < end;) {
        const int x = static_cast<int>(from);
        const double to = least<double>(end, x + 1), part = (to - from) * rise_by_x;
        const double beyond = part * ((from + to) / 2 - x);
        change(x, part - beyond);
        if (x + 1 < width) change(x + 1, beyond);
        from = to;
      }
    }

    void change(int x, double amount) {
      changes[x] += static_cast<float>(amount);
      touched |= 1u << (x / kLanes);
    }
  };

  static void weigh(F8 sums, std::uint16_t* weights) {
    truncate(min(max(sums, 0.0f - sums), 1.0f) * kFull, weights);
  }

  Row rows_[kTileHeight] = {};
};

// Paints strips on tiles that have `samples` pixels along each side of one of the image's.
class Filler {
 public:
  Filler(const Edge* edges, int samples) : edges_(edges), samples_(samples) {}

  void paint(Tile& tile, const Strip* strip, const Strip* end) {
    while (strip != end) {
      const Strip* const first = strip;
      while (strip != end && strip->ink.veil == first->ink.veil) ++strip;
      if (first->ink.veil == 0) {
        fill(tile, first, strip);
      } else {
        fill_veiled(tile, first, strip);
      }
    }
  }

 private:
  void fill_veiled(Tile& tile, const Strip* first, const Strip* end) {
    Tile veil;
    begin_empty(veil, tile.left, tile.top, tile.width, tile.height);
    fill(veil, first, end);
    const Pixels opacity = repeat(gray(first->ink.veil_opacity));
    for (int y = 0; y < tile.height; ++y) {
      for (int x = 0; x < tile.width; x += kPixels)
        blend<false>(tile.row(y) + x, times(load(veil.row(y) + x), opacity));
    }
  }

  void fill(Tile& tile, const Strip* strip, const Strip* end) {
    for (; strip != end; ++strip) {
      if (strip->right * samples_ <= tile.left || strip->left * samples_ >= tile.left + tile.width) continue;
      for (const Edge* edge = edges_ + strip->begin; edge != edges_ + strip->end; ++edge) {
        coverage_.add({edge->x0 * samples_ - tile.left, edge->y0 * samples_ - tile.top,
                       edge->x1 * samples_ - tile.left, edge->y1 * samples_ - tile.top},
                      tile);
      }
      if (strip->ink.shade.texels != nullptr) {
        shade(tile, strip->ink.shade);
        continue;
      }
      const Pixels color = premultiplied(strip->ink.color);
      coverage_.drain(tile, [&](int x, int y, const std::uint16_t* weights) {
        for (int i = 0; i < kLanes; i += kPixels)
          blend<false>(tile.row(y) + x + i, times(spread(weights + i), color));
      });
    }
  }

  void shade(Tile& tile, const Shade& shade) {
    const std::ptrdiff_t stride = std::ptrdiff_t{shade.width} * 4;
    const double step = 1.0 / samples_;
    coverage_.drain(tile, [&](int x, int y, const std::uint16_t* weights) {
      const auto along = [&](const Slope& slope) {
        const double first = slope.by_x * (tile.left + x + 0.5) + slope.by_y * (tile.top + y + 0.5);
        return F8::load(kOffsets) * static_cast<float>(slope.by_x * step) +
               static_cast<float>(slope.at_origin + first * step);
      };
      const F8 u = along(shade.u), v = along(shade.v);
      const Lookup across(shade.is_radial ? sqrt(u * u + v * v) : u, shade.width), down(v, shade.height);
      const std::uint8_t* at[kLanes];
      for (int i = 0; i < kLanes; ++i)
        at[i] = shade.texels + down.texels[i] * stride + std::ptrdiff_t{across.texels[i]} * 4;
      for (int i = 0; i < kLanes; i += kPixels) {
        const Pixels color =
            bilinear(gather(at + i, stride), spread(across.weights + i), spread(down.weights + i));
        blend<false>(tile.row(y) + x + i, times(spread(weights + i), color));
      }
    });
  }

  // The texels before 8 places along one side of a shade, and the weights of those after them.
  struct Lookup {
    std::uint16_t texels[kLanes], weights[kLanes];

    Lookup(F8 places, int count) {
      places = min(max(places, 0.0f), static_cast<float>(count - 1));
      const F8 whole = min(max(rounded(places - 0.5f), 0.0f), static_cast<float>(count - 2));
      truncate(whole, texels);
      truncate((places - whole) * kFull, weights);
    }
  };

  const Edge* edges_;
  int samples_;
  Coverage coverage_;
};

bool crosses(const Strip& strip, const Edge* edges, const Tile& tile) {
  for (const Edge* edge = edges + strip.begin; edge != edges + strip.end; ++edge) {
    if (most(edge->x0, edge->x1) > tile.left && least(edge->x0, edge->x1) < tile.left + tile.width)
      return true;
  }
  return false;
}

// Whether a strip with no edge in the tile hides all that is behind it.
bool hides(const Strip& strip, const Edge* edges, const Tile& tile) {
  if (strip.ink.color >> 24 != 255 || strip.ink.veil != 0) return false;
  const double y = tile.top + 0.5;
  bool is_inside = false;
  for (const Edge* edge = edges + strip.begin; edge != edges + strip.end; ++edge)
    is_inside ^= most(edge->x0, edge->x1) <= tile.left && (edge->y0 < y) != (edge->y1 < y);
  return is_inside;
}

// Leaves the mean of each four pixels of two rows at the start of the first.
void halve(Pixel* upper, const Pixel* lower, int count) {
  const auto quarter = [](Pixel pixel) { return pixel >> 2 & gray(0x3fff); };
  for (int x = 0; x < count; ++x, lower += 2) {
    const Pixel* const pair = upper + std::ptrdiff_t{2} * x;
    upper[x] = quarter(pair[0]) + quarter(pair[1]) + quarter(lower[0]) + quarter(lower[1]);
  }
}

}  // namespace

void paint_band(Tile& tile, const Band& band, const Marks& marks, Color tint_color) {
  const Strip* const end = marks.strips + band.end;
  const Strip* first = end;
  int crossing = 0;
  while (first != marks.strips + band.begin) {
    if (crosses(*--first, marks.edges, tile)) {
      ++crossing;
    } else if (hides(*first, marks.edges, tile)) {
      break;
    }
  }
  // Where two areas meet within a sample, a quarter of what is behind shows through. Finer samples halve
  // that.
  const int samples = crossing > 1 ? 2 : 1;
  Filler filler(marks.edges, samples);
  if (samples == 1 && tint_color == 0xffffffff && band.wash == 0 && !marks.additive)
    return filler.paint(tile, first, end);

  const Pixels tint = premultiplied(tint_color), wash = repeat(band.wash);
  for (int top = 0; top < tile.height; top += kTileHeight / samples) {
    for (int left = 0; left < tile.width; left += kTileWidth / samples) {
      const int width = least(tile.width - left, kTileWidth / samples);
      const int height = least(tile.height - top, kTileHeight / samples);
      Tile part;
      begin_empty(part, (tile.left + left) * samples, (tile.top + top) * samples, width * samples,
                  height * samples);
      filler.paint(part, first, end);
      for (int y = 0; y < height; ++y) {
        Pixel *const from = part.row(y * samples), *const onto = tile.row(top + y) + left;
        if (samples == 2) halve(from, part.row(2 * y + 1), width);
        for (int x = 0; x < width; x += kPixels) {
          const Pixels color = times(atop(wash, load(from + x)), tint);
          marks.additive ? blend<true>(onto + x, color) : blend<false>(onto + x, color);
        }
      }
    }
  }
}

}  // namespace jounce::JOUNCE_LANES
