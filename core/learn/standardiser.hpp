#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "core/learn/dataset.hpp"
#include "core/learn/model_file.hpp"

namespace blindspot::learn {

/// The mean and variance of each column's known values, over the rows with the given label or over all.
struct ColumnMoments {
  explicit ColumnMoments(const Dataset& data, std::optional<float> label = std::nullopt);

  std::vector<double> counts;
  std::vector<double> means;
  std::vector<double> variances;
};

/// Centres each column and brings it to a spread of at most one. A missing value becomes the mean.
class Standardiser {
 public:
  explicit Standardiser(const Dataset& data);
  Standardiser(ModelReader& reader, std::size_t columns);
  void save(ModelWriter& writer) const;

  std::size_t size() const { return means_.size(); }
  void apply(std::span<const float> row, float* out) const;
  std::vector<float> apply(std::span<const float> row) const;

 private:
  std::vector<float> means_;
  std::vector<float> scales_;
};

}  // namespace blindspot::learn
