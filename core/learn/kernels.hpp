#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <vector>

#include "core/base/dispatch.hpp"

// The inner loops of the networks. The width of every row that they write is a multiple of `kWidthStep`.
namespace blindspot::learn {

inline constexpr std::size_t kWidthStep = 64;

/// Keeps rows on cache lines: a vector load that straddles two costs double.
template <class Value>
struct CacheLineAllocator {
  using value_type = Value;
  static constexpr std::align_val_t kAlignment{64};
  CacheLineAllocator() = default;
  template <class Other>
  explicit CacheLineAllocator(const CacheLineAllocator<Other>& /*other*/) {}
  Value* allocate(std::size_t count) { return static_cast<Value*>(::operator new(count * sizeof(Value), kAlignment)); }
  void deallocate(Value* values, std::size_t /*count*/) { ::operator delete(values, kAlignment); }
  friend bool operator==(CacheLineAllocator /*a*/, CacheLineAllocator /*b*/) { return true; }
};

class Matrix {
 public:
  Matrix() = default;
  Matrix(std::size_t rows, std::size_t width) { reset(rows, width); }

  /// All zeros, keeping the memory.
  void reset(std::size_t rows, std::size_t width) {
    rows_ = rows;
    width_ = width;
    values_.assign(rows * width, 0.0F);
  }

  std::size_t rows() const { return rows_; }
  std::size_t width() const { return width_; }
  float* operator[](std::size_t row) { return values_.data() + row * width_; }
  const float* operator[](std::size_t row) const { return values_.data() + row * width_; }
  std::span<float> values() { return values_; }
  std::span<const float> values() const { return values_; }

 private:
  std::size_t rows_ = 0;
  std::size_t width_ = 0;
  std::vector<float, CacheLineAllocator<float>> values_;
};

/// out += the listed rows of `table`.
void gather_rows(const Matrix& table, std::span<const std::uint16_t> rows, float* out, int lanes = widest_lanes());
/// Each listed row of `table` += `values`.
void scatter_rows(Matrix& table, std::span<const std::uint16_t> rows, const float* values, int lanes = widest_lanes());

/// out += left × right.
void multiply_add(const Matrix& left, const Matrix& right, Matrix& out, int lanes = widest_lanes());
/// out += transpose(left) × right.
void transposed_multiply_add(const Matrix& left, const Matrix& right, Matrix& out, int lanes = widest_lanes());

Matrix transposed(const Matrix& matrix);

}  // namespace blindspot::learn
