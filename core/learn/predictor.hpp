#pragma once

#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/learn/classifier.hpp"
#include "core/learn/dataset.hpp"
#include "core/learn/model_file.hpp"
#include "core/learn/platt_scaling.hpp"

namespace blindspot::learn {

/// A calibrated chance from named features: the mean of several classifiers, each of which was stopped and then
/// calibrated on the clusters that it did not learn from.
class Predictor {
 public:
  using Members = std::vector<std::shared_ptr<const Classifier>>;

  Predictor(std::vector<std::string> columns, ClassifierKind kind, Members members, PlattScaling scaling)
      : columns_(std::move(columns)), kind_(kind), members_(std::move(members)), scaling_(scaling) {}
  explicit Predictor(ModelReader& reader);
  void save(ModelWriter& writer) const;

  /// Throws ModelError if a feature that it was trained on is not among those given.
  double chance(const Features& features) const;

  /// One member's answer, before the calibration.
  static double score(ClassifierKind kind, const Classifier& member, std::span<const float> row);

 private:
  std::vector<std::string> columns_;
  ClassifierKind kind_;
  Members members_;
  PlattScaling scaling_;
};

/// The nearest sequence, by least squares, that never rises (pooling of adjacent violators).
std::vector<double> never_rising(std::span<const double> values);

}  // namespace blindspot::learn
