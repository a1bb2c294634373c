#include "core/learn/stored_matrix.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace blindspot::learn {

void put_quantised(ModelWriter& writer, const Matrix& matrix) {
  std::vector<float> scales;
  std::vector<std::int8_t> steps;
  for (std::size_t row = 0; row < matrix.rows(); ++row) {
    const std::span weights(matrix[row], matrix.width());
    float largest = 1e-12F;
    for (const float weight : weights) largest = std::max(largest, std::abs(weight));
    scales.push_back(largest / 127);
    for (const float weight : weights) steps.push_back(static_cast<std::int8_t>(std::lround(weight / scales.back())));
  }
  writer.put_list<float>(scales);
  writer.put_list<std::int8_t>(steps);
}

void get_quantised(ModelReader& reader, Matrix& matrix) {
  const auto scales = reader.get_numbers<float>(matrix.rows());
  const auto steps = reader.get_list<std::int8_t>();
  ModelReader::require(steps.size() == matrix.values().size());
  for (std::size_t row = 0; row < matrix.rows(); ++row) {
    const std::int8_t* from = &steps[row * matrix.width()];
    std::transform(from, from + matrix.width(), matrix[row],
                   [scale = scales[row]](std::int8_t step) { return scale * static_cast<float>(step); });
  }
}

void put_exactly(ModelWriter& writer, std::span<const Matrix> matrices) {
  for (const Matrix& matrix : matrices) writer.put_list(matrix.values());
}

void get_exactly(ModelReader& reader, std::span<Matrix> matrices) {
  for (Matrix& matrix : matrices) {
    const auto values = reader.get_numbers<float>(matrix.values().size());
    std::copy(values.begin(), values.end(), matrix.values().begin());
  }
}

}  // namespace blindspot::learn
