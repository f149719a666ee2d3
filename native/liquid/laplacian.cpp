#include "liquid/laplacian.hpp"

#include "base/threads.hpp"

namespace jounce::liquid {
namespace {

constexpr int kRowsPerBlock = 4096;
// A sum of fine links is twice as stiff as the coarse one should be. Correcting a little less is steadier.
constexpr float kCoarseShare = 0.55f;

}  // namespace

void Laplacian::Level::make_rows() {
  const int count = static_cast<int>(unknowns.size());
  rows.assign(count, {});
  spills.clear();
  leaks.resize(count);
  inverses.resize(count);
  for (int i = 0; i < count; ++i) inverses[i] = leaks[i] = unknowns[i].ground + unknowns[i].mass;
  // Empty places name an unknown of the other colour, which no thread is writing.
  for (int i = 0; i < count; ++i) rows[i].to.fill(i < reds ? count - 1 : 0);
  const auto add = [&](int from, int to, float weight, int way) {
    Row& row = rows[from];
    inverses[from] += weight;
    if (row.weights[way] == 0 || row.to[way] == to) {
      row.to[way] = to;
      row.weights[way] += weight;
    } else {
      spills.push_back({from, to, weight});
    }
  };
  for (const auto [from, to, weight] : links) {
    const int way = unknowns[from].site.row == unknowns[to].site.row ? 0 : 2;
    add(from, to, weight, way);
    add(to, from, weight, way + 1);
  }
  for (float& each : inverses) each = 1 / each;
}

void Laplacian::Level::relax(bool red, const float* right, float* left, int threads) const {
  const int first = red ? 0 : reds, count = red ? reds : static_cast<int>(rows.size()) - reds;
  parallel_for(threads, count, kRowsPerBlock, [&](int begin, int end) {
    for (int i = first + begin; i < first + end; ++i) left[i] = (right[i] + rows[i].sum(left)) * inverses[i];
  });
  for (const auto [from, to, weight] : spills) {
    if ((from < reds) == red) left[from] += weight * left[to] * inverses[from];
  }
}

void Laplacian::prepare() {
  Site origin = size() > 0 ? unknowns()[0].site : Site{};
  for (const Unknown& each : unknowns())
    origin = {min(origin.column, each.site.column), min(origin.row, each.site.row)};
  for (depth_ = 0;; ++depth_, origin = {}) {
    levels_[depth_].make_rows();
    if (levels_[depth_].links.empty()) return;
    if (depth_ + 1 == std::ssize(levels_)) levels_.emplace_back();
    coarsen(levels_[depth_], levels_[depth_ + 1], origin);
  }
}

void Laplacian::coarsen(Level& fine, Level& coarse, Site origin) {
  const int count = static_cast<int>(fine.unknowns.size());
  const auto halved = [&](int unknown) {
    const Site site = fine.unknowns[unknown].site;
    return Site{(site.column - origin.column) >> 1, (site.row - origin.row) >> 1};
  };
  sets_.reset(count);
  for (const Link& link : fine.links) {
    const Site a = halved(link.from), b = halved(link.to);
    if (a.column == b.column && a.row == b.row) sets_.join(link.from, link.to);
  }
  const int groups = sets_.number();
  members_.assign(groups, 0);
  sites_.resize(groups);
  for (int i = 0; i < count; ++i) {
    const auto& weights = fine.rows[i].weights;
    if (weights[0] + weights[1] + weights[2] + weights[3] > 0) ++members_[sets_[i]];
    sites_[sets_[i]] = halved(i);
  }
  coarse.unknowns.clear();
  numbers_.resize(groups);
  for (const bool red : {true, false}) {
    for (int group = 0; group < groups; ++group) {
      if (members_[group] == 0 || is_red(sites_[group]) != red) continue;
      numbers_[group] = static_cast<int>(coarse.unknowns.size());
      coarse.unknowns.push_back({sites_[group], 0, 0});
    }
    if (red) coarse.reds = static_cast<int>(coarse.unknowns.size());
  }

  const int spare = static_cast<int>(coarse.unknowns.size());
  const auto share = [&](int unknown) { return members_[sets_[unknown]] > 1 ? kCoarseShare : 1; };
  fine.parents.resize(count);
  for (int i = 0; i < count; ++i) {
    const int parent = fine.parents[i] = members_[sets_[i]] > 0 ? numbers_[sets_[i]] : spare;
    if (parent == spare) continue;
    coarse.unknowns[parent].ground += fine.unknowns[i].ground * share(i);
    coarse.unknowns[parent].mass += fine.unknowns[i].mass;
  }
  coarse.links.clear();
  const auto carry = [&](int from, int to, float weight) {
    if (weight > 0 && fine.parents[from] != fine.parents[to])
      coarse.links.push_back({fine.parents[from], fine.parents[to], weight * min(share(from), share(to))});
  };
  for (int i = 0; i < count; ++i) {
    for (const int way : {0, 2}) carry(i, fine.rows[i].to[way], fine.rows[i].weights[way]);
  }
  for (const auto [from, to, weight] : fine.spills) {
    const Site a = fine.unknowns[from].site, b = fine.unknowns[to].site;
    if (a.column + a.row < b.column + b.row) carry(from, to, weight);
  }
  coarse.b.resize(spare + 1);
  coarse.x.assign(spare + 1, 0);
}

// By differences, so that a great pressure everywhere costs no precision.
void Laplacian::multiply(const float* x, float* product, int threads) const {
  const Level& top = levels_[0];
  parallel_for(threads, size(), kRowsPerBlock, [&](int begin, int end) {
    for (int i = begin; i < end; ++i) {
      const auto flow = [&](int way) { return top.rows[i].weights[way] * (x[i] - x[top.rows[i].to[way]]); };
      product[i] = top.leaks[i] * x[i] + ((flow(0) + flow(1)) + (flow(2) + flow(3)));
    }
  });
  for (const auto [from, to, weight] : top.spills) product[from] += weight * (x[from] - x[to]);
}

void Laplacian::cycle(int depth, const float* b, float* x, int threads) {
  const Level& level = levels_[depth];
  const int count = static_cast<int>(level.rows.size());
  for (int i = 0; i < count; ++i) x[i] = b[i] * level.inverses[i];
  if (depth == depth_) return;
  level.relax(false, b, x, threads);

  // Only the red unknowns now have a residual, and only theirs is read before the black are relaxed again.
  Level& coarse = levels_[depth + 1];
  std::ranges::fill(coarse.b, 0.0f);
  for (int i = 0; i < level.reds; ++i) coarse.b[level.parents[i]] += level.rows[i].sum(x);
  for (const auto [from, to, weight] : level.spills) {
    if (from < level.reds) coarse.b[level.parents[from]] += weight * x[to];
  }
  cycle(depth + 1, coarse.b.data(), coarse.x.data(), threads);
  for (int i = 0; i < level.reds; ++i) x[i] += coarse.x[level.parents[i]];
  level.relax(false, b, x, threads);
  level.relax(true, b, x, threads);
}

}  // namespace jounce::liquid
