#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "core/learn/classifier.hpp"
#include "core/learn/classifier_kinds.hpp"
#include "core/learn/dataset.hpp"
#include "core/learn/model_file.hpp"
#include "core/learn/standardiser.hpp"

namespace blindspot::learn {
namespace {

/// One normal distribution for each column and class. A missing value is no evidence.
class NaiveBayes : public Classifier {
 public:
  explicit NaiveBayes(const Dataset& data)
      : prior_(std::log(static_cast<double>(data.count(1)) / static_cast<double>(data.count(0)))) {
    const auto spreads = ColumnMoments(data).variances;
    // As in scikit-learn, so that a column that never varies within a class does not divide by zero.
    const double smoothing = 1e-9 * std::max(*std::max_element(spreads.begin(), spreads.end()), 1e-9);
    const std::array positions{ColumnMoments(data, 0), ColumnMoments(data, 1)};
    for (std::size_t column = 0; column < spreads.size(); ++column) {
      const bool known = positions[0].counts[column] > 0 && positions[1].counts[column] > 0;
      for (const ColumnMoments& of_class : positions) {
        means_.push_back(known ? of_class.means[column] : 0);
        variances_.push_back(known ? of_class.variances[column] + smoothing : 1);
      }
    }
  }

  NaiveBayes(ModelReader& reader, std::size_t columns)
      : prior_(reader.get<double>()),
        means_(reader.get_numbers<double>(2 * columns)),
        variances_(reader.get_numbers<double>(2 * columns)) {
    ModelReader::require(std::isfinite(prior_));
    for (const double variance : variances_) ModelReader::require(variance > 0);
  }

  void save(ModelWriter& writer) const override {
    writer.put(prior_);
    writer.put_list<double>(means_);
    writer.put_list<double>(variances_);
  }

  double log_odds(std::span<const float> row) const override {
    double sum = prior_;
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (std::isnan(row[column])) continue;
      const auto surprise = [&](std::size_t at) {
        const double off = row[column] - means_[at];
        return (std::log(variances_[at]) + off * off / variances_[at]) / 2;
      };
      sum += surprise(2 * column) - surprise(2 * column + 1);
    }
    return sum;
  }

 private:
  double prior_;
  std::vector<double> means_;  // for each column: of "no", then of "yes"
  std::vector<double> variances_;
};

}  // namespace

std::unique_ptr<Classifier> train_naive_bayes(const Dataset& training) {
  return std::make_unique<NaiveBayes>(training);
}

std::unique_ptr<Classifier> load_naive_bayes(ModelReader& reader, std::size_t columns) {
  return std::make_unique<NaiveBayes>(reader, columns);
}

}  // namespace blindspot::learn
