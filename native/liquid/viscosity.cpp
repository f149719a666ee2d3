#include "liquid/viscosity.hpp"

namespace jounce::liquid {
namespace {

// In px/s: the depth of water that takes a wall's speed in a second. Bodies get more, so that they stop
// drifting.
constexpr float kStillGrip = 1.5f, kMovingGrip = 12;
// They get this much more while they slip by less than about the second. It ends the trembling of light ones.
constexpr float kMooring = 100, kMooringSpeed = 4;
constexpr float kNearestLayer = 0.25f;  // In cells: how far from a wall the liquid is that shears against it.
constexpr float kLeastMass = 1e-4f;
constexpr float kTolerance = 0.1f;     // In px/s.
constexpr double kLeastSpread = 0.01;  // In px². It leaves a lone node with no spin.
constexpr int kMostRounds = 12;

}  // namespace

void Viscosity::apply(const Mesh& mesh, Parcels& parcels, Solids& solids, float time, int threads) {
  find_grips(mesh, parcels, solids, time);
  if (std::ranges::any_of(parcels.all, [](const Parcel& parcel) { return parcel.viscosity > 0; })) {
    diffuse(mesh, parcels, time, threads);
  } else {
    for (const Grip& grip : grips_) {
      Parcel& parcel = parcels[grip.node];
      parcel.velocity += (grip.velocity - parcel.velocity) * (grip.mass / (grip.mass + parcel.mass));
    }
  }
  const float area = mesh.cells.size * mesh.cells.size;
  for (const Grip& grip : grips_) {
    Solid& solid = solids[mesh.nodes[grip.node].wall];
    const Move impulse = wrench(mesh.position(grip.node) - solid.place.centre,
                                (parcels[grip.node].velocity - grip.velocity) * (grip.mass * area));
    solid.received += impulse;
    solid.velocity += solid.response(impulse);
  }
}

void Viscosity::find_grips(const Mesh& mesh, const Parcels& parcels, const Solids& solids, float time) {
  const float size = mesh.cells.size;
  grips_.clear();
  burdens_.assign(solids.all.size(), 1);
  for (int node = 0; node < std::ssize(mesh.nodes); ++node) {
    const int wall = mesh.nodes[node].wall;
    const Parcel& parcel = parcels[node];
    if (wall == kNone || parcel.mass < kLeastMass) continue;
    const Vec at = mesh.position(node);
    Vec velocity = solids[wall].velocity_at(at);
    if (const float belt = solids[wall].surface_speed; belt != 0)
      velocity -= perp(direction(mesh.nodes[node].wall_normal)) * belt;
    float speed = (wall == 0 ? kStillGrip : kMovingGrip) + parcel.viscosity / (kNearestLayer * size);
    if (wall != 0) speed += kMooring / (1 + length(parcel.velocity - velocity) / kMooringSpeed);
    const float wetted = length(mesh.nodes[node].wall_normal) * min(parcel.fill, 1.0f);
    grips_.push_back({node, parcel.density * wetted * speed * time / size, velocity});
    burdens_[wall] +=
        grips_.back().mass * size * size * solids[wall].mobility(at - solids[wall].place.centre);
  }
  // A body is taken as unmoved meanwhile, so it must not be gripped by more than its own mass.
  for (Grip& grip : grips_) grip.mass /= burdens_[mesh.nodes[grip.node].wall];
}

void Viscosity::Whirl::add(Vec at, Vec velocity, float weight) {
  const physics::Vec64 weighted = widen(at) * weight;
  mass += weight;
  inertia += dot(weighted, widen(at));
  moment += cross(weighted, widen(velocity));
  place += weighted;
  momentum += widen(velocity) * weight;
}

Vec Viscosity::Whirl::velocity_at(Vec at) const {
  const physics::Vec64 centre = place * (1 / mass);
  const double spin =
      (moment - cross(centre, momentum)) / (inertia - dot(centre, place) + mass * kLeastSpread);
  return narrow(perp(widen(at) - centre) * spin);
}

// Diffusion would stop a rigid turn, though that has no shear. So it is taken out first, and put back after.
void Viscosity::find_whirls(const Mesh& mesh, const Parcels& parcels) {
  const std::vector<int>& places = laplacian_.places;
  whirls_.assign(parts_.number(), {});
  for (int node = 0; node < std::ssize(places); ++node) {
    if (places[node] != kNone)
      whirls_[parts_[node]].add(mesh.position(node), parcels[node].velocity, parcels[node].mass);
  }
  for (const Grip& grip : grips_)
    whirls_[parts_[grip.node]].add(mesh.position(grip.node), grip.velocity, grip.mass);
  turning_.resize(places.size());
  for (int node = 0; node < std::ssize(places); ++node) {
    if (places[node] != kNone) turning_[node] = whirls_[parts_[node]].velocity_at(mesh.position(node));
  }
}

void Viscosity::diffuse(const Mesh& mesh, Parcels& parcels, float time, int threads) {
  const int count = static_cast<int>(mesh.nodes.size());
  laplacian_.choose(
      count, [&](int node) { return mesh.nodes[node].site; },
      [&](int node) { return parcels[node].mass >= kLeastMass; });
  const std::vector<int>& places = laplacian_.places;
  auto& unknowns = laplacian_.unknowns();
  float total = 0;
  for (int node = 0; node < count; ++node) {
    if (places[node] != kNone) total += unknowns[places[node]].mass = parcels[node].mass;
  }
  for (const Grip& grip : grips_) unknowns[places[grip.node]].ground = grip.mass;
  const auto stickiness = [&](int node) {
    const Parcel& parcel = parcels[node];
    return parcel.viscosity * parcel.density * min(parcel.fill, 1.0f);
  };
  parts_.reset(count);
  for (const auto& edges : mesh.edges) {
    for (const auto [from, to, weight] : edges) {
      const float link =
          min(stickiness(from), stickiness(to)) * weight * time / (mesh.cells.size * mesh.cells.size);
      if (places[from] == kNone || places[to] == kNone || !(link > physics::kTinyLength)) continue;
      laplacian_.links().push_back({places[from], places[to], link});
      parts_.join(from, to);
    }
  }
  laplacian_.prepare();
  find_whirls(mesh, parcels);

  b_.resize(laplacian_.size());
  x_.resize(laplacian_.size());
  for (float Vec::* const axis : {&Vec::x, &Vec::y}) {
    for (int node = 0; node < count; ++node) {
      if (places[node] == kNone) continue;
      x_[places[node]] = (parcels[node].velocity - turning_[node]).*axis;
      b_[places[node]] = x_[places[node]] * parcels[node].mass;
    }
    for (const Grip& grip : grips_)
      b_[places[grip.node]] += (grip.velocity - turning_[grip.node]).*axis * grip.mass;
    gradients_.solve([&](const float* x, float* product) { laplacian_.multiply(x, product, threads); },
                     [&](const float* b, float* x) { laplacian_.approximate(b, x, threads); }, b_, x_,
                     total * kTolerance * kTolerance, kMostRounds);
    for (int node = 0; node < count; ++node) {
      if (places[node] != kNone) parcels[node].velocity.*axis = x_[places[node]] + turning_[node].*axis;
    }
  }
}

}  // namespace jounce::liquid
