#include "core/training/svm_training.hpp"

#include <svm.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <mutex>
#include <vector>

#include "core/learn/classifier.hpp"
#include "core/learn/dataset.hpp"
#include "core/learn/platt_scaling.hpp"
#include "core/learn/standardiser.hpp"
#include "core/learn/support_vectors.hpp"

namespace blindspot::training {
namespace {

/// Examples as libsvm takes them.
struct SvmProblem {
  SvmProblem(const learn::Dataset& data, const learn::Standardiser& scale)
      : labels(data.labels().begin(), data.labels().end()) {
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

}  // namespace

std::unique_ptr<learn::Classifier> train_svm(const learn::Dataset& training, const learn::Dataset& validation) {
  auto machine = std::make_unique<learn::SupportVectors>(learn::Standardiser(training));
  static std::once_flag silenced;
  std::call_once(silenced, [] { svm_set_print_string_function([](const char* /*progress*/) {}); });
  SvmProblem examples(training, machine->scale);
  machine->gamma = examples.gamma;
  const svm_problem problem{static_cast<int>(training.size()), examples.labels.data(), examples.rows.data()};
  // libsvm's own probabilities would train five times more, and draw from the global `rand`.
  const svm_parameter settings{.svm_type = C_SVC,
                               .kernel_type = RBF,
                               .gamma = machine->gamma,
                               .cache_size = 200,
                               .eps = 1e-3,
                               .C = 1,
                               .shrinking = 1};
  const std::unique_ptr<svm_model, void (*)(svm_model*)> model(
      svm_train(&problem, &settings), [](svm_model* trained) { svm_free_and_destroy_model(&trained); });

  const double sign = model->label[0] == 1 ? 1 : -1;
  for (int vector = 0; vector < model->l; ++vector) {
    machine->weights.push_back(static_cast<float>(sign * model->sv_coef[0][vector]));
    const auto row = machine->scale.apply(training.row(model->sv_indices[vector] - 1));
    machine->vectors.insert(machine->vectors.end(), row.begin(), row.end());
  }
  machine->scaling.offset = -sign * model->rho[0];
  std::vector<double> margins;
  for (std::size_t at = 0; at < validation.size(); ++at) margins.push_back(machine->log_odds(validation.row(at)));
  const learn::PlattScaling fitted = learn::PlattScaling::fit(margins, validation.labels());
  machine->scaling = {fitted.slope, fitted(machine->scaling.offset)};
  return machine;
}

}  // namespace blindspot::training
