// Finds the impulses of many constraints at once, whatever the ratios of mass between their bodies.
//
// Each constraint is a very stiff, bounded, implicit spring on a speed (an augmented Lagrangian). The changes
// of velocity then minimise one convex function, so the solution never has more energy than it began with,
// and redundant or conflicting constraints are harmless. Newton's method finds it, with a sparse
// factorisation.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "physics/block_matrix.hpp"
#include "physics/line.hpp"

namespace jounce::physics {

// Its impulse is memory + stiffness × (target − the speed after all impulses), kept between low and high.
struct Constraint {
  static constexpr int kNone = -1;

  int link;
  Line line;
  double speed;  // Before any impulse.
  double target = 0;
  double stiffness = 0;  // A mass.
  double memory = 0;
  double low = -kUnlimited, high = kUnlimited;
  // For friction: the constraint whose impulse, times the coefficient, gives the bounds.
  int normal = kNone;
  double friction = 0;
  double impulse = 0;  // A guess, and then the result.
};

class ConstraintSystem {
 public:
  static constexpr int kFixed = -1;  // An end of a link that no impulse moves.
  using Link = Sparsity::Edge;

  // How the solution shifts when the targets of the constraints that hold are shifted.
  struct Response {
    std::vector<double> impulses;
    std::vector<Triple> changes;
    double energy;  // Twice the energy of that shift alone.
  };

  // Says which bodies, numbered from 0, constraints may act between.
  void connect(int bodies, std::span<const Link> links);
  void set_mass(int body, double inverse_mass, double inverse_inertia);
  Mobility mobility(int link) const;

  // Starts afresh from the guessed impulses.
  void solve();
  // Goes on from the last solution, after targets or stiffnesses have changed.
  void solve_again(bool update_friction);
  void respond(std::span<const double> shifts, Response& response) const;

  // Replaces changes of the bodies' velocities by what the constraints that hold would leave of them.
  void constrain(std::span<Twist<double>> changes);

  // The change of a body's velocity, and of a constraint's speed.
  Twist<double> change(int body) const { return twist(changes_[sparsity_.places[body]]); }
  Twist<double> change(int body, const Response& response) const {
    return twist(response.changes[sparsity_.places[body]]);
  }
  double change(const Constraint& constraint) const { return speed_of(constraint, changes_); }

  std::vector<Constraint> constraints;

 private:
  enum class State : std::uint8_t { kAtLow, kHolding, kAtHigh };

  // A link's bodies in the matrix's order. A fixed end is the place after the last.
  struct Site {
    int a, b, entry;
  };
  struct Status {
    State state;
    double factored;      // The stiffness with which it stands in the matrix.
    double inverse_mass;  // Of its two bodies alone.
  };

  static Twist<double> twist(const Triple& values) { return {{values[0], values[1]}, values[2]}; }
  static State state_at(const Constraint& constraint, double impulse);
  double speed_of(const Constraint& constraint, std::span<const Triple> changes) const;
  double unbounded_impulse(const Constraint& constraint, std::span<const Triple> changes) const;
  void push(const Constraint& constraint, double impulse, std::span<Triple> momenta) const;
  void factor_if_changed();
  template <class Matrix>
  void factor(Matrix& matrix) const;
  void divide(std::span<Triple> momenta) const;
  void solve_as_stated();
  bool take_impulses();
  bool bound_friction();
  void pivot(bool cautious);
  void descend();
  void soften();

  Sparsity sparsity_;
  BlockMatrix<3> matrix_;
  // In its place while nothing that holds has a lever, as in a net of knots. That is several times as fast.
  BlockMatrix<2> flat_matrix_;
  bool is_flat_ = false;
  int size_ = 0;
  std::vector<Sparsity::Edge> edges_;
  std::vector<Site> sites_;
  std::vector<Triple> masses_, inverse_masses_;
  std::vector<Status> statuses_;
  std::vector<Triple> changes_, trial_;
  // For `descend`: each unbounded impulse, and each speed's slope.
  std::vector<std::array<double, 2>> ramps_;
  double tolerance_ = 0;
  bool is_factored_ = false;
};

}  // namespace jounce::physics
