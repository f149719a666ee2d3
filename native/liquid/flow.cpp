#include "liquid/flow.hpp"

#include "base/vector_path.hpp"
#include "physics/bodies.hpp"
#include "physics/sleep.hpp"

namespace jounce::liquid {
namespace {

using physics::World;

constexpr double kSlowestRate = 60;  // Of substeps.
constexpr int kMostSplits = 4;
// In cells: how far drops typically go past each other in a substep, and how far gravity takes them from
// rest.
constexpr float kLongestTravel = 1.5f, kLongestFall = 0.15f;

// In px/s². A soft body's bulk stands in for it as if it were rigid, so where it is jammed it can get any
// pressure. More than this would crush it.
constexpr float kMostOnSoft = 2e5f;

// In 1/s: how fast a drop takes the velocity of those round it, within liquid and in spray.
constexpr float kCalming = 10, kSprayCalming = 40;
// In 1/s: the shares of an overlap between drops, and of a gap, that are closed.
constexpr float kParting = 20, kJoining = 9;
// Drops pull at each other only where the fill is below the first, and fully from the second down.
constexpr float kSkinFill = 0.62f, kSprayFill = 0.45f;
// In cells a second: the most that drops are shifted in a slow flow, and how fast one sinks through
// liquid of no weight.
constexpr float kTopShift = 20, kSinking = 8;
constexpr float kMixing =
    0.3f;  // The share of its colour that a drop gives another for each cell that they rub.
constexpr std::uint32_t kGoldenShare = 0x9e3779b9;  // Of 2³².
constexpr int kCellsPerBlock = 256, kSamples = 64;

// What drops take from nodes.
enum Taken : std::uint8_t { kVelocity = 0, kKick = 2, kShift = 4, kTakenPressure = 6, kFill };

int rounded_up(double count) {
  constexpr double kRounding = 1e-6;
  return max(1, static_cast<int>(std::ceil(count - kRounding)));
}

}  // namespace

void Flow::begin(World& world, std::vector<Drop>& drops, std::span<const Substance> substances,
                 std::uint32_t first_new) {
  cell_size_ = 0;
  for (const Drop& drop : drops) cell_size_ = max(cell_size_, 2 * substances[drop.substance].drop_size);
  solids_.read(world);
  follow_scaled_solids(world, drops, first_new, solids_, cell_size_);
  before_ = {drops, substances, world.gravity};
  const double rate = substep_rate(world);
  substeps_ = rounded_up(rate * world.step_time);
  splits_ = rounded_up(rate / kSlowestRate);
  time_ = static_cast<float>(world.step_time / substeps_);
  for (int substep = 0; substep < substeps_; ++substep) {
    if (substep > 0) {
      solids_.predict(time_);
      sweep_.run(world, drops, goals_, substances, solids_, cell_size_, time_);
      solids_.arrive();
    }
    for (Drop& drop : drops)
      drop.position = {physics::bounded(drop.position.x, 2 * kFarthest),
                       physics::bounded(drop.position.y, 2 * kFarthest)};
    mesh_.build(drops, solids_, cell_size_, world.threads);
    parcels_.gather(mesh_, drops, substances);
    viscosity_.apply(mesh_, parcels_, solids_, time_, world.threads);
    settling_.apply(mesh_, parcels_, solids_, length(narrow(world.gravity)), time_);
    accelerate(world);
    pressure_.apply(world, mesh_, parcels_, solids_, time_, substep == 0);
    list_columns(drops, substances);
    set_goals(world, drops);
  }
  push_bodies(world);
}

void Flow::end(World& world, std::span<Drop> drops, std::span<const Substance> substances) {
  solids_.reshape(world);
  follow_bent_solids(world, drops, solids_, cell_size_);
  solids_.catch_up(world, substeps_);
  sweep_.run(world, drops, goals_, substances, solids_, cell_size_, time_);
  const auto drives = [&](int body) { return solids_[body].inverse_mass == 0; };
  if (world.fields.empty() && std::ranges::none_of(mesh_.movers, drives))
    Balance(drops, substances, world.gravity).repay(before_, world, solids_, drops);
  push_bodies(world);
}

double Flow::substep_rate(const World& world) const {
  const double spread = std::sqrt(max(2 * before_.inner() / before_.mass, 0.0));
  const double rate = max(spread / (kLongestTravel * cell_size_),
                          std::sqrt(length(world.gravity) / (kLongestFall * cell_size_)));
  return std::clamp(rate, kSlowestRate, kMostSplits * kSlowestRate);
}

void Flow::accelerate(const World& world) {
  const Vec fall = narrow(world.gravity) * time_;
  for (int node = 0; node < std::ssize(mesh_.nodes); ++node) {
    Parcel& parcel = parcels_[node];
    for (const physics::Field& field : world.fields)
      parcel.velocity += field.kick(mesh_.position(node), parcel.velocity, time_, parcel.density);
    parcel.velocity += fall;
  }
}

void Flow::list_columns(std::span<const Drop> drops, std::span<const Substance> substances) {
  const auto list = [&](std::vector<float>& column, bool is_needed, const auto& value_of) {
    constexpr int kPadding = 8;
    column.resize(is_needed ? drops.size() + kPadding : 0);
    if (!is_needed) return;
    std::fill(std::ranges::transform(drops, column.begin(), value_of).out, column.end(), 0.0f);
  };
  list(columns_.x, true, [](const Drop& drop) { return drop.position.x; });
  list(columns_.y, true, [](const Drop& drop) { return drop.position.y; });
  list(columns_.size, true, [&](const Drop& drop) { return substances[drop.substance].drop_size; });
  list(columns_.density, true, [&](const Drop& drop) { return substances[drop.substance].density; });
  const bool mixes =
      std::ranges::any_of(drops, [&](const Drop& drop) { return drop.color != drops[0].color; });
  list(columns_.velocity_x, mixes, [](const Drop& drop) { return drop.velocity.x; });
  list(columns_.velocity_y, mixes, [](const Drop& drop) { return drop.velocity.y; });
  for (int i = 0; i < 4; ++i) list(columns_.color[i], mixes, [&](const Drop& drop) { return drop.color[i]; });
}

void Flow::set_goals(const World& world, std::span<Drop> drops) {
  std::vector<Eight>& nodes = parcels_.sums;
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    const Parcel& parcel = parcels_.all[node];
    const Vec kick = parcel.velocity - parcel.start, shift = pressure_.shifts[node] * cell_size_;
    nodes[node] = {{parcel.velocity.x, parcel.velocity.y, kick.x, kick.y, shift.x, shift.y, parcel.pressure,
                    parcel.fill}};
  }
  const Vec gravity = narrow(world.gravity);
  const Vec down = dot(gravity, gravity) > 0 ? direction(gravity) : Vec{};
  // A fast flow packs drops faster too, and would otherwise stay packed for seconds in a narrow channel.
  const float longest_shift = kTopShift * static_cast<float>(splits_) * cell_size_ * time_;

  const auto set_goal = [&](int i, Eight& taken) {
    Drop& drop = drops[i];
    const Spot spot = mesh_.spots[i];
    if (spot.element == kNone) {
      const Vec fall = gravity * time_;
      taken = {{drop.velocity.x + fall.x, drop.velocity.y + fall.y, fall.x, fall.y, 0, 0, drop.pressure, 1}};
    }
    const auto pair = [&](Taken what) { return Vec{taken[what], taken[what + 1]}; };
    const float sparse = std::clamp((kSkinFill - taken[kFill]) / (kSkinFill - kSprayFill), 0.0f, 1.0f);
    const float calming = (kCalming + (kSprayCalming - kCalming) * sparse) * time_;
    const Vec flowing = pair(kVelocity), own = drop.velocity + pair(kKick);
    drop.velocity = limited(own + (flowing - own) * (calming / (1 + calming)), kTopSpeed * kTopSpeed);
    drop.pressure = taken[kTakenPressure];

    // Drops differ, or a flat layer could lie on a lighter one for ever.
    const float eagerness = 0.5f + static_cast<float>(drop.serial * kGoldenShare) / 0x1p32f;
    const Spacing& spacing = spacings_[i];
    const Vec shift = pair(kShift) + (spacing.apart * kParting + spacing.together * (kJoining * sparse) +
                                      down * (spacing.sinking * eagerness * kSinking * cell_size_)) *
                                         time_;
    goals_[i] = drop.position + flowing * time_ + limited(shift, longest_shift * longest_shift);
  };

  const Cells& cells = mesh_.cells;
  goals_.resize(drops.size());
  spacings_.resize(drops.size());
  parallel_for(world.threads, cells.count(), kCellsPerBlock, [&](int begin, int end) {
    JOUNCE_KERNEL(space_drops)(cells, columns_, begin, end, kMixing * time_ / cell_size_, down, drops.data(),
                               spacings_.data());
    std::array<Eight, kSamples> samples{};
    for (int first = cells.starts[begin]; first < cells.starts[end]; first += kSamples) {
      const int count = min(kSamples, cells.starts[end] - first);
      JOUNCE_KERNEL(sample_nodes)(mesh_, std::span(mesh_.spots).subspan(first, count), nodes.data(),
                                  samples.data());
      for (int i = 0; i < count; ++i) set_goal(first + i, samples[i]);
    }
  });
}

// As forces, which act over the world's next step.
void Flow::push_bodies(World& world) {
  for (int index = 0; index < std::ssize(solids_.all); ++index) {
    Move impulse = std::exchange(solids_[index].received, {});
    physics::Body& body = world.bodies[index];
    if (!world.motions[index].dynamic() || same(impulse, {}) || !std::isfinite(dot(impulse, impulse)))
      continue;
    if (world.motions[index].soft) {
      const float speed =
          std::sqrt(squared_size(solids_[index].response(impulse), world.shapes[index]->radius));
      impulse = impulse * min(kMostOnSoft * static_cast<float>(world.step_time) / speed, 1.0f);
    }
    solids_[index].is_wet = true;
    solids_[index].pushed = impulse;
    if (body.settings.waiting) {
      set_velocity(world, index, widen(solids_[index].response(impulse).linear), 0);
    } else {
      wake(world, index);
      body.force += widen(impulse.linear) * (1 / world.step_time);
      body.torque += impulse.angular / world.step_time;
    }
  }
}

}  // namespace jounce::liquid
