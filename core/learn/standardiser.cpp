#include "core/learn/standardiser.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace blindspot::learn {

ColumnMoments::ColumnMoments(const Dataset& data, std::optional<float> label)
    : counts(data.columns().size()), means(counts), variances(counts) {
  for (std::size_t at = 0; at < data.size(); ++at) {
    if (label && data.labels()[at] != *label) continue;
    const auto row = data.row(at);
    for (std::size_t column = 0; column < row.size(); ++column) {
      const double value = row[column];
      if (std::isnan(value)) continue;
      counts[column] += 1;
      means[column] += value;
      variances[column] += value * value;
    }
  }
  for (std::size_t column = 0; column < counts.size(); ++column) {
    const double count = std::max(counts[column], 1.0);
    means[column] /= count;
    variances[column] = std::max(variances[column] / count - means[column] * means[column], 0.0);
  }
}

Standardiser::Standardiser(const Dataset& data) {
  const ColumnMoments positions(data);
  means_.assign(positions.means.begin(), positions.means.end());
  // Rare flags are not blown up.
  for (const double variance : positions.variances)
    scales_.push_back(static_cast<float>(1 / std::sqrt(std::max(variance, 0.25))));
}

Standardiser::Standardiser(ModelReader& reader, std::size_t columns)
    : means_(reader.get_numbers<float>(columns)), scales_(reader.get_numbers<float>(columns)) {}

void Standardiser::save(ModelWriter& writer) const {
  writer.put_list<float>(means_);
  writer.put_list<float>(scales_);
}

void Standardiser::apply(std::span<const float> row, float* out) const {
  for (std::size_t i = 0; i < means_.size(); ++i) out[i] = std::isnan(row[i]) ? 0 : (row[i] - means_[i]) * scales_[i];
}

std::vector<float> Standardiser::apply(std::span<const float> row) const {
  std::vector<float> values(size());
  apply(row, values.data());
  return values;
}

}  // namespace blindspot::learn
