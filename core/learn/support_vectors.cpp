#include "core/learn/support_vectors.hpp"

#include <cmath>
#include <cstddef>
#include <span>

#include "core/learn/model_file.hpp"
#include "core/learn/platt_scaling.hpp"

namespace blindspot::learn {

SupportVectors::SupportVectors(ModelReader& reader, std::size_t columns)
    : scale(reader, columns),
      gamma(reader.get<double>()),
      scaling(reader.get<PlattScaling>()),
      weights(reader.get_numbers<float>()),
      vectors(reader.get_numbers<float>(weights.size() * columns)) {
  ModelReader::require(gamma > 0 && std::isfinite(scaling(gamma)));
}

void SupportVectors::save(ModelWriter& writer) const {
  scale.save(writer);
  writer.put(gamma);
  writer.put(scaling);
  writer.put_list<float>(weights);
  writer.put_list<float>(vectors);
}

double SupportVectors::log_odds(std::span<const float> row) const {
  const auto point = scale.apply(row);
  double sum = 0;
  for (std::size_t vector = 0; vector < weights.size(); ++vector) {
    const float* other = vectors.data() + vector * point.size();
    float squared = 0;
#pragma omp simd reduction(+ : squared)
    for (std::size_t i = 0; i < point.size(); ++i) squared += (point[i] - other[i]) * (point[i] - other[i]);
    sum += weights[vector] * std::exp(-gamma * squared);
  }
  return scaling(sum);
}

}  // namespace blindspot::learn
