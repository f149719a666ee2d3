#include "liquid/pressure.hpp"

#include "base/vector_path.hpp"

namespace jounce::liquid {
namespace {

constexpr float kThinnest = 0.05f;  // The least share of an edge that counts as liquid.
// Liquid lets go of a wall when it pulls harder than so many cells of it weigh, under at least this gravity.
// A node may lie a cell deep in a floating body, where the pressure is rightly less than the air's.
constexpr float kClinging = 1.2f, kLeastGravity = 500;
constexpr float kPacked = 1.15f;  // It never does at a greater fill, or drops would gather there without end.
// A part that no air touches has no pressure of its own. So it leaks, with this conductance in all, by as
// much as its pressure differs from this share of the last.
constexpr float kSealedLeak = 0.05f, kSealedMemory = 0.98f;
// The error that is allowed in velocities: in px/s, and as a share of them.
constexpr float kTolerance = 0.02f, kRelativeTolerance = 1e-3f;
constexpr int kMostRounds = 200, kMostRevisions = 8, kShiftRounds = 3;
// In a substep: the share of a wrong volume that is undone, and the most that counts, as a share of the right
// one.
constexpr float kRestored = 0.5f, kMostLack = 0.5f, kMostExcess = 4;
// Times the speed of the fastest thing. The flow through a crack can be any faster, but a whole drop must not
// be.
constexpr float kMostGain = 3;
constexpr float kTopPressure = 1e12f;

// In cells, up to 1: how far a flat surface is from a node with this fill. It undoes the spreading and the
// blur. Mixing the fills themselves would make gravity seem up to a quarter weaker to a low wave.
float distance_at(float fill) {
  const float lead = min(std::abs(fill - 0.5f), 7.0f / 16);
  return 1.2f - std::sqrt(1.44f - 3.2f * lead);
}

}  // namespace

void Pressure::apply(physics::World& world, const Mesh& mesh, Parcels& parcels, Solids& solids, float time,
                     bool is_first) {
  const float per_pressure = time / mesh.cells.size;
  impulses_.resize(mesh.nodes.size());
  float mass = 0, energy = 0, fastest = 0;
  for (std::size_t node = 0; node < impulses_.size(); ++node) {
    const Parcel& parcel = parcels.all[node];
    impulses_[node] = parcel.is_liquid() ? parcel.pressure * per_pressure : 0;
    mass += parcel.mass;
    fastest = max(fastest, dot(parcel.velocity, parcel.velocity));
    energy += parcel.mass * dot(parcel.start, parcel.start);
  }
  find_channels(mesh, parcels);
  coupling_.find(world, mesh, parcels, solids, is_first);
  for (const int body : mesh.movers)
    fastest = max(fastest, squared_size(solids[body].velocity + solids[body].acceleration * time,
                                        solids[body].shape->radius));
  coupling_.add_flows(mesh, solids, time, flows_);
  choose_unknowns(mesh, parcels, kClinging * max(length(narrow(world.gravity)), kLeastGravity) * time);
  find_impulses(solids, time,
                mass * kTolerance * kTolerance + energy * kRelativeTolerance * kRelativeTolerance,
                world.threads);
  find_shifts(mesh, parcels, world.threads);
  give_to_parcels(mesh, parcels);
  for (std::size_t node = 0; node < impulses_.size(); ++node) {
    Parcel& parcel = parcels.all[node];
    parcel.pressure = physics::bounded(impulses_[node] / per_pressure, kTopPressure);
    parcel.velocity = limited(parcel.velocity, min(kMostGain * kMostGain * fastest, kTopSpeed * kTopSpeed));
  }
}

// The surface crosses an edge where the fill is a half, and the pressure there is 0: the ghost fluid method.
void Pressure::find_channels(const Mesh& mesh, const Parcels& parcels) {
  channels_.clear();
  flows_.assign(mesh.nodes.size(), 0);
  is_deep_.assign(mesh.nodes.size(), 1);
  for (int axis = 0; axis < 2; ++axis) {
    for (const auto [from, to, weight] : mesh.edges[axis]) {
      const Parcel &a = parcels[from], &b = parcels[to];
      float share = 1;
      if (!a.is_liquid() || !b.is_liquid()) {
        is_deep_[from] = is_deep_[to] = 0;
        if (!a.is_liquid() && !b.is_liquid()) continue;
        const float depth = distance_at(max(a.fill, b.fill)), height = distance_at(min(a.fill, b.fill));
        share = max(depth / (depth + height + physics::kTinyLength), kThinnest);
      }
      const float of_b = b.mass / (a.mass + b.mass + physics::kTiny);
      const Vec velocity = a.velocity + (b.velocity - a.velocity) * of_b;
      const float flow = weight * (axis == 0 ? velocity.x : velocity.y);
      flows_[from] += flow;
      flows_[to] -= flow;
      const float mass = share * (a.density * a.fill + b.density * b.fill) / (a.fill + b.fill);
      channels_.push_back({from, to, axis, weight / mass, mass});
    }
  }
}

// A node at a wall is let go if, by its neighbours' last pressures, it would have to pull too hard.
void Pressure::choose_unknowns(const Mesh& mesh, const Parcels& parcels, float suction) {
  const int count = static_cast<int>(mesh.nodes.size());
  drawn_.assign(count, 0);
  conductances_.assign(count, 0);
  for (const Channel& channel : channels_) {
    for (const auto& [node, other] : {std::pair{channel.from, channel.to}, {channel.to, channel.from}}) {
      drawn_[node] += channel.conductance * impulses_[other];
      conductances_[node] += channel.conductance;
    }
  }
  laplacian_.choose(
      count, [&](int node) { return mesh.nodes[node].site; },
      [&](int node) {
        if (!parcels[node].is_liquid()) return false;
        if (parcels[node].fill > kPacked) return true;
        const float least = -suction * parcels[node].density;
        if (mesh.nodes[node].wall == kNone || drawn_[node] - flows_[node] >= least * conductances_[node])
          return true;
        impulses_[node] = least;
        return false;
      });

  const std::vector<int>& places = laplacian_.places;
  x_.resize(laplacian_.size());
  fixed_.resize(laplacian_.size());
  for (int node = 0; node < count; ++node) {
    if (places[node] != kNone) x_[places[node]] = impulses_[node], fixed_[places[node]] = -flows_[node];
  }
  for (const Channel& channel : channels_) {
    const int a = places[channel.from], b = places[channel.to];
    if (a != kNone && b != kNone) {
      laplacian_.links().push_back({a, b, channel.conductance});
    } else if (a != b) {
      laplacian_.unknowns()[max(a, b)].ground += channel.conductance;
      fixed_[max(a, b)] += channel.conductance * impulses_[a == kNone ? channel.from : channel.to];
    }
  }
  let_sealed_parts_leak();
  laplacian_.prepare();
}

void Pressure::let_sealed_parts_leak() {
  auto& unknowns = laplacian_.unknowns();
  parts_.reset(laplacian_.size());
  for (const auto& link : laplacian_.links()) parts_.join(link.from, link.to);
  part_sizes_.assign(parts_.number(), 0);
  for (int i = 0; i < laplacian_.size(); ++i)
    part_sizes_[parts_[i]] += unknowns[i].ground > 0 ? physics::kNever : 1;
  for (int i = 0; i < laplacian_.size(); ++i) {
    unknowns[i].mass = kSealedLeak / part_sizes_[parts_[i]];
    fixed_[i] += unknowns[i].mass * kSealedMemory * x_[i];
  }
}

void Pressure::find_impulses(Solids& solids, float time, float enough, int threads) {
  coupling_.begin(laplacian_, impulses_, solids, time, x_);
  const auto multiply = [&](const float* x, float* product) {
    laplacian_.multiply(x, product, threads);
    coupling_.add_product(x, product);
  };
  const auto approximate = [&](const float* b, float* x) {
    laplacian_.approximate(b, x, threads);
    coupling_.approximate(b, x);
  };
  // The later revisions only bound restraints, since they could go round in circles and end on one that
  // pulls.
  for (int revisions = 0;; ++revisions) {
    b_ = fixed_;
    b_.resize(x_.size());
    coupling_.add_right_side(b_);
    gradients_.solve(multiply, approximate, b_, x_, enough, kMostRounds);
    if (revisions == kMostRevisions || !coupling_.revise(x_, revisions < kMostRevisions / 2)) break;
  }
  coupling_.finish(x_, solids);
  for (std::size_t node = 0; node < impulses_.size(); ++node) {
    if (const int place = laplacian_.places[node]; place != kNone) impulses_[node] = x_[place];
  }
}

// A node near the surface is rightly short of volume, so only what it has too much counts.
void Pressure::find_shifts(const Mesh& mesh, const Parcels& parcels, int threads) {
  const std::vector<int>& places = laplacian_.places;
  const int count = static_cast<int>(places.size());
  b_.resize(laplacian_.size());
  x_.assign(laplacian_.size(), 0);
  potentials_.assign(count, 0);
  for (const Channel& channel : channels_) {
    if (is_deep_[channel.from] == 0 || is_deep_[channel.to] == 0)
      potentials_[channel.from] = potentials_[channel.to] = 1;
  }
  for (int node = 0; node < count; ++node) {
    if (places[node] == kNone) continue;
    const float area = mesh.nodes[node].area, least = potentials_[node] == 0 ? -kMostLack * area : 0;
    b_[places[node]] = kRestored * std::clamp(parcels[node].excess, least, kMostExcess * area);
  }
  gradients_.solve([&](const float* x, float* product) { laplacian_.multiply(x, product, threads); },
                   [&](const float* b, float* x) { laplacian_.approximate(b, x, threads); }, b_, x_, 0,
                   kShiftRounds);
  for (int node = 0; node < count; ++node) potentials_[node] = places[node] != kNone ? x_[places[node]] : 0;
}

// A node takes the mean of its channels along each axis. One of air that has none takes its neighbours'.
void Pressure::give_to_parcels(const Mesh& mesh, Parcels& parcels) {
  enum Sum : std::uint8_t {
    kWeight = 0,
    kKick = 2,
    kShift = 4,
    kLiquid = 6
  };  // Then y, for the first three.
  std::vector<Eight>& sums = parcels.sums;
  for (std::size_t node = 0; node < sums.size(); ++node) {
    sums[node] = {};
    sums[node][kLiquid] = parcels.all[node].is_liquid() ? 1 : 0;
  }
  for (const auto [from, to, axis, conductance, mass] : channels_) {
    const float weight = conductance * mass;
    for (const int node : {from, to}) {
      sums[node][kWeight + axis] += weight * mass;
      sums[node][kKick + axis] += weight * (impulses_[from] - impulses_[to]);
      sums[node][kShift + axis] += weight * (potentials_[from] - potentials_[to]);
    }
  }
  JOUNCE_KERNEL(blur_nodes)(mesh, sums.data(), parcels.spare.data(), parcels.blurred.data());
  shifts.assign(sums.size(), {});
  for (std::size_t node = 0; node < sums.size(); ++node) {
    if (parcels.blurred[node][kLiquid] == 0) continue;
    const auto mean = [&](Sum what, int axis) {
      const Eight& from = sums[node][kWeight + axis] > 0 ? sums[node] : parcels.blurred[node];
      return from[what + axis] / (from[kWeight + axis] + physics::kTiny);
    };
    parcels.all[node].velocity += {mean(kKick, 0), mean(kKick, 1)};
    shifts[node] = {mean(kShift, 0), mean(kShift, 1)};
  }
}

}  // namespace jounce::liquid
