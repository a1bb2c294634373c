#pragma once

#include "core/learn/classifier.hpp"
#include "core/learn/metrics.hpp"
#include "core/learn/platt_scaling.hpp"

namespace blindspot {

/// A calibrated chance from named features: the mean of several classifiers, each of which was stopped and then
/// calibrated on the clusters that it did not learn from.
class Predictor {
 public:
  explicit Predictor(ModelReader& reader);
  void save(ModelWriter& writer) const;

  /// Fills `cross_validated` with each example's chance from the member that did not see it.
  /// Throws ModelError if there are too few clusters or examples of either kind.
  Predictor(const Dataset& data, const TrainingOptions& options, std::vector<Forecast>& cross_validated);

  /// Throws ModelError if a feature that it was trained on is not among those given.
  double chance(const Features& features) const;

 private:
  double score(const Classifier& member, std::span<const float> row) const;

  std::vector<std::string> columns_;
  ClassifierKind kind_;
  std::vector<std::shared_ptr<const Classifier>> members_;
  PlattScaling scaling_;
};

/// Told the name of each predictor trained, and how it did on examples that it had not seen.
using TrainingReport = std::function<void(const std::string& name, Forecasts cross_validated)>;

/// Trains and reports. With `by_group`, it first does so with the groups of features added one by one.
Predictor train_predictor(const std::string& name, const Dataset& data, const TrainingOptions& options,
                          const TrainingReport& report, bool by_group = false);

/// The nearest sequence, by least squares, that never rises (pooling of adjacent violators).
std::vector<double> never_rising(std::span<const double> values);

}  // namespace blindspot
