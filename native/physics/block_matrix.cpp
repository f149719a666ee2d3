#include "physics/block_matrix.hpp"

#include <algorithm>

namespace jounce::physics {
namespace {

// A pivot keeps at least this share of its diagonal entry. Below it there is only rounding, which could
// make it negative.
constexpr double kLeastPivot = 1e-14;

// The shorter of the two sets the length.
template <std::size_t kTo, std::size_t kFrom>
void add_scaled(std::array<double, kTo>& to, const std::array<double, kFrom>& from, double factor) {
  for (std::size_t i = 0; i < std::min(kTo, kFrom); ++i) to[i] += from[i] * factor;
}

template <class Block>
void add_outer(Block& block, double weight, const Triple& rows, const Triple& columns) {
  for (std::size_t i = 0; i < block.size(); ++i) add_scaled(block[i], rows, weight * columns[i]);
}

// It works on copies, which the compiler can keep in registers.
template <class Block>
Block plus_product(Block sum, Block left, const Block& right) {
  for (std::size_t column = 0; column < sum.size(); ++column) {
    for (std::size_t k = 0; k < sum.size(); ++k) add_scaled(sum[column], left[k], right[column][k]);
  }
  return sum;
}

}  // namespace

template <int kSize>
void BlockMatrix<kSize>::reset(const Sparsity& sparsity, std::span<const Triple> diagonal) {
  below_.assign(sparsity.row_of.size(), {});
  diagonal_.assign(sparsity.size, {});
  for (int place = 0; place < sparsity.size; ++place) {
    for (int k = 0; k < kSize; ++k) diagonal_[place][k][k] = diagonal[place][k];
  }
}

template <int kSize>
void BlockMatrix<kSize>::add(double weight, int place, const Triple& part) {
  add_outer(diagonal_[place], weight, part, part);
}

template <int kSize>
void BlockMatrix<kSize>::add(double weight, int first, const Triple& first_part, int second,
                             const Triple& second_part, int entry) {
  add(weight, first, first_part);
  add(weight, second, second_part);
  if (first > second) {
    add_outer(below_[entry], weight, first_part, second_part);
  } else {
    add_outer(below_[entry], weight, second_part, first_part);
  }
}

// Left-looking.
template <int kSize>
void BlockMatrix<kSize>::factor(const Sparsity& sparsity) {
  pivots_.resize(sparsity.size);
  inverse_pivots_.resize(sparsity.size);
  entry_in_column_.resize(sparsity.size);
  for (int column = 0; column < sparsity.size; ++column) {
    Column least;
    for (int k = 0; k < kSize; ++k) least[k] = kLeastPivot * diagonal_[column][k][k];
    subtract_earlier_columns(sparsity, column);
    divide_by_pivots(sparsity, column, least);
  }
}

template <int kSize>
void BlockMatrix<kSize>::subtract_earlier_columns(const Sparsity& sparsity, int column) {
  Block* const below = below_.data();
  const int* const row_of = sparsity.row_of.data();
  int* const entry_in_column = entry_in_column_.data();
  for (int entry = sparsity.column_starts[column]; entry < sparsity.column_starts[column + 1]; ++entry) {
    entry_in_column[row_of[entry]] = entry;
  }
  for (int at = sparsity.row_starts[column]; at < sparsity.row_starts[column + 1]; ++at) {
    const auto [earlier, shared] = sparsity.row_entries[at];
    Block weights;  // -D Lᵀ, of the block that the earlier column has in this one's row.
    for (int i = 0; i < kSize; ++i) {
      for (int k = 0; k < kSize; ++k) weights[i][k] = -pivots_[earlier][k] * below[shared][k][i];
    }
    diagonal_[column] = plus_product(diagonal_[column], below[shared], weights);
    for (int entry = shared + 1, end = sparsity.column_starts[earlier + 1]; entry < end; ++entry) {
      Block& target = below[entry_in_column[row_of[entry]]];
      target = plus_product(target, below[entry], weights);
    }
  }
}

template <int kSize>
void BlockMatrix<kSize>::divide_by_pivots(const Sparsity& sparsity, int column, const Column& least) {
  Block own = diagonal_[column];
  Column inverse;
  for (int k = 0; k < kSize; ++k) {
    pivots_[column][k] = std::max(least[k], own[k][k]);
    inverse[k] = 1 / pivots_[column][k];
    for (int i = kSize - 1; i > k; --i) {
      const double scaled = own[k][i] * inverse[k];
      for (int j = k + 1; j <= i; ++j) own[j][i] -= scaled * own[k][j];
      own[k][i] = scaled;
    }
  }
  diagonal_[column] = own;
  inverse_pivots_[column] = inverse;
  for (int entry = sparsity.column_starts[column]; entry < sparsity.column_starts[column + 1]; ++entry) {
    Block block = below_[entry];
    for (int k = 0; k < kSize; ++k) {
      for (int later = k + 1; later < kSize; ++later) add_scaled(block[later], block[k], -own[k][later]);
      for (double& value : block[k]) value *= inverse[k];
    }
    below_[entry] = block;
  }
}

template <int kSize>
void BlockMatrix<kSize>::solve(const Sparsity& sparsity, std::span<Triple> values) const {
  for (int column = 0; column < sparsity.size; ++column) {
    Triple value = values[column];
    for (int k = 0; k < kSize; ++k) {
      for (int later = k + 1; later < kSize; ++later) value[later] -= diagonal_[column][k][later] * value[k];
    }
    for (int entry = sparsity.column_starts[column]; entry < sparsity.column_starts[column + 1]; ++entry) {
      Column product{};
      for (int k = 0; k < kSize; ++k) add_scaled(product, below_[entry][k], value[k]);
      add_scaled(values[sparsity.row_of[entry]], product, -1);
    }
    for (int k = 0; k < kSize; ++k) values[column][k] = value[k] * inverse_pivots_[column][k];
  }
  for (int column = sparsity.size - 1; column >= 0; --column) {
    Block products{};
    for (int entry = sparsity.column_starts[column]; entry < sparsity.column_starts[column + 1]; ++entry) {
      const Triple& known = values[sparsity.row_of[entry]];
      for (int k = 0; k < kSize; ++k) {
        for (int i = 0; i < kSize; ++i) products[k][i] += below_[entry][k][i] * known[i];
      }
    }
    Triple& value = values[column];
    for (int k = kSize - 1; k >= 0; --k) {
      for (const double product : products[k]) value[k] -= product;
      for (int later = k + 1; later < kSize; ++later) value[k] -= diagonal_[column][k][later] * value[later];
    }
  }
}

template class BlockMatrix<2>;
template class BlockMatrix<3>;

}  // namespace jounce::physics
