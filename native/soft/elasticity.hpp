// The forces within a soft body.
//
// A deformation's gradient is z ↦ a z + b z̄ in complex numbers, and keeps areas if |a| = √(1 + |b|²). The
// energy for each area is 2 μ |b|² + 2 K (|a| / √(1 + |b|²) - 1)². That is Hooke's for small strains, and
// neo-Hookean where areas are kept. Its stiffness is bounded, so an explicit step can be stable at any
// strain, and it sees an element that is inside out.
#pragma once

#include <span>

#include "soft/tissue.hpp"

namespace jounce::soft {

// In 1/s. No body needs fewer or more slices of time than this.
constexpr double kLeastRate = 1920, kTopRate = 7680;
// But one that is overstretched is stiffer, and needs this many times its own.
constexpr double kOverstretchedRate = 1.5;
// A viscous branch, this many times as stiff as the shear modulus, lies beside it (Zener's solid).
constexpr float kViscousStiffness = 3;
// Changes of area are resisted as they will be this many slices on, which calms the fastest waves.
constexpr float kForesight = 0.25f;

// What one body's tissue is made of. Moduli are for each unit of density, in px²/s².
struct Stuff {
  struct Moduli {
    Eight bulk, shear;
  };

  Stuff() = default;
  // An element that is too sharp for the body's rate is less stiff: first in bulk, and then in shear.
  Stuff(const Tissue& tissue, double softness, double scale);

  std::vector<Moduli> moduli;  // For each batch.
  float young = 0;
  float pulsatance = 0;  // About that of its slowest squeezing, in rad/s.
  double rate = 0;       // Of slices, that it needs.
};

// What a batch remembers at each point.
struct Memory {
  struct Point {
    Eight shear_x, shear_y;  // As the viscous branch has relaxed, in the material's own axes.
    Eight swelling;          // In the last slice.
  };

  std::array<Point, kGaussPoints> points{};
};

struct Straining {
  std::span<const Batch> batches;
  const Stuff::Moduli* moduli;
  Memory* memories;
  const Vec* places;  // Two more floats can be read after the last.
  float scale;
  float relaxing;  // The share of its strain that the viscous branch gives up in this slice.
};

}  // namespace jounce::soft

// `add_forces` adds those at a density and a scale of 1, and returns whether any point is overstretched.
// `stored_energy` is at the same density and scale.
namespace jounce::portable {
bool add_forces(const soft::Straining& straining, soft::Vec* forces);
double stored_energy(const soft::Straining& straining);
}  // namespace jounce::portable
namespace jounce::avx2 {
bool add_forces(const soft::Straining& straining, soft::Vec* forces);
double stored_energy(const soft::Straining& straining);
}  // namespace jounce::avx2
