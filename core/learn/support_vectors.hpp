#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "core/learn/classifier.hpp"
#include "core/learn/model_file.hpp"
#include "core/learn/platt_scaling.hpp"
#include "core/learn/standardiser.hpp"

namespace blindspot::learn {

/// A support vector machine with a radial kernel.
struct SupportVectors : Classifier {
  explicit SupportVectors(Standardiser standardiser) : scale(std::move(standardiser)) {}
  SupportVectors(ModelReader& reader, std::size_t columns);

  void save(ModelWriter& writer) const override;
  double log_odds(std::span<const float> row) const override;

  Standardiser scale;
  double gamma = 1;
  PlattScaling scaling;
  std::vector<float> weights;
  std::vector<float> vectors;  ///< standardised, one after another
};

}  // namespace blindspot::learn
