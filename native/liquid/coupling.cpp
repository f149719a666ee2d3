#include "liquid/coupling.hpp"

namespace jounce::liquid {
namespace {

constexpr int kBodiesPerBlock = 8;
// Of a row's own mobility. It acts on the change from the last impulse, so that redundant rows have an
// answer.
constexpr float kGive = 1e-4f;
// In px/s². Where liquid lets go of a body it still pulls, and nothing would resist that in a light one.
constexpr float kMostTug = 2000;
constexpr float kNotableSpeed =
    3;  // In px/s. A restraint that is wrong by less is not worth another solution.

Move scaled(Move a, Move b) {
  return {{a.linear.x * b.linear.x, a.linear.y * b.linear.y}, a.angular * b.angular};
}

}  // namespace

void Coupling::find(physics::World& world, const Mesh& mesh, const Parcels& parcels, Solids& solids,
                    bool is_first) {
  movers_ = mesh.movers;
  area_ = mesh.cells.size * mesh.cells.size;
  if (presses_.size() < movers_.size()) presses_.resize(movers_.size());
  parallel_for(world.threads, static_cast<int>(movers_.size()), kBodiesPerBlock, [&](int begin, int end) {
    for (int i = begin; i < end; ++i) find_presses(world, mesh, parcels, solids, movers_[i], presses_[i]);
  });
  for (std::size_t i = 0; i < movers_.size(); ++i) solids[movers_[i]].is_wet |= !presses_[i].empty();
  if (is_first) find_restraints(world, solids, restraints_);
}

// The mesh's pixels and a true outline differ a little. So that liquid which moves with a solid meets no
// pressure, the difference at each node is taken to move with the node's own wall.
void Coupling::add_flows(const Mesh& mesh, const Solids& solids, float time, std::span<float> flows) const {
  for (int node = 0; node < std::ssize(mesh.nodes); ++node) {
    const Node& at = mesh.nodes[node];
    if (at.wall > 0) flows[node] += dot(at.wall_normal, solids[at.wall].velocity_at(mesh.position(node)));
  }
  for (std::size_t i = 0; i < movers_.size(); ++i) {
    const Solid& solid = solids[movers_[i]];
    for (const auto& [node, wrench] : presses_[i]) {
      const Solid& wall = solids[max(mesh.nodes[node].wall, 0)];
      const Move carried{wall.velocity_at(solid.place.centre), wall.velocity.angular};
      flows[node] += dot(wrench, solid.velocity + solid.acceleration * time - carried);
    }
  }
}

void Coupling::begin(const Laplacian& laplacian, std::span<const float> known, const Solids& solids,
                     float time, std::vector<float>& x) {
  time_ = time;
  first_row_ = laplacian.size();
  for (auto* each : {&mobilities_, &velocities_, &known_, &changes_}) each->assign(solids.all.size(), {});
  bodies_.clear();
  pushes_.clear();
  for (std::size_t i = 0; i < movers_.size(); ++i) {
    const int body = movers_[i];
    if (solids[body].inverse_mass == 0 || presses_[i].empty()) continue;
    bodies_.push_back(body);
    for (const auto& [node, wrench] : presses_[i]) {
      if (const int unknown = laplacian.places[node]; unknown != kNone) {
        pushes_.push_back({unknown, body, wrench});
      } else {
        known_[body] += wrench * known[node];
      }
    }
    const float tug =
        std::sqrt(squared_size(solids[body].response(known_[body] * area_), solids[body].shape->radius));
    if (tug > kMostTug * time) known_[body] = known_[body] * (kMostTug * time / tug);
  }
  for (const Restraint& row : restraints_) bodies_.insert(bodies_.end(), {row.a, row.b});
  std::ranges::sort(bodies_);
  bodies_.erase(std::unique(bodies_.begin(), bodies_.end()), bodies_.end());
  for (const int body : bodies_) {
    mobilities_[body] = solids[body].response({{area_, area_}, area_});
    velocities_[body] = solids[body].velocity + solids[body].acceleration * time;
  }

  impulses_.clear();
  for (Restraint& row : restraints_) {
    row.mobility = dot(row.on_a, scaled(row.on_a, mobilities_[row.a])) +
                   dot(row.on_b, scaled(row.on_b, mobilities_[row.b]));
    x.push_back(row.force * time / area_);
    const auto [least, most] = bounds(static_cast<int>(impulses_.size()), x);
    constexpr float kNearly = 0.99f;
    row.is_bounded = row.mobility == 0 || x.back() <= least * kNearly || x.back() >= most * kNearly;
    impulses_.push_back(x.back() = std::clamp(x.back(), least, most));
  }
}

std::pair<float, float> Coupling::bounds(int row, std::span<const float> x) const {
  const Restraint& restraint = restraints_[row];
  if (restraint.friction == 0) return {restraint.least * (time_ / area_), restraint.most * (time_ / area_)};
  const float grip = restraint.friction * max(x[first_row_ + row - 1], 0.0f);
  return {-grip, grip};
}

float Coupling::give(const Restraint& row) const {
  return kGive * row.mobility + row.softness * area_ / time_;
}

void Coupling::respond(const float* x, bool bounded) {
  for (const int body : bodies_) changes_[body] = bounded ? known_[body] : Move{};
  for (std::size_t i = 0; !bounded && i < pushes_.size();) {
    const int body = pushes_[i].body;
    Move sum{};
    for (; i < pushes_.size() && pushes_[i].body == body; ++i)
      sum += pushes_[i].wrench * x[pushes_[i].unknown];
    changes_[body] = sum;
  }
  for (std::size_t i = 0; i < restraints_.size(); ++i) {
    const Restraint& row = restraints_[i];
    if (row.is_bounded != bounded) continue;
    const float impulse = bounded ? impulses_[i] : x[first_row_ + i];
    changes_[row.a] += row.on_a * impulse;
    changes_[row.b] += row.on_b * impulse;
  }
  for (const int body : bodies_) changes_[body] = scaled(changes_[body], mobilities_[body]);
}

void Coupling::add_right_side(std::span<float> b) {
  respond(nullptr, true);
  for (const Push& push : pushes_) b[push.unknown] -= dot(push.wrench, changes_[push.body]);
  for (const int body : bodies_) changes_[body] += velocities_[body];
  for (std::size_t i = 0; i < restraints_.size(); ++i) {
    const Restraint& row = restraints_[i];
    b[first_row_ + i] = row.is_bounded ? 0 : row.target - speed(row) + kGive * row.mobility * impulses_[i];
  }
}

void Coupling::add_product(const float* x, float* product) {
  respond(x, false);
  for (const Push& push : pushes_) product[push.unknown] += dot(push.wrench, changes_[push.body]);
  for (std::size_t i = 0; i < restraints_.size(); ++i) {
    const Restraint& row = restraints_[i];
    product[first_row_ + i] = row.is_bounded ? 0 : speed(row) + give(row) * x[first_row_ + i];
  }
}

void Coupling::approximate(const float* b, float* x) const {
  for (std::size_t i = 0; i < restraints_.size(); ++i) {
    const Restraint& row = restraints_[i];
    x[first_row_ + i] = row.is_bounded ? 0 : b[first_row_ + i] / (row.mobility + give(row));
  }
}

// Into `changes_`.
void Coupling::find_velocities(const float* x) {
  respond(nullptr, true);
  std::vector<Move> before;
  for (const int body : bodies_) before.push_back(velocities_[body] + changes_[body]);
  respond(x, false);
  for (std::size_t i = 0; i < bodies_.size(); ++i) changes_[bodies_[i]] += before[i];
}

bool Coupling::revise(std::span<float> x, bool may_free) {
  find_velocities(x.data());
  bool matters = false;
  for (int i = 0; i < std::ssize(restraints_); ++i) {
    Restraint& row = restraints_[i];
    if (row.mobility == 0) continue;
    float& impulse = x[first_row_ + i];
    const auto [least, most] = bounds(i, x);
    float wanted = impulse;
    if (const float lack = row.target - speed(row); row.is_bounded && may_free) {
      wanted += lack / row.mobility;
    } else if (row.is_bounded && lack * impulse < 0) {
      wanted = 0;  // Friction must not drive.
    }
    const float allowed = std::clamp(wanted, least, most);
    matters |= std::abs(allowed - impulse) * row.mobility > kNotableSpeed;
    row.is_bounded = allowed != wanted || least == most || (row.is_bounded && !may_free);
    if (row.is_bounded) impulses_[i] = impulse = allowed;
  }
  return matters;
}

void Coupling::finish(std::span<const float> x, Solids& solids) {
  find_velocities(x.data());
  for (const int body : bodies_) {
    solids[body].velocity = bounded(changes_[body]);
    solids[body].received += known_[body] * area_;
    ++solids[body].solutions;
  }
  for (const Push& push : pushes_) solids[push.body].received += push.wrench * (x[push.unknown] * area_);
  float passed = 0;
  for (std::size_t i = 0; i < restraints_.size(); ++i) {
    Restraint& row = restraints_[i];
    const float impulse = x[first_row_ + i];
    row.force = impulse * area_ / time_;
    if (row.friction == 0)
      passed =
          1 - min(row.most_borne * time_ / (std::abs(impulse) * row.mobility + physics::kTinyLength), 1.0f);
    solids[row.a].received += row.on_a * (impulse * area_ * passed);
    solids[row.b].received += row.on_b * (impulse * area_ * passed);
  }
}

}  // namespace jounce::liquid
