#include "raster/drape.hpp"

#include "raster/pixels.hpp"

namespace jounce::JOUNCE_LANES {
namespace {

using namespace raster;

// Where the texture is pressed to less than this share of its size, a pixel takes several samples.
constexpr float kPressed = 0.7f;
constexpr int kSamples = 4;
// Their places in the pixel: a rotated grid.
constexpr Spot kPattern[kSamples] = {
    {0.375f, 0.125f}, {-0.375f, -0.125f}, {-0.125f, 0.375f}, {0.125f, -0.375f}};

struct Vertex {
  float x, y, u, v;
};

// The first whole number that is not below the value, within the limits.
int ceiling(float value, int low, int high) {
  const float within = least(most(value, static_cast<float>(low)), static_cast<float>(high));
  const int whole = static_cast<int>(within);
  return whole + (static_cast<float>(whole) < within);
}

// Paints triangles. Their rows are far shorter than a sprite's, so it lines up the pixels of many, and
// samples the texture for all at once.
class Brush {
 public:
  Brush(Tile& tile, const Box& box, const Bent& bent, Color tint)
      : tile_(tile), box_(box), bent_(bent), tint_(tint) {}

  // It takes the pixels whose centres it holds. Both triangles along an edge work out its crossings alike, so
  // each pixel goes to exactly one.
  void add(const Vertex (&corners)[3]) {
    const int above[3] = {(corners[1].y < corners[0].y) + (corners[2].y < corners[0].y),
                          (corners[0].y <= corners[1].y) + (corners[2].y < corners[1].y),
                          (corners[0].y <= corners[2].y) + (corners[1].y <= corners[2].y)};
    const Vertex* sorted[3];
    for (int i = 0; i < 3; ++i) sorted[above[i]] = corners + i;
    const Vertex &a = *sorted[0], &b = *sorted[1], &c = *sorted[2];
    const int top = ceiling(a.y, box_.top, box_.bottom), bottom = ceiling(c.y, box_.top, box_.bottom);
    if (top == bottom) return;

    const float area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
    const float per_area = 1 / (area * area > 1e-12f ? area : 1e-6f);
    const Spot across{((b.u - a.u) * (c.y - a.y) - (c.u - a.u) * (b.y - a.y)) * per_area,
                      ((b.v - a.v) * (c.y - a.y) - (c.v - a.v) * (b.y - a.y)) * per_area};
    const Spot down{((c.u - a.u) * (b.x - a.x) - (b.u - a.u) * (c.x - a.x)) * per_area,
                    ((c.v - a.v) * (b.x - a.x) - (b.v - a.v) * (c.x - a.x)) * per_area};
    choose_samples(across, down);

    const auto lean = [](const Vertex& from, const Vertex& to) {
      return (to.x - from.x) / most(to.y - from.y, 1e-20f);
    };
    const float whole = lean(a, c), upper = lean(a, b), lower = lean(b, c);
    const auto column = [&](F8 x) {
      return rounded(min(max(x + 0.5f, static_cast<float>(box_.left)), static_cast<float>(box_.right)));
    };
    for (int y = top; y < bottom; y += kLanes) {
      const F8 rows = F8::load(kOffsets) + static_cast<float>(y), below = rows - a.y;
      const F8 one = column(below * whole + a.x);
      const F8 other = column(select(rows < b.y, below * upper + a.x, (rows - b.y) * lower + b.x));
      const F8 begin = min(one, other), right = begin - a.x;
      Rows spans;
      truncate(begin - static_cast<float>(tile_.left), spans.begins);
      truncate(max(one, other) - begin, spans.lengths);
      (right * across.x + below * down.x + a.u).store(spans.u);
      (right * across.y + below * down.y + a.v).store(spans.v);
      if (samples_ == 1) {
        line_up<1>(spans, y - tile_.top, least(bottom - y, kLanes), across);
      } else {
        line_up<kSamples>(spans, y - tile_.top, least(bottom - y, kLanes), across);
      }
    }
  }

  // Paints all that is waiting.
  void flush() {
    for (int sample = 0; sample < samples_; ++sample) {
      F8(0.0f).store(u_[sample] + waiting_);
      F8(0.0f).store(v_[sample] + waiting_);
    }
    const Pixels tint = premultiplied(tint_), wash = repeat(bent_.wash);
    const bool is_plain = tint_ == 0xffffffff && bent_.wash == 0;
    Pixel colors[kRoom + kLanes];
    for (int at = 0; at < waiting_; at += kLanes) {
      Run run = read(0, at);
      if (samples_ > 1) run = between(between(run, read(1, at)), between(read(2, at), read(3, at)));
      for (int i = 0; i < kParts; ++i)
        store(colors + at + i * kPixels, is_plain ? run.part[i] : times(atop(wash, run.part[i]), tint));
    }
    std::memset(colors + waiting_, 0, kLanes * sizeof(Pixel));

    static constexpr Pixel kKeep[2 * kLanes] = {~0ull, ~0ull, ~0ull, ~0ull, ~0ull, ~0ull, ~0ull, ~0ull};
    const Pixel* color = colors;
    const bool is_loose = bent_.is_loose;
    for (int index = 0, count = strokes_waiting_; index < count; ++index) {
      const Stroke stroke = strokes_[index];
      for (int x = 0; x < kLanes; x += kPixels) {
        Pixel* const onto = tile_.row(0) + stroke.start + x;
        const Pixels source = masked(load(color + x), load(kKeep + kLanes - stroke.length + x));
        is_loose ? store(onto, larger(load(onto), source)) : blend<false>(onto, source);
      }
      color += stroke.length;
    }
    waiting_ = strokes_waiting_ = 0;
  }

 private:
  static constexpr int kRoom = 4 * kTileWidth;  // In pixels.
  static constexpr int kParts = kLanes / kPixels;

  struct Rows {
    std::uint16_t begins[kLanes], lengths[kLanes];
    float u[kLanes], v[kLanes];  // At the first pixel.
  };
  // Up to kLanes pixels of one row of the tile.
  struct Stroke {
    std::uint16_t start, length;
  };
  struct Run {
    Pixels part[kParts];
  };

  // The texture is filtered to about one pixel at rest. Several samples span the rest of a pixel's width.
  void choose_samples(Spot across, Spot down) {
    const float filtered = most(bent_.shrink, 2.0f);
    const float squared_across = across.x * across.x + across.y * across.y;
    const float squared_down = down.x * down.x + down.y * down.y;
    const bool is_pressed = most(squared_across, squared_down) * (kPressed * kPressed) > filtered * filtered;
    if (is_pressed != (samples_ > 1)) flush();
    samples_ = is_pressed ? kSamples : 1;
    if (!is_pressed) return;
    const auto rest = [&](float squared) { return 1 - filtered / most(std::sqrt(squared), filtered); };
    const float wide = rest(squared_across), high = rest(squared_down);
    for (int sample = 0; sample < kSamples; ++sample) {
      const float x = kPattern[sample].x * wide, y = kPattern[sample].y * high;
      shifts_[sample] = {x * across.x + y * down.x, x * across.y + y * down.y};
    }
  }

  template <int samples>
  void line_up(const Rows& rows, int top, int count, Spot across) {
    const F8 ramp_u = F8::load(kOffsets) * across.x, ramp_v = F8::load(kOffsets) * across.y;
    for (int row = 0; row < count; ++row) {
      if (waiting_ >= kRoom - kTileWidth) flush();
      int pixels = waiting_, strokes = strokes_waiting_;
      F8 u = ramp_u + rows.u[row], v = ramp_v + rows.v[row];
      int start = (top + row) * Tile::kStride + rows.begins[row];
      for (int left = rows.lengths[row];; left -= kLanes, start += kLanes) {
        for (int sample = 0; sample < samples; ++sample) {
          (samples > 1 ? u + shifts_[sample].x : u).store(u_[sample] + pixels);
          (samples > 1 ? v + shifts_[sample].y : v).store(v_[sample] + pixels);
        }
        const int length = least(left, kLanes);
        strokes_[strokes] = {static_cast<std::uint16_t>(start), static_cast<std::uint16_t>(length)};
        strokes += length > 0;
        pixels += length;
        if (left <= kLanes) break;
        u += across.x * kLanes;
        v += across.y * kLanes;
      }
      waiting_ = pixels;
      strokes_waiting_ = strokes;
    }
  }

  // A place beyond the texture is moved to its border, which is clear.
  Run read(int sample, int at) const {
    const Texture& texture = *bent_.texture;
    std::uint16_t columns[kLanes], rows[kLanes], weights_u[kLanes], weights_v[kLanes];
    const auto split = [](const float* places, int side, std::uint16_t* wholes, std::uint16_t* weights) {
      const F8 place = min(max(F8::load(places), 0.0f), static_cast<float>(side - 1));
      const F8 whole = min(rounded(place - 0.5f), static_cast<float>(side - 2));
      truncate(whole, wholes);
      truncate((place - whole) * kFull, weights);
    };
    split(u_[sample] + at, texture.width, columns, weights_u);
    split(v_[sample] + at, texture.height, rows, weights_v);
    const std::ptrdiff_t stride = std::ptrdiff_t{texture.width} * 4;
    Run run;
    for (int x = 0; x < kLanes; x += kPixels) {
      const std::uint8_t* texels[kPixels];
      for (int i = 0; i < kPixels; ++i)
        texels[i] = texture.texels + rows[x + i] * stride + std::ptrdiff_t{columns[x + i]} * 4;
      run.part[x / kPixels] = bilinear(gather(texels, stride), spread(weights_u + x), spread(weights_v + x));
    }
    return run;
  }

  static Run between(Run a, const Run& b) {
    for (int i = 0; i < kParts; ++i) a.part[i] = mix(a.part[i], b.part[i], repeat(gray(0x8000)));
    return a;
  }

  Tile& tile_;
  const Box box_;
  const Bent& bent_;
  const Color tint_;
  int samples_ = 1, waiting_ = 0, strokes_waiting_ = 0;
  Spot shifts_[kSamples];  // In texels.
  float u_[kSamples][kRoom + kLanes], v_[kSamples][kRoom + kLanes];
  Stroke strokes_[kRoom];
};

// Zienkiewicz's cubic triangle. On a side, the third corner adds exactly nothing and the order of the other
// two does not matter. So two patches agree on the points of their common side to the last bit.
Vertex vertex_of(const Patch& patch, const float (&shares)[3]) {
  const float bubble = shares[0] * shares[1] * shares[2];
  Vertex sum{0, 0, 0, 0};
  for (int i = 0; i < 3; ++i) {
    const Patch::Corner& corner = patch.corners[i];
    const float squared = shares[i] * shares[i], own = squared * shares[i] - bubble;
    const float ahead = 3 * squared * shares[(i + 1) % 3] + 1.5f * bubble;
    const float behind = 3 * squared * shares[(i + 2) % 3] + 1.5f * bubble;
    sum.x += own * corner.place.x + (ahead * corner.ahead.x + behind * corner.behind.x);
    sum.y += own * corner.place.y + (ahead * corner.ahead.y + behind * corner.behind.y);
    sum.u += shares[i] * corner.texel.x;
    sum.v += shares[i] * corner.texel.y;
  }
  return sum;
}

// The point that lies so many of `count` steps towards each corner. On a side that has fewer divisions, it is
// the nearest of that side's own points.
Vertex lattice_point(const Patch& patch, int count, const int (&steps)[3]) {
  float shares[3] = {};
  for (int side = 0; side < 3; ++side) {
    if (steps[(side + 2) % 3] != 0) continue;
    const int own = patch.divisions[side];
    // A tie goes to the nearer corner. Otherwise the triangle there could turn over.
    const int along = (2 * steps[side] * own + count - (2 * steps[side] < count)) / (2 * count);
    shares[side] = static_cast<float>(along) / static_cast<float>(own);
    shares[(side + 1) % 3] = static_cast<float>(own - along) / static_cast<float>(own);
    return vertex_of(patch, shares);
  }
  for (int i = 0; i < 3; ++i) shares[i] = static_cast<float>(steps[i]) / static_cast<float>(count);
  return vertex_of(patch, shares);
}

void paint_patch(Brush& brush, const Patch& patch) {
  const int count = most(most(patch.divisions[0], patch.divisions[1]), patch.divisions[2]);
  const auto corner = [&](int i) {
    const Patch::Corner& own = patch.corners[i];
    return Vertex{own.place.x, own.place.y, own.texel.x, own.texel.y};
  };
  if (count == 1) return brush.add({corner(0), corner(1), corner(2)});
  Vertex rows[2][Patch::kMaxDivisions + 1];
  const auto are_one = [](const Vertex& a, const Vertex& b) { return a.u == b.u && a.v == b.v; };
  for (int row = 0; row <= count; ++row) {
    Vertex* const lower = rows[row % 2];
    const Vertex* const upper = rows[1 - row % 2];
    for (int i = 0; i <= row; ++i) lower[i] = lattice_point(patch, count, {count - row, row - i, i});
    for (int i = 0; i < 2 * row - 1; ++i) {
      const Vertex &a = upper[i / 2], &b = lower[i / 2 + 1],
                   &c = i % 2 == 0 ? lower[i / 2] : upper[i / 2 + 1];
      if (!are_one(a, b) && !are_one(b, c) && !are_one(c, a)) brush.add({a, b, c});
    }
  }
}

void paint_patches(Tile& tile, const Box& box, const Bent& bent, const Patch* patches, Color tint) {
  Brush brush(tile, box, bent, tint);
  for (std::size_t index = bent.begin; index < bent.end; ++index) {
    const Box& own = patches[index].box;
    if (most(own.left, box.left) < least(own.right, box.right) &&
        most(own.top, box.top) < least(own.bottom, box.bottom))
      paint_patch(brush, patches[index]);
  }
  brush.flush();
}

}  // namespace

void paint_bent(Tile& tile, const Bent& bent, const Patch* patches, Color tint) {
  const Box box{most(bent.box.left, tile.left), most(bent.box.top, tile.top),
                least(bent.box.right, tile.left + tile.width),
                least(bent.box.bottom, tile.top + tile.height)};
  if (box.left >= box.right || box.top >= box.bottom) return;
  if (!bent.is_loose) return paint_patches(tile, box, bent, patches, tint);

  // Where a shadow or a glow folds, its strongest layer counts. All three would make a dark streak.
  Tile layer;
  begin_empty(layer, tile.left, box.top, tile.width, box.bottom - box.top);
  paint_patches(layer, box, bent, patches, tint);
  for (int y = 0; y < layer.height; ++y) {
    Pixel* onto = tile.row(y + box.top - tile.top);
    for (int x = box.left - tile.left; x < box.right - tile.left; x += kPixels)
      blend<false>(onto + x, load(layer.row(y) + x));
  }
}

}  // namespace jounce::JOUNCE_LANES
