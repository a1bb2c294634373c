#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <memory>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "core/base/random.hpp"
#include "core/learn/classifier.hpp"
#include "core/learn/classifier_kinds.hpp"
#include "core/learn/dataset.hpp"
#include "core/learn/kernels.hpp"
#include "core/learn/model_file.hpp"
#include "core/learn/perceptron.hpp"
#include "core/learn/probability.hpp"
#include "core/learn/standardiser.hpp"

namespace blindspot::learn {
namespace {

Perceptron::Shape shape_for(std::size_t columns) { return {columns, {128}, 1}; }

class DenseNetwork : public Classifier {
 public:
  DenseNetwork(Standardiser scale, Perceptron network) : scale_(std::move(scale)), network_(std::move(network)) {}
  DenseNetwork(ModelReader& reader, std::size_t columns)
      : scale_(reader, columns), network_(shape_for(columns), reader) {}

  void save(ModelWriter& writer) const override {
    scale_.save(writer);
    network_.save(writer);
  }

  double log_odds(std::span<const float> row) const override {
    Matrix input(1, scale_.size());
    scale_.apply(row, input[0]);
    return network_.outputs(input)[0][0];
  }

 private:
  Standardiser scale_;
  Perceptron network_;
};

double total_loss(const Perceptron& network, const Matrix& inputs, std::span<const float> labels) {
  const Matrix log_odds = network.outputs(inputs);
  double loss = 0;
  for (std::size_t at = 0; at < labels.size(); ++at) loss -= std::log(sigmoid((2 * labels[at] - 1) * log_odds[at][0]));
  return loss;
}

}  // namespace

std::unique_ptr<Classifier> train_network(const Dataset& training, const Dataset& validation,
                                          const TrainingOptions& options) {
  constexpr std::size_t kBatchSize = 64;
  constexpr int kMostEpochs = 200;
  constexpr int kPatience = 8;
  Random random(options.seed);
  const Standardiser scale(training);
  Matrix unseen(validation.size(), scale.size());
  for (std::size_t at = 0; at < validation.size(); ++at) scale.apply(validation.row(at), unseen[at]);

  PerceptronTrainer trainer(Perceptron(shape_for(scale.size()), random));
  Perceptron best = trainer.network();
  double least_loss = std::numeric_limits<double>::max();
  std::vector<std::size_t> order(training.size());
  std::iota(order.begin(), order.end(), 0);
  Matrix batch;
  for (int epoch = 0, best_epoch = 0; epoch < std::min(kMostEpochs, best_epoch + kPatience); ++epoch) {
    random.shuffle(order);
    for (std::size_t first = 0; first < order.size(); first += kBatchSize) {
      batch.reset(std::min(kBatchSize, order.size() - first), scale.size());
      for (std::size_t i = 0; i < batch.rows(); ++i) scale.apply(training.row(order[first + i]), batch[i]);
      const auto log_loss = [&](std::size_t i, float* output) {
        *output = static_cast<float>(sigmoid(*output)) - training.labels()[order[first + i]];
      };
      trainer.step(batch, log_loss, 0.001F, 0.3F);
    }
    if (const double loss = total_loss(trainer.network(), unseen, validation.labels()); loss < least_loss) {
      least_loss = loss;
      best = trainer.network();
      best_epoch = epoch;
    }
  }
  return std::make_unique<DenseNetwork>(scale, std::move(best));
}

std::unique_ptr<Classifier> load_network(ModelReader& reader, std::size_t columns) {
  return std::make_unique<DenseNetwork>(reader, columns);
}

}  // namespace blindspot::learn
