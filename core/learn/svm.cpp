#include <svm.h>

#include <cmath>
#include <mutex>

#include "core/learn/classifier_kinds.hpp"
#include "core/learn/platt_scaling.hpp"
#include "core/learn/standardiser.hpp"

namespace blindspot {
namespace {

/// Examples as libsvm takes them.
struct SvmProblem {
  SvmProblem(const Dataset& data, const Standardiser& scale) : labels(data.labels().begin(), data.labels().end()) {
    // The kernel sees only differences, so the rows may be moved back to where most flags are zero and cost nothing.
    const auto origin = scale.apply(std::vector<float>(scale.size()));
    double squares = 0;
    nodes.resize(data.size());
    for (std::size_t at = 0; at < data.size(); ++at) {
      const auto row = scale.apply(data.row(at));
      for (std::size_t column = 0; column < row.size(); ++column) {
        squares += row[column] * row[column];
        if (row[column] != origin[column])
          nodes[at].push_back({static_cast<int>(column) + 1, row[column] - origin[column]});
      }
      nodes[at].push_back({-1, 0});
      rows.push_back(nodes[at].data());
    }
    gamma = static_cast<double>(data.size()) / std::max(squares, 1.0);
  }

  std::vector<double> labels;
  std::vector<std::vector<svm_node>> nodes;
  std::vector<svm_node*> rows;
  double gamma;  ///< scikit-learn's "scale"
};

class Svm : public Classifier {
 public:
  Svm(const Dataset& training, const Dataset& validation) : scale_(training) {
    static std::once_flag silenced;
    std::call_once(silenced, [] { svm_set_print_string_function([](const char* /*progress*/) {}); });
    SvmProblem examples(training, scale_);
    gamma_ = examples.gamma;
    const svm_problem problem{static_cast<int>(training.size()), examples.labels.data(), examples.rows.data()};
    // libsvm's own probabilities would train five times more, and draw from the global `rand`.
    const svm_parameter settings{
        .svm_type = C_SVC, .kernel_type = RBF, .gamma = gamma_, .cache_size = 200, .eps = 1e-3, .C = 1, .shrinking = 1};
    const std::unique_ptr<svm_model, void (*)(svm_model*)> model(
        svm_train(&problem, &settings), [](svm_model* trained) { svm_free_and_destroy_model(&trained); });

    const double sign = model->label[0] == 1 ? 1 : -1;
    for (int vector = 0; vector < model->l; ++vector) {
      weights_.push_back(static_cast<float>(sign * model->sv_coef[0][vector]));
      const auto row = scale_.apply(training.row(model->sv_indices[vector] - 1));
      vectors_.insert(vectors_.end(), row.begin(), row.end());
    }
    scaling_.offset = -sign * model->rho[0];
    std::vector<double> margins;
    for (std::size_t at = 0; at < validation.size(); ++at) margins.push_back(Svm::log_odds(validation.row(at)));
    const PlattScaling fitted = PlattScaling::fit(margins, validation.labels());
    scaling_ = {fitted.slope, fitted(scaling_.offset)};
  }

  Svm(ModelReader& reader, std::size_t columns)
      : scale_(reader, columns),
        gamma_(reader.get<double>()),
        scaling_(reader.get<PlattScaling>()),
        weights_(reader.get_numbers<float>()),
        vectors_(reader.get_numbers<float>(weights_.size() * columns)) {
    ModelReader::require(gamma_ > 0 && std::isfinite(scaling_(gamma_)));
  }

  void save(ModelWriter& writer) const override {
    scale_.save(writer);
    writer.put(gamma_);
    writer.put(scaling_);
    writer.put_list<float>(weights_);
    writer.put_list<float>(vectors_);
  }

  double log_odds(std::span<const float> row) const override {
    const auto point = scale_.apply(row);
    double sum = 0;
    for (std::size_t vector = 0; vector < weights_.size(); ++vector) {
      const float* other = vectors_.data() + vector * point.size();
      float squared = 0;
#pragma omp simd reduction(+ : squared)
      for (std::size_t i = 0; i < point.size(); ++i) squared += (point[i] - other[i]) * (point[i] - other[i]);
      sum += weights_[vector] * std::exp(-gamma_ * squared);
    }
    return scaling_(sum);
  }

 private:
  Standardiser scale_;
  double gamma_ = 1;
  PlattScaling scaling_;
  std::vector<float> weights_;
  std::vector<float> vectors_;
};

}  // namespace

std::unique_ptr<Classifier> train_svm(const Dataset& training, const Dataset& validation) {
  return std::make_unique<Svm>(training, validation);
}

std::unique_ptr<Classifier> load_svm(ModelReader& reader, std::size_t columns) {
  return std::make_unique<Svm>(reader, columns);
}

}  // namespace blindspot
