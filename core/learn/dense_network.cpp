#include <Eigen/Core>
#include <cmath>
#include <numeric>

#include "core/learn/adam.hpp"
#include "core/learn/classifier.hpp"
#include "core/learn/probability.hpp"
#include "core/learn/random.hpp"

namespace blindspot {
namespace {

constexpr Eigen::Index kUnits = 128;

/// All weights in one list, so that one optimiser step and one copy cover them: for each unit its input weights and
/// its bias, then the output weights and the output bias.
class DenseNetwork : public Classifier {
 public:
  DenseNetwork(const Dataset& data, Random& random) : means_(data.columns().size()), scales_(means_.size(), 1) {
    for (std::size_t column = 0; column < means_.size(); ++column) fit_scale(data, column);
    weights_.resize(weight_count());
    for (float& weight : weights_) weight = random.spread(0.05);
  }

  DenseNetwork(ModelReader& reader, std::size_t columns)
      : means_(reader.get_list<float>()), scales_(reader.get_list<float>()), weights_(reader.get_list<float>()) {
    ModelReader::require(means_.size() == columns && scales_.size() == columns && weights_.size() == weight_count());
    for (const auto* list : {&means_, &scales_, &weights_}) {
      for (const float number : *list) ModelReader::require(std::isfinite(number));
    }
  }

  void save(ModelWriter& writer) const override {
    for (const auto* list : {&means_, &scales_, &weights_}) writer.put_list<float>(*list);
  }

  double log_odds(std::span<const float> row) const override { return output(hidden(input(row)))(0); }

  /// Standardised, with a last 1 for the bias. A missing value becomes the mean.
  Eigen::VectorXf input(std::span<const float> row) const {
    Eigen::VectorXf values = Eigen::VectorXf::Ones(width());
    for (Eigen::Index i = 0; i + 1 < width(); ++i)
      values(i) = std::isnan(row[i]) ? 0 : (row[i] - means_[i]) * scales_[i];
    return values;
  }

  /// Examples are columns.
  Eigen::MatrixXf hidden(const Eigen::MatrixXf& inputs) const {
    return (Eigen::Map<const Eigen::MatrixXf>(weights_.data(), kUnits, width()) * inputs).cwiseMax(0.0F);
  }
  Eigen::VectorXf output(const Eigen::MatrixXf& units) const {
    return (units.transpose() * output_weights()).array() + weights_.back();
  }

  /// Of the summed log loss.
  void find_gradient(const Eigen::MatrixXf& inputs, const Eigen::VectorXf& labels, std::vector<float>& gradient) const {
    const Eigen::MatrixXf units = hidden(inputs);
    const Eigen::VectorXf errors = (1 + (-output(units)).array().exp()).inverse().matrix() - labels;
    const Eigen::MatrixXf unit_errors = (output_weights() * errors.transpose()).cwiseProduct(units.cwiseSign());
    Eigen::Map<Eigen::MatrixXf>(gradient.data(), kUnits, width()) = unit_errors * inputs.transpose();
    Eigen::Map<Eigen::VectorXf>(gradient.data() + kUnits * width(), kUnits) = units * errors;
    gradient.back() = errors.sum();
  }

  Eigen::Index width() const { return static_cast<Eigen::Index>(means_.size()) + 1; }
  std::vector<float>& weights() { return weights_; }

 private:
  std::size_t weight_count() const { return kUnits * width() + kUnits + 1; }
  Eigen::Map<const Eigen::VectorXf> output_weights() const { return {weights_.data() + kUnits * width(), kUnits}; }

  void fit_scale(const Dataset& data, std::size_t column) {
    double count = 0;
    double sum = 0;
    double squares = 0;
    for (std::size_t at = 0; at < data.size(); ++at) {
      const double value = data.row(at)[column];
      if (std::isnan(value)) continue;
      count += 1;
      sum += value;
      squares += value * value;
    }
    if (count == 0) return;
    means_[column] = static_cast<float>(sum / count);
    // Rare flags are not blown up.
    scales_[column] =
        static_cast<float>(1 / std::sqrt(std::max(squares / count - (sum / count) * (sum / count), 0.25)));
  }

  std::vector<float> means_;
  std::vector<float> scales_;
  std::vector<float> weights_;
};

double total_loss(const DenseNetwork& network, const Dataset& data) {
  double loss = 0;
  for (std::size_t at = 0; at < data.size(); ++at) {
    loss -= std::log(sigmoid((2 * data.labels()[at] - 1) * network.log_odds(data.row(at))));
  }
  return loss;
}

}  // namespace

std::unique_ptr<Classifier> train_network(const Dataset& training, const Dataset& validation,
                                          const TrainingOptions& options) {
  constexpr std::size_t kBatchSize = 64;
  constexpr int kMostEpochs = 200;
  constexpr int kPatience = 8;
  Random random(options.seed);
  DenseNetwork network(training, random);
  DenseNetwork best = network;
  double least_loss = total_loss(network, validation);
  std::vector<float> gradient(network.weights().size());
  std::vector<float> mean = gradient;
  std::vector<float> variance = gradient;
  std::vector<std::size_t> order(training.size());
  std::iota(order.begin(), order.end(), 0);
  std::uint64_t steps = 0;
  for (int epoch = 0, best_epoch = 0; epoch < std::min(kMostEpochs, best_epoch + kPatience); ++epoch) {
    random.shuffle(order);
    for (std::size_t first = 0; first < order.size(); first += kBatchSize) {
      const auto count = static_cast<Eigen::Index>(std::min(kBatchSize, order.size() - first));
      Eigen::MatrixXf inputs(network.width(), count);
      Eigen::VectorXf labels(count);
      for (Eigen::Index i = 0; i < count; ++i) {
        inputs.col(i) = network.input(training.row(order[first + i]));
        labels(i) = training.labels()[order[first + i]];
      }
      network.find_gradient(inputs, labels, gradient);
      AdamStep{++steps, 0.001F, 0.3F, 1.0F / kBatchSize}.apply(network.weights(), gradient, mean, variance);
    }
    if (const double loss = total_loss(network, validation); loss < least_loss) {
      least_loss = loss;
      best = network;
      best_epoch = epoch;
    }
  }
  return std::make_unique<DenseNetwork>(std::move(best));
}

std::unique_ptr<Classifier> load_network(ModelReader& reader, std::size_t columns) {
  return std::make_unique<DenseNetwork>(reader, columns);
}

}  // namespace blindspot
