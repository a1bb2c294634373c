#include "core/learn/kernels.hpp"

#include <algorithm>
#include <cstddef>

namespace blindspot::learn {
namespace {

/// A few registers' worth of floats. Vectors pass only by reference: by value, their ABI depends on the target.
template <int LaneCount, int Registers>
struct Strip {
  static constexpr std::size_t kFloats = std::size_t{LaneCount} * Registers;
  // NOLINTNEXTLINE(modernize-use-using): GCC drops a dependent vector_size from an alias.
  typedef float Vector __attribute__((vector_size(sizeof(float) * LaneCount), aligned(sizeof(float)), may_alias));
  Vector parts[Registers] = {};  // NOLINT(modernize-avoid-c-arrays): a template argument would lose the attributes

  void add(const float* values, float factor = 1) {
#pragma GCC unroll 8
    for (int i = 0; i < Registers; ++i) parts[i] += factor * reinterpret_cast<const Vector*>(values)[i];
  }
  void add_to(float* values) const {  // NOLINT(readability-non-const-parameter): written through the cast
#pragma GCC unroll 8
    for (int i = 0; i < Registers; ++i) reinterpret_cast<Vector*>(values)[i] += parts[i];
  }
};

template <int LaneCount>
using RowStrip = Strip<LaneCount, LaneCount == 16 ? 4 : 8>;

/// The left factor of a product, in either orientation.
struct Strided {
  const float* values;
  std::size_t row_step;
  std::size_t column_step;
};

template <class Tile, int Rows>
void multiply_tile(Strided left, const Matrix& right, Matrix& out, std::size_t row, std::size_t column) {
  Tile sums[Rows];  // NOLINT(modernize-avoid-c-arrays): stays in registers
  for (std::size_t k = 0; k < right.rows(); ++k) {
    const float* factors = left.values + row * left.row_step + k * left.column_step;
#pragma GCC unroll 6
    for (int i = 0; i < Rows; ++i) sums[i].add(right[k] + column, factors[i * left.row_step]);
  }
#pragma GCC unroll 6
  for (int i = 0; i < Rows; ++i) sums[i].add_to(out[row + i] + column);
}

/// The last few rows go as one lower tile: row by row, each sum would wait for the one before it.
template <class Tile, int Rows>
void multiply_down(Strided left, const Matrix& right, Matrix& out, std::size_t row, std::size_t column) {
  for (; row + Rows <= out.rows(); row += Rows) multiply_tile<Tile, Rows>(left, right, out, row, column);
  if constexpr (Rows > 1) multiply_down<Tile, Rows - 1>(left, right, out, row, column);
}

void multiply(Strided left, const Matrix& right, Matrix& out, int lanes) {
  dispatch(
      [&](auto lane_count) {
        using Tile = Strip<lane_count, lane_count == 16 ? 4 : 2>;  // AVX-512 has twice as many registers
        for (std::size_t column = 0; column < out.width(); column += Tile::kFloats)
          multiply_down<Tile, 6>(left, right, out, 0, column);
      },
      lanes);
}

}  // namespace

void gather_rows(const Matrix& table, std::span<const std::uint16_t> rows, float* out, int lanes) {
  dispatch(
      [&](auto lane_count) {
        for (std::size_t column = 0; column < table.width(); column += RowStrip<lane_count>::kFloats) {
          RowStrip<lane_count> sum;
          for (const std::uint16_t row : rows) sum.add(table[row] + column);
          sum.add_to(out + column);
        }
      },
      lanes);
}

void scatter_rows(Matrix& table, std::span<const std::uint16_t> rows, const float* values, int lanes) {
  dispatch(
      [&](auto lane_count) {
        for (std::size_t column = 0; column < table.width(); column += RowStrip<lane_count>::kFloats) {
          RowStrip<lane_count> strip;
          strip.add(values + column);
          for (const std::uint16_t row : rows) strip.add_to(table[row] + column);
        }
      },
      lanes);
}

void multiply_add(const Matrix& left, const Matrix& right, Matrix& out, int lanes) {
  multiply({left[0], left.width(), 1}, right, out, lanes);
}

void transposed_multiply_add(const Matrix& left, const Matrix& right, Matrix& out, int lanes) {
  multiply({left[0], 1, left.width()}, right, out, lanes);
}

Matrix transposed(const Matrix& matrix) {
  Matrix flipped(matrix.width(), matrix.rows());
  constexpr std::size_t kBlock = 16;  // rows at a time, so that each cache line written is filled at once
  for (std::size_t first = 0; first < matrix.rows(); first += kBlock) {
    const std::size_t end = std::min(first + kBlock, matrix.rows());
    for (std::size_t column = 0; column < matrix.width(); ++column) {
      for (std::size_t row = first; row < end; ++row) flipped[column][row] = matrix[row][column];
    }
  }
  return flipped;
}

}  // namespace blindspot::learn
