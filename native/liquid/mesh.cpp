#include "liquid/mesh.hpp"

#include <bit>

#include "base/vector_path.hpp"

namespace jounce::liquid {
namespace {

constexpr Mask kLeftColumn = 0x0101010101010101, kRightColumn = kLeftColumn << 7;
constexpr int kLastRow = 56;  // As a shift.
constexpr int kCellsPerBlock = 512;

// The pixels of `free` that are connected to its first.
Mask first_part(Mask free) {
  if (free == kWhole) return free;
  Mask part = free & (~free + 1);
  for (Mask last = 0; part != last;) {
    last = part;
    part = (part | (part & ~kRightColumn) << 1 | (part & ~kLeftColumn) >> 1) & free;
    part = (part | part << kPixels | part >> kPixels) & free;
  }
  return part;
}

// The integral of each corner's hat function over the pixels.
std::array<float, 4> hat_areas(Mask free) {
  if (free == kWhole) return {0.25f, 0.25f, 0.25f, 0.25f};
  // For a row: how many pixels it has, and the sum of their centres in half pixels.
  static constexpr auto kRows = [] {
    std::array<std::array<std::uint8_t, 2>, 256> rows{};
    for (int row = 0; row < 256; ++row) {
      for (int x = 0; x < kPixels; ++x) {
        if ((row >> x & 1) != 0) rows[row][0] += 1, rows[row][1] += static_cast<std::uint8_t>(2 * x + 1);
      }
    }
    return rows;
  }();
  constexpr int kHalves = 2 * kPixels;
  std::array<int, 4> sums{};
  for (int y = 0; y < kPixels; ++y) {
    const auto [count, right] = kRows[free >> (y * kPixels) & 0xff];
    const int left = count * kHalves - right, lower = 2 * y + 1, upper = kHalves - lower;
    sums[0] += left * upper, sums[1] += right * upper, sums[2] += left * lower, sums[3] += right * lower;
  }
  const auto share = [&](int i) {
    return static_cast<float>(sums[i]) / (kHalves * kHalves * kPixels * kPixels);
  };
  return {share(0), share(1), share(2), share(3)};
}

Cover cover_of(const Solid& solid, const Box& cell, float size) {
  const auto cover_cell = JOUNCE_KERNEL(cover_cell);
  const Vec centre = solid.place.to_local(cell.centre());
  const Vec step = unrotate(solid.place.turn, Vec{size / kPixels, 0});
  if (solid.shape->is_wall()) return cover_cell(nullptr, centre, step);
  Cover cover;
  solid.shape->pieces_in(solid.place.to_local(cell), [&](const physics::Piece& piece) {
    if (cover.blocked == kWhole) return;
    const Cover more = cover_cell(&piece, centre, step);
    cover = {cover.blocked | more.blocked, cover.beside | more.beside};
  });
  return cover;
}

}  // namespace

void Mesh::build(std::vector<Drop>& drops, const Solids& solids, float cell_size, int threads) {
  cells.sort(drops, cell_size);
  cut_cells(solids, threads);
  find_elements();
  join_elements();
  measure();
  spots.resize(drops.size());
  parallel_for(threads, cells.count(), kCellsPerBlock, [&](int begin, int end) {
    for (int cell = begin; cell < end; ++cell) {
      for (int i = cells.starts[cell]; i < cells.starts[cell + 1]; ++i)
        spots[i] = spot_of(cell, drops[i].position);
    }
  });
}

void Mesh::cut_cells(const Solids& solids, int threads) {
  const float size = cells.size;
  const auto box_of = [&](int cell) {
    return Box{cells.corner(cell), cells.corner(cell) + Vec{size, size}}.grown((kStandoff + 1.0f / kPixels) *
                                                                               size);
  };
  cuts_.assign(cells.count(), {0, 0, kNone});
  movers_by_block_.assign(Solids::blocks(cells.count()), {});
  solids.for_each_run(threads, cells.count(), box_of,
                      [&](int first, int end, std::span<const int> near, Box) {
                        std::vector<int>& found = movers_by_block_[first / Solids::kBlock];
                        for (int cell = first; cell < end && !near.empty(); ++cell) {
                          Cut& cut = cuts_[cell];
                          const Box box = box_of(cell);
                          int most = 0;
                          for (const int body : near) {
                            if (!solids[body].may_touch(box)) continue;
                            const Cover cover = cover_of(solids[body], box, size);
                            cut.blocked |= cover.blocked;
                            if (solids[body].is_still) {
                              cut.beside_still |= cover.beside;
                            } else if (const int count = std::popcount(cover.beside); count > 0) {
                              if (found.empty() || found.back() != body) found.push_back(body);
                              if (count > most) most = count, cut.mover = body;
                            }
                          }
                        }
                      });
  movers.clear();
  for (const auto& found : movers_by_block_) movers.insert(movers.end(), found.begin(), found.end());
  std::ranges::sort(movers);
  movers.erase(std::unique(movers.begin(), movers.end()), movers.end());
}

void Mesh::find_elements() {
  elements.clear();
  first_elements_.resize(cells.count() + 1);
  for (int cell = 0; cell < cells.count(); ++cell) {
    first_elements_[cell] = static_cast<int>(elements.size());
    const Cut& cut = cuts_[cell];
    for (Mask free = ~cut.blocked; free != 0; free &= ~elements.back().free) {
      const Mask part = first_part(free);
      elements.push_back({part, cell, (part & cut.beside_still) != 0 ? 0 : cut.mover, {}});
    }
  }
  first_elements_.back() = static_cast<int>(elements.size());
}

void Mesh::join_elements() {
  const int count = static_cast<int>(elements.size());
  corners_.reset(4 * count);
  followers_.assign(count, {kNone, kNone});
  for (int index = 0; index < count; ++index) {
    const Element& element = elements[index];
    // Of the next cell along an axis, the elements that have any of these pixels.
    const auto join = [&](int axis, int cell, Mask facing) {
      if (cell == kNone) return;
      const int across = 1 + axis, beside = 2 - axis;  // From one corner to the next.
      for (int other = first_elements_[cell]; other < first_elements_[cell + 1]; ++other) {
        if ((elements[other].free & facing) == 0) continue;
        corners_.join(4 * index + across, 4 * other);
        corners_.join(4 * index + 3, 4 * other + beside);
        followers_[index][axis] = other;
      }
    };
    join(0, cells.right_of(element.cell), (element.free & kRightColumn) >> 7);
    join(1, cells.below[element.cell], element.free >> kLastRow);
  }
  nodes.assign(corners_.number(), {{}, 0, {}, kNone});
}

void Mesh::measure() {
  for (auto& list : edges) list.clear();
  lent_.assign(elements.size(), {});
  for (int index = 0; index < std::ssize(elements); ++index) {
    Element& element = elements[index];
    const Site site = cells.site(element.cell);
    const std::array<float, 4> areas = hat_areas(element.free);
    for (int corner = 0; corner < 4; ++corner) {
      Node& node = nodes[element.nodes[corner] = corners_[4 * index + corner]];
      node.site = {site.column + corner % 2, site.row + corner / 2};
      node.area += areas[corner];
      if (element.wall == 0 || node.wall == kNone) node.wall = element.wall;
    }
    for (int axis = 0; axis < 2; ++axis) {
      const int across = 1 + axis, beside = 2 - axis;
      edges[axis].push_back(
          {element.nodes[0], element.nodes[across], areas[0] + areas[across] + lent_[index][axis]});
      const Edge far{element.nodes[beside], element.nodes[3], areas[beside] + areas[3]};
      if (const int follower = followers_[index][1 - axis]; follower != kNone) {
        lent_[follower][axis] += far.weight;
      } else {
        edges[axis].push_back(far);
      }
    }
  }
  for (const auto [from, to, weight] : edges[0])
    nodes[from].wall_normal.x -= weight, nodes[to].wall_normal.x += weight;
  for (const auto [from, to, weight] : edges[1])
    nodes[from].wall_normal.y -= weight, nodes[to].wall_normal.y += weight;
}

int Mesh::element_at(int cell, Vec point) const {
  const Vec pixel = within(cell, point) * kPixels;
  const auto whole = [](float at) { return std::clamp(static_cast<int>(at), 0, kPixels - 1); };
  const Mask bit = Mask{1} << (whole(pixel.y) * kPixels + whole(pixel.x));
  for (int element = first_elements_[cell]; element < first_elements_[cell + 1]; ++element) {
    if ((elements[element].free & bit) != 0) return element;
  }
  return kNone;
}

// A drop that lies against a solid may be in a blocked pixel. It then belongs with a free one beside that.
Spot Mesh::spot_of(int cell, Vec point) const {
  if (cuts_[cell].blocked == 0) return {first_elements_[cell], within(cell, point)};
  constexpr Vec kWays[] = {{0, 0}, {0, -1}, {-1, 0}, {1, 0}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
  for (const Vec way : kWays) {
    const Vec beside = point + way * (cells.size / kPixels);
    const Site own = cells.site(cell), site = site_of(beside);
    const int other = site.column == own.column && site.row == own.row ? cell : cells.find(site);
    const int element = other == kNone ? kNone : element_at(other, beside);
    if (element == kNone) continue;
    const Vec at = within(other, point);
    return {element, {std::clamp(at.x, 0.0f, 1.0f), std::clamp(at.y, 0.0f, 1.0f)}};
  }
  return {};
}

}  // namespace jounce::liquid
