#include <algorithm>
#include <cstddef>
#include <memory>
#include <numeric>
#include <span>
#include <vector>

#include "core/learn/classifier_kinds.hpp"
#include "core/learn/probability.hpp"
#include "core/learn/standardiser.hpp"

namespace blindspot::learn {
namespace {

class Logistic : public Classifier {
 public:
  /// Newton steps on one weight at a time, with a slight pull towards zero.
  explicit Logistic(const Dataset& data) : scale_(data), weights_(scale_.size() + 1) {
    constexpr int kSweeps = 200;
    constexpr double kRidge = 2;
    std::vector<std::vector<float>> rows;
    for (std::size_t at = 0; at < data.size(); ++at) rows.push_back(inputs_of(data.row(at)));
    std::vector<double> sums(rows.size());
    for (int sweep = 0; sweep < kSweeps; ++sweep) {
      for (std::size_t column = 0; column < weights_.size(); ++column) {
        double slope = -kRidge * weights_[column];
        double curvature = kRidge;
        for (std::size_t at = 0; at < rows.size(); ++at) {
          const double chance = sigmoid(sums[at]);
          slope += rows[at][column] * (data.labels()[at] - chance);
          curvature += rows[at][column] * rows[at][column] * chance * (1 - chance);
        }
        const double step = std::clamp(slope / curvature, -1.0, 1.0);
        weights_[column] += step;
        for (std::size_t at = 0; at < rows.size(); ++at) sums[at] += step * rows[at][column];
      }
    }
  }

  Logistic(ModelReader& reader, std::size_t columns)
      : scale_(reader, columns), weights_(reader.get_numbers<double>(columns + 1)) {}

  void save(ModelWriter& writer) const override {
    scale_.save(writer);
    writer.put_list<double>(weights_);
  }

  double log_odds(std::span<const float> row) const override {
    const std::vector<float> inputs = inputs_of(row);
    return std::inner_product(inputs.begin(), inputs.end(), weights_.begin(), 0.0);
  }

 private:
  std::vector<float> inputs_of(std::span<const float> row) const {
    std::vector<float> inputs = scale_.apply(row);
    inputs.push_back(1);
    return inputs;
  }

  Standardiser scale_;
  std::vector<double> weights_;  // the bias is last
};

}  // namespace

std::unique_ptr<Classifier> train_logistic(const Dataset& training) { return std::make_unique<Logistic>(training); }

std::unique_ptr<Classifier> load_logistic(ModelReader& reader, std::size_t columns) {
  return std::make_unique<Logistic>(reader, columns);
}

}  // namespace blindspot::learn
