#pragma once

#include <cstddef>

// Arithmetic on rows of a known width. Inside `dispatch`, each becomes a few vector instructions.
namespace blindspot::learn {

template <std::size_t Width>
float dot(const float* a, const float* b) {
  float sum = 0;
#pragma omp simd reduction(+ : sum)
  for (std::size_t i = 0; i < Width; ++i) sum += a[i] * b[i];
  return sum;
}

template <std::size_t Width>
void add_times(float* sum, const float* row, float factor) {
#pragma omp simd
  for (std::size_t i = 0; i < Width; ++i) sum[i] += row[i] * factor;
}

/// Element by element.
template <std::size_t Width>
void add_product(float* sum, const float* a, const float* b) {
#pragma omp simd
  for (std::size_t i = 0; i < Width; ++i) sum[i] += a[i] * b[i];
}

}  // namespace blindspot::learn
