#include "core/learn/regressor.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>

#include "core/base/parallel.hpp"
#include "core/base/random.hpp"
#include "core/learn/kernels.hpp"

namespace blindspot::learn {
namespace {

constexpr std::size_t kBatchSize = 256;
constexpr double kLargest = 1e6;  // far beyond any rating

Guess mean_and_spread(std::span<const float> labels) {
  double sum = 0;
  double squares = 0;
  for (const double label : labels) {
    sum += label;
    squares += label * label;
  }
  const auto count = static_cast<double>(labels.size());
  return {sum / count, std::sqrt(std::max(squares / count - (sum / count) * (sum / count), 1e-6))};
}

float deviation_from(float output) { return std::exp(std::clamp(output, -4.0F, 2.0F)); }

}  // namespace

Regressor::Regressor(const Dataset& data, const RegressionPlan& plan)
    : columns_(data.columns()), scale_(data), labels_(mean_and_spread(data.labels())), hidden_(plan.hidden) {
  std::vector<std::optional<Perceptron>> trained(plan.members);
  in_parallel(plan.members, plan.threads,
              [&](std::size_t member) { trained[member] = train_member(data, plan, plan.seed * 1000 + member); });
  for (auto& member : trained) members_.push_back(std::move(*member));
}

Perceptron Regressor::train_member(const Dataset& data, const RegressionPlan& plan, std::uint64_t seed) const {
  Random random(seed);
  PerceptronTrainer trainer(Perceptron(shape(), random));
  double all_rows = 0;
  for (const auto& stage : plan.stages)
    all_rows += static_cast<double>(stage.rows.size() * plan.members) * stage.epochs;
  Matrix batch;
  for (auto [rows, epochs, rate] : plan.stages) {
    for (int epoch = 0; epoch < epochs; ++epoch) {
      random.shuffle(rows);
      for (std::size_t first = 0; first < rows.size(); first += kBatchSize) {
        const auto chosen = std::span(rows).subspan(first, std::min(kBatchSize, rows.size() - first));
        batch.reset(chosen.size(), scale_.size());
        for (std::size_t i = 0; i < chosen.size(); ++i) scale_.apply(data.row(chosen[i]), batch[i]);
        // Squared error for the mean. The deviation follows the normal likelihood, and has little say in the layers.
        const auto loss = [&](std::size_t i, float* outputs) {
          outputs[0] -= static_cast<float>((data.labels()[chosen[i]] - labels_.mean) / labels_.deviation);
          const float surprise = outputs[0] / deviation_from(outputs[1]);
          outputs[1] = 0.05F * std::max(1 - surprise * surprise, -10.0F);
        };
        const double done = (epoch + static_cast<double>(first) / static_cast<double>(rows.size())) / epochs;
        trainer.step(batch, loss, rate * static_cast<float>(std::min(0.05 + 30 * done, 1 - done)), plan.weight_decay);
        if (plan.on_progress) plan.on_progress(static_cast<double>(chosen.size()) / all_rows);
      }
    }
  }
  return trainer.network();
}

Regressor::Regressor(ModelReader& reader)
    : columns_(reader.get_texts()), scale_(reader, columns_.size()), labels_(reader.get<Guess>()) {
  for (const std::uint32_t width : reader.get_list<std::uint32_t>()) {
    ModelReader::require(width > 0 && width <= 1024 && width % kWidthStep == 0 && hidden_.size() < 8);
    hidden_.push_back(width);
  }
  ModelReader::require(!hidden_.empty() && columns_.size() <= 10'000 &&
                       std::isfinite(labels_.mean + labels_.deviation));
  for (auto left = reader.get<std::uint32_t>(); left > 0; --left) members_.emplace_back(shape(), reader);
  ModelReader::require(!members_.empty());
}

void Regressor::save(ModelWriter& writer) const {
  writer.put_texts(columns_);
  scale_.save(writer);
  writer.put(labels_);
  writer.put_list<std::uint32_t>(std::vector<std::uint32_t>(hidden_.begin(), hidden_.end()));
  writer.put(static_cast<std::uint32_t>(members_.size()));
  for (const Perceptron& member : members_) member.save(writer);
}

Guess Regressor::guess(std::span<const float> row) const {
  Matrix input(1, scale_.size());
  scale_.apply(row, input[0]);
  Guess result{labels_.mean, 0};
  const double share = labels_.deviation / static_cast<double>(members_.size());
  for (const Perceptron& member : members_) {
    const Matrix outputs = member.outputs(input);
    result.mean += share * outputs[0][0];
    result.deviation += share * deviation_from(outputs[0][1]);
  }
  // A file's numbers can each be finite, and yet overflow together.
  ModelReader::require(std::abs(result.mean) < kLargest && result.deviation > 0 && result.deviation < kLargest);
  return result;
}

}  // namespace blindspot::learn
