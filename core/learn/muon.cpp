#include "core/learn/muon.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <utility>

namespace blindspot::learn {
namespace {

Matrix times(Matrix matrix, float factor) {
  for (float& value : matrix.values()) value *= factor;
  return matrix;
}

/// Brings the singular values of a matrix that is no wider than tall near to 1, by Newton-Schulz steps.
Matrix orthogonalised(Matrix matrix) {
  const auto values = matrix.values();
  const auto norm =
      static_cast<float>(std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 1e-20)));
  matrix = times(std::move(matrix), 1 / norm);
  for (int step = 0; step < 5; ++step) {
    Matrix square(matrix.width(), matrix.width());
    transposed_multiply_add(matrix, matrix, square);
    Matrix polynomial = times(square, -4.775F);
    multiply_add(times(square, 2.0315F), square, polynomial);
    Matrix next = times(matrix, 3.4445F);
    multiply_add(matrix, polynomial, next);
    matrix = std::move(next);
  }
  return matrix;
}

}  // namespace

void muon_step(Matrix& weights, Matrix& gradient, Matrix& momentum, float rate, float weight_decay) {
  constexpr float kMemory = 0.95F;
  const auto slopes = gradient.values();
  for (std::size_t i = 0; i < slopes.size(); ++i) {
    momentum.values()[i] = kMemory * momentum.values()[i] + slopes[i];
    slopes[i] += kMemory * momentum.values()[i];  // Nesterov's
  }
  const Matrix direction =
      gradient.width() > gradient.rows() ? transposed(orthogonalised(transposed(gradient))) : orthogonalised(gradient);
  const float step = rate * 0.2F * std::sqrt(static_cast<float>(std::max(weights.rows(), weights.width())));
  for (std::size_t i = 0; i < slopes.size(); ++i) {
    weights.values()[i] = (1 - rate * weight_decay) * weights.values()[i] - step * direction.values()[i];
    slopes[i] = 0;
  }
}

}  // namespace blindspot::learn
