#include "physics/constraints.hpp"

namespace jounce::physics {
namespace {

// Guessing which constraints hold usually ends within a few tries, but can go round in circles. After this
// many, each try goes only as far as lowers the function, which is slower and cannot fail.
constexpr int kGuesses = 6;
// A jam of many contacts can make even that creep. So after every few tries, whatever has a bound is made
// softer, which lets it sink a little in this slice alone. By the last try hardly any stiffness is left.
constexpr int kTriesPerSoftening = 5, kMaxTries = 61;
constexpr double kSoftening = 0.2;
// The search along a try ends after this many steps, or when one moves it by less than this share.
constexpr int kLineSearchSteps = 24;
constexpr double kLineSearchPrecision = 1e-9;
// A solution is good when no constraint is off by more than this, in px/s, plus this share of the fastest
// speed that it had to change. Looser, and slow bodies creep into each other.
constexpr double kTolerance = 0.01, kRelativeTolerance = 1e-3;
// Friction's bounds may lag the normal impulse by this share. The next substep makes it up.
constexpr double kFrictionLag = 0.1;
// In masses of the constraint's own bodies. Stiffer, and rounding would swallow those masses.
constexpr double kTopStiffness = 1e10;
constexpr int kNoEntry = -1;          // A link with a fixed end couples nothing.
constexpr double kImmovable = 1e100;  // The inertia of a body that may not turn.

}  // namespace

void ConstraintSystem::connect(int bodies, std::span<const Link> links) {
  size_ = bodies;
  edges_.clear();
  for (const Link& link : links) {
    if (link[0] != kFixed && link[1] != kFixed) edges_.push_back(link);
  }
  sparsity_.set(bodies, edges_);
  sites_.clear();
  for (const Link& link : links) {
    const int a = link[0] == kFixed ? size_ : sparsity_.places[link[0]];
    const int b = link[1] == kFixed ? size_ : sparsity_.places[link[1]];
    sites_.push_back({a, b, a == size_ || b == size_ ? kNoEntry : sparsity_.find(a, b)});
  }
  masses_.resize(size_);
  inverse_masses_.assign(size_ + 1, {});
}

void ConstraintSystem::set_mass(int body, double inverse_mass, double inverse_inertia) {
  const int place = sparsity_.places[body];
  inverse_masses_[place] = {inverse_mass, inverse_mass, inverse_inertia};
  masses_[place] = {1 / inverse_mass, 1 / inverse_mass,
                    inverse_inertia > 0 ? 1 / inverse_inertia : kImmovable};
}

Mobility ConstraintSystem::mobility(int link) const {
  const Triple& a = inverse_masses_[sites_[link].a];
  const Triple& b = inverse_masses_[sites_[link].b];
  return {a[0], a[2], b[0], b[2]};
}

ConstraintSystem::State ConstraintSystem::state_at(const Constraint& constraint, double impulse) {
  if (impulse <= constraint.low) return State::kAtLow;
  return impulse >= constraint.high ? State::kAtHigh : State::kHolding;
}

double ConstraintSystem::speed_of(const Constraint& constraint, std::span<const Triple> changes) const {
  const Site& site = sites_[constraint.link];
  return constraint.line.speed(twist(changes[site.a]), twist(changes[site.b]));
}

double ConstraintSystem::unbounded_impulse(const Constraint& constraint,
                                           std::span<const Triple> changes) const {
  const double shortfall = (constraint.target - constraint.speed) - speed_of(constraint, changes);
  return constraint.memory + constraint.stiffness * shortfall;
}

void ConstraintSystem::push(const Constraint& constraint, double impulse, std::span<Triple> momenta) const {
  const Line& line = constraint.line;
  Triple& a = momenta[sites_[constraint.link].a];
  Triple& b = momenta[sites_[constraint.link].b];
  a = {a[0] + line.along.x * impulse, a[1] + line.along.y * impulse, a[2] + line.lever_a * impulse};
  b = {b[0] - line.along_b().x * impulse, b[1] - line.along_b().y * impulse, b[2] - line.lever_b * impulse};
}

void ConstraintSystem::solve() {
  statuses_.clear();
  double fastest = 0;
  for (Constraint& constraint : constraints) {
    const Mobility ends = mobility(constraint.link);
    const double inverse_mass = ends.coupling(constraint.line, constraint.line);
    if (constraint.stiffness * inverse_mass > kTopStiffness)
      constraint.stiffness = kTopStiffness / inverse_mass;
    const State state = state_at(constraint, constraint.impulse);
    if (state == State::kHolding && constraint.stiffness > 0 && !constraint.line.is_angular()) {
      fastest = max(fastest, std::abs(constraint.target - constraint.speed));
    }
    statuses_.push_back({state, 0, inverse_mass});
  }
  tolerance_ = kTolerance + kRelativeTolerance * fastest;
  is_factored_ = false;
  solve_again(true);
}

void ConstraintSystem::solve_again(bool update_friction) {
  for (int tries = 1; tries <= kMaxTries; ++tries) {
    solve_as_stated();
    const bool consistent = take_impulses();
    const bool lagging = update_friction && tries <= kGuesses && bound_friction();
    if (consistent || tries <= kGuesses) {
      std::swap(changes_, trial_);
      if (consistent && !lagging) return;
    } else {
      descend();
      if ((tries - kGuesses) % kTriesPerSoftening == 0) soften();
    }
    pivot(tries < kGuesses);
  }
}

void ConstraintSystem::soften() {
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    Constraint& constraint = constraints[i];
    const bool is_stiff = constraint.stiffness * statuses_[i].inverse_mass > 1;
    if (is_stiff && constraint.low > -kUnlimited) constraint.stiffness *= kSoftening;
  }
}

void ConstraintSystem::factor_if_changed() {
  is_flat_ = true;
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    const double stiffness = statuses_[i].state == State::kHolding ? constraints[i].stiffness : 0;
    is_factored_ &= stiffness == statuses_[i].factored;
    statuses_[i].factored = stiffness;
    const Line& line = constraints[i].line;
    const Site& site = sites_[constraints[i].link];
    is_flat_ &=
        stiffness == 0 || ((line.lever_a == 0 || site.a == size_) && (line.lever_b == 0 || site.b == size_));
  }
  if (is_factored_) return;
  if (is_flat_) {
    factor(flat_matrix_);
  } else {
    factor(matrix_);
  }
  is_factored_ = true;
}

// Turns momenta into changes of velocity.
void ConstraintSystem::divide(std::span<Triple> momenta) const {
  if (!is_flat_) return matrix_.solve(sparsity_, momenta);
  flat_matrix_.solve(sparsity_, momenta);
  for (int place = 0; place < size_; ++place) momenta[place][2] /= masses_[place][2];
}

template <class Matrix>
void ConstraintSystem::factor(Matrix& matrix) const {
  matrix.reset(sparsity_, masses_);
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    const double stiffness = statuses_[i].factored;
    if (stiffness == 0) continue;
    const Line& line = constraints[i].line;
    const Site& site = sites_[constraints[i].link];
    const Triple a{line.along.x, line.along.y, line.lever_a};
    const Triple b{-line.along_b().x, -line.along_b().y, -line.lever_b};
    if (site.entry != kNoEntry) {
      matrix.add(stiffness, site.a, a, site.b, b, site.entry);
    } else {
      matrix.add(stiffness, min(site.a, site.b), site.a < site.b ? a : b);
    }
  }
  matrix.factor(sparsity_);
}

// Into `trial_`: the solution if each constraint is in its supposed state.
void ConstraintSystem::solve_as_stated() {
  factor_if_changed();
  trial_.assign(size_ + 1, {});
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    Constraint& constraint = constraints[i];
    const State state = statuses_[i].state;
    constraint.impulse =
        state == State::kHolding
            ? constraint.memory + constraint.stiffness * (constraint.target - constraint.speed)
            : (state == State::kAtLow ? constraint.low : constraint.high);
    if (constraint.impulse != 0) push(constraint, constraint.impulse, trial_);
  }
  trial_.back() = {};
  divide(trial_);
}

// Takes the impulses of the trial, and returns whether it agrees with the states that it supposed.
bool ConstraintSystem::take_impulses() {
  bool consistent = true;
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    Constraint& constraint = constraints[i];
    const Status& status = statuses_[i];
    if (constraint.stiffness == 0 || constraint.low == constraint.high) continue;
    const double wanted = unbounded_impulse(constraint, trial_);
    const double allowed = std::clamp(wanted, constraint.low, constraint.high);
    const double tolerance = tolerance_ / constraint.line.pixels_per_unit();
    if (status.state == State::kHolding) {
      constraint.impulse = allowed;
      consistent &= std::abs(wanted - allowed) * status.inverse_mass <= tolerance;
    } else {
      const double inwards =
          status.state == State::kAtLow ? wanted - constraint.low : constraint.high - wanted;
      consistent &= inwards <= tolerance * constraint.stiffness;
    }
  }
  return consistent;
}

// Returns whether the impulses have to be found again.
bool ConstraintSystem::bound_friction() {
  bool lagging = false;
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    Constraint& constraint = constraints[i];
    if (constraint.normal == Constraint::kNone) continue;
    const double bound = constraint.friction * constraints[constraint.normal].impulse;
    const bool holds = statuses_[i].state == State::kHolding && std::abs(constraint.impulse) < bound;
    const double lag = holds ? 0 : std::abs(bound - std::abs(constraint.impulse));
    lagging |= lag > kFrictionLag * bound && lag * statuses_[i].inverse_mass > tolerance_;
    constraint.low = -bound;
    constraint.high = bound;
  }
  return lagging;
}

// Supposes the states that the changes show. If `cautious`, what has swung from one bound to the other holds.
void ConstraintSystem::pivot(bool cautious) {
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    const Constraint& constraint = constraints[i];
    State& state = statuses_[i].state;
    const State shown = state_at(constraint, unbounded_impulse(constraint, changes_));
    const bool swung = state != State::kHolding && shown != state && constraint.low < constraint.high;
    state = cautious && swung ? State::kHolding : shown;
  }
}

// Moves the changes towards the trial, to where the function is least. Its slope is piecewise linear.
void ConstraintSystem::descend() {
  double first_slope = 0;
  double curvature = 0;
  for (int place = 0; place < size_; ++place) {
    for (int k = 0; k < 3; ++k) {
      trial_[place][k] -= changes_[place][k];
      const double way = trial_[place][k];
      first_slope += masses_[place][k] * way * changes_[place][k];
      curvature += masses_[place][k] * way * way;
    }
  }
  ramps_.clear();
  for (const Constraint& constraint : constraints) {
    ramps_.push_back({unbounded_impulse(constraint, changes_), speed_of(constraint, trial_)});
  }
  double short_of = 0;
  double beyond = 1;
  double share = 1;
  for (int step = 0; step < kLineSearchSteps; ++step) {
    double slope = first_slope + curvature * share;
    double steepness = curvature;
    for (std::size_t i = 0; i < constraints.size(); ++i) {
      const Constraint& constraint = constraints[i];
      const auto [impulse, speed] = ramps_[i];
      const double wanted = impulse - constraint.stiffness * speed * share;
      const double allowed = std::clamp(wanted, constraint.low, constraint.high);
      slope -= speed * allowed;
      if (wanted == allowed) steepness += constraint.stiffness * speed * speed;
    }
    (slope > 0 ? beyond : short_of) = share;
    const double next = share - slope / steepness;
    if (short_of == 1 || std::abs(next - share) < kLineSearchPrecision * share) break;
    share = next > short_of && next < beyond ? next : 0.5 * (short_of + beyond);
  }
  for (int place = 0; place < size_; ++place) {
    for (int k = 0; k < 3; ++k) changes_[place][k] += share * trial_[place][k];
  }
}

void ConstraintSystem::constrain(std::span<Twist<double>> changes) {
  trial_.assign(size_ + 1, {});
  for (int body = 0; body < size_; ++body) {
    const int place = sparsity_.places[body];
    const Triple& mass = masses_[place];
    trial_[place] = {changes[body].linear.x * mass[0], changes[body].linear.y * mass[1],
                     changes[body].angular * mass[2]};
  }
  divide(trial_);
  for (int body = 0; body < size_; ++body) changes[body] = twist(trial_[sparsity_.places[body]]);
}

void ConstraintSystem::respond(std::span<const double> shifts, Response& response) const {
  response.changes.assign(size_ + 1, {});
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    if (const double impulse = statuses_[i].factored * shifts[i]; impulse != 0) {
      push(constraints[i], impulse, response.changes);
    }
  }
  response.changes.back() = {};
  divide(response.changes);
  response.impulses.assign(constraints.size(), 0);
  response.energy = 0;
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    if (statuses_[i].factored == 0) continue;
    response.impulses[i] = statuses_[i].factored * (shifts[i] - speed_of(constraints[i], response.changes));
    response.energy += response.impulses[i] * shifts[i];
  }
}

}  // namespace jounce::physics
