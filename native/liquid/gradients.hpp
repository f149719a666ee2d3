// The method of conjugate gradients.
#pragma once

#include <array>
#include <cmath>
#include <vector>

namespace jounce::liquid {

class Gradients {
 public:
  // Improves x in A x = b, until the energy of its error is about `enough`. multiply(x, product) applies A,
  // and approximate(b, x) roughly undoes it.
  template <class Multiply, class Approximate>
  void solve(const Multiply& multiply, const Approximate& approximate, const std::vector<float>& b,
             std::vector<float>& x, float enough, int most_rounds) {
    const std::size_t size = x.size();
    for (auto* each : {&residual_, &guess_, &way_, &product_}) each->assign(size, 0);
    multiply(x.data(), product_.data());
    for (std::size_t i = 0; i < size; ++i) residual_[i] = b[i] - product_[i];
    float last = 1;
    for (int round = 0; round < most_rounds; ++round) {
      approximate(residual_.data(), guess_.data());
      const float energy = dot(residual_, guess_), kept = energy / last;
      if (!(energy > 0) || !std::isfinite(kept) || (round > 0 && energy < enough)) return;
      for (std::size_t i = 0; i < size; ++i) way_[i] = guess_[i] + way_[i] * kept;
      multiply(way_.data(), product_.data());
      const float stride = energy / dot(way_, product_);
      if (!(stride > 0) || !std::isfinite(stride)) return;
      for (std::size_t i = 0; i < size; ++i) x[i] += way_[i] * stride;
      for (std::size_t i = 0; i < size; ++i) residual_[i] -= product_[i] * stride;
      last = energy;
    }
  }

 private:
  // In eight sums, which a compiler can keep in vector lanes without changing any rounding.
  static float dot(const std::vector<float>& a, const std::vector<float>& b) {
    std::array<float, 8> sums{};
    std::size_t i = 0;
    for (; i + sums.size() <= a.size(); i += sums.size()) {
      for (std::size_t lane = 0; lane < sums.size(); ++lane) sums[lane] += a[i + lane] * b[i + lane];
    }
    float total = 0;
    for (; i < a.size(); ++i) total += a[i] * b[i];
    for (const float sum : sums) total += sum;
    return total;
  }

  std::vector<float> residual_, guess_, way_, product_;
};

}  // namespace jounce::liquid
