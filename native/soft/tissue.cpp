#include "soft/tissue.hpp"

#include <numeric>
#include <span>
#include <utility>

#include "physics/body.hpp"

namespace jounce::soft {
namespace {

using physics::Blueprint;
using physics::Mesh;

constexpr float kBridgeWeight = 0.15f;  // Of the art's.
// A node is made heavier where the mesh is more than this many times as sharp as on average.
constexpr float kTolerableSharpness = 1.5f;
constexpr float kPeakOverDiagonal = 2.2f;  // About a Laplacian's greatest eigenvalue over its greatest entry.
constexpr float kUsualShare = 0.8f;        // Of the area.
constexpr float kFootShare = 0.08f;        // Of the height.
constexpr std::size_t kFewestInFoot = 3;

// The nodes' share of the area, and the diagonal of the Laplacian.
struct Sums {
  std::vector<float> areas, diagonal;
};

// Hammer's rule of three points, each of which lies towards one corner.
void add_element(const Tissue& tissue, int index, Batch& batch, Sums& sums) {
  const std::array<int, kElementNodes>& nodes = tissue.mesh->elements[index];
  const int lane = index % 8;
  const float weight = index < tissue.mesh->solid ? 1 : kBridgeWeight;
  constexpr std::array<Vec, 3> kRises{{{-1, -1}, {1, 0}, {0, 1}}};  // Of the barycentric coordinates.
  for (int point = 0; point < kGaussPoints; ++point) {
    const auto share = [&](int corner) { return corner == point ? 2.0f / 3 : 1.0f / 6; };
    std::array<Vec, kElementNodes> rises{};
    for (int corner = 0; corner < 3; ++corner) {
      const int next = (corner + 1) % 3;
      rises[corner] = kRises[corner] * (4 * share(corner) - 1);
      rises[3 + corner] = (kRises[corner] * share(next) + kRises[next] * share(corner)) * 4;
    }
    Vec across{}, down{};  // The columns of the Jacobian.
    for (int i = 1; i < kElementNodes; ++i) {
      across += (tissue.rest[nodes[i]] - tissue.rest[nodes[0]]) * rises[i].x;
      down += (tissue.rest[nodes[i]] - tissue.rest[nodes[0]]) * rises[i].y;
    }
    const float determinant = cross(across, down);
    if (!(determinant > 0)) continue;
    const float area = batch.points[point].area[lane] = weight * determinant / 6;
    for (int i = 0; i < kElementNodes; ++i) {
      const Vec slope = perp(across * rises[i].y - down * rises[i].x) * (1 / determinant);
      sums.areas[nodes[i]] += area * (i < 3 ? 1.0f / 12 : 1.0f / 4);
      sums.diagonal[nodes[i]] += area * dot(slope, slope);
      if (i == 0) continue;
      batch.points[point].slope_x[i - 1][lane] = slope.x;
      batch.points[point].slope_y[i - 1][lane] = slope.y;
    }
  }
  for (int i = 0; i < kElementNodes; ++i) batch.nodes[i][lane] = nodes[i];
}

float sum_of(const std::vector<float>& values) { return std::accumulate(values.begin(), values.end(), 0.0f); }

// Shifts mass between the nodes until the mean of `excess` over them is nearly zero.
template <class Excess>
void balance(Tissue& tissue, const Excess& excess) {
  constexpr float kMostChange = 0.1f;
  float sum = 0, squares = kTiny;
  for (const int node : tissue.all) {
    const float value = excess(tissue.rest[node]);
    sum += tissue.masses[node] * value;
    squares += tissue.masses[node] * value * value;
  }
  for (const int node : tissue.all)
    tissue.masses[node] *= 1 - physics::bounded(excess(tissue.rest[node]) * (sum / squares), kMostChange);
}

void weigh(Tissue& tissue, const Blueprint& blueprint, const Sums& sums) {
  constexpr int kRounds = 12;
  const float tolerable = kTolerableSharpness * sum_of(sums.diagonal) / sum_of(sums.areas);
  const float least = 1e-3f * sum_of(sums.areas) / static_cast<float>(tissue.all.size());
  for (const int node : tissue.all)
    tissue.masses.push_back(max({sums.areas[node], sums.diagonal[node] / tolerable, least}));
  const auto gyration = static_cast<float>(blueprint.moment / blueprint.area);
  for (int round = 0; round < kRounds; ++round) {
    balance(tissue, [&](Vec arm) { return dot(arm, arm) / gyration - 1; });
    balance(tissue, [&](Vec arm) { return arm.x / tissue.size; });
    balance(tissue, [&](Vec arm) { return arm.y / tissue.size; });
  }
  const float factor = static_cast<float>(blueprint.area) / sum_of(tissue.masses);
  for (float& mass : tissue.masses) mass *= factor;
}

void set_sharpness(Tissue& tissue, const Sums& sums) {
  std::vector<std::pair<float, float>> elements;  // The sharpness and the area of each.
  float whole = 0;
  for (Batch& batch : tissue.batches) {
    for (int lane = 0; lane < 8; ++lane) {
      float& sharpness = batch.sharpness[lane];
      for (const auto& nodes : batch.nodes)
        sharpness =
            max(sharpness, kPeakOverDiagonal * sums.diagonal[nodes[lane]] / tissue.masses[nodes[lane]]);
      whole += elements.emplace_back(sharpness, batch.points[0].area[lane]).second;
    }
  }
  std::ranges::sort(elements);
  float area = 0;
  for (auto each = elements.begin(); each != elements.end() && area < kUsualShare * whole;
       area += each++->second)
    tissue.usual_sharpness = each->first;
}

Blueprint blueprint_of_quarters(const Blueprint& whole, const Rim& rim) {
  const Mesh& mesh = *whole.mesh;
  Blueprint blueprint;
  blueprint.starts = {0};
  blueprint.area = whole.area;
  blueprint.centroid = whole.centroid;
  std::vector<int> arc_of(mesh.nodes.size());
  for (int arc = 0; arc < std::ssize(rim.points); ++arc) arc_of[rim.points[arc]] = arc;
  for (const int point : rim.points)
    blueprint.arcs.push_back({widen(mesh.nodes[point]), {1, 0}, {0, 1}, 0, arc_of[rim.next[point]], true});
  for (int element = 0; element < mesh.solid; ++element) {
    for (const auto& quarter : kQuarters) {
      for (const int corner : quarter) {
        const int node = mesh.elements[element][corner];
        blueprint.vertices.push_back(widen(mesh.nodes[node]));
        blueprint.arc_of_vertex.push_back(arc_of[node]);
      }
      blueprint.starts.push_back(static_cast<int>(blueprint.vertices.size()));
      blueprint.radii.push_back(0);
    }
  }
  return blueprint;
}

}  // namespace

Tissue::Tissue(const Blueprint& blueprint)
    : mesh(blueprint.mesh),
      centroid(narrow(blueprint.centroid)),
      batches((mesh->elements.size() + 7) / 8),
      rim(mesh->following),
      all(mesh->nodes.size()),
      quarters(blueprint_of_quarters(blueprint, rim)) {
  quarters.blueprint = blueprint;
  quarters.is_bent = true;
  std::iota(all.begin(), all.end(), 0);
  for (const Vec node : mesh->nodes) rest.push_back(node - centroid);
  const Box& box = quarters.box;
  size = 2 * max(box.half().x, box.half().y);

  Sums sums{std::vector<float>(all.size()), std::vector<float>(all.size())};
  for (int index = 0; index < std::ssize(mesh->elements); ++index)
    add_element(*this, index, batches[index / 8], sums);
  spacing = std::sqrt(sum_of(sums.areas) / static_cast<float>(2 * mesh->elements.size()));
  weigh(*this, blueprint, sums);
  set_sharpness(*this, sums);

  std::vector<char> is_listed(all.size());
  for (const auto& nodes : std::span(mesh->elements).first(mesh->solid)) {
    for (const int node : nodes) {
      if (rim.next[node] == kNone && std::exchange(is_listed[node], 1) == 0) rim.inner.push_back(node);
    }
  }

  foot = all;
  std::ranges::stable_sort(foot, {}, [&](int node) { return -rest[node].y; });
  while (foot.size() > kFewestInFoot && rest[foot.back()].y < box.high.y - 2 * kFootShare * box.half().y)
    foot.pop_back();
}

}  // namespace jounce::soft
