#include "core/learn/perceptron.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "core/learn/adam.hpp"

namespace blindspot::learn {
namespace {

void add_scaled(const float* values, float factor, std::size_t count, float* out) {
  for (std::size_t i = 0; i < count; ++i) out[i] += factor * values[i];
}

float weighted_sum(const float* a, const float* b, std::size_t count) {
  float sum = 0;
#pragma omp simd reduction(+ : sum)
  for (std::size_t i = 0; i < count; ++i) sum += a[i] * b[i];
  return sum;
}

}  // namespace

Perceptron::Perceptron(const Shape& shape) {
  std::size_t below = shape.inputs;
  for (const std::size_t width : shape.hidden) {
    parts_.emplace_back(below, width);
    parts_.emplace_back(1, width);
    below = width;
  }
  parts_.emplace_back(shape.outputs, below);
  parts_.emplace_back(1, shape.outputs);
}

Perceptron::Perceptron(const Shape& shape, Random& random) : Perceptron(shape) {
  for (std::size_t part = 0; part < parts_.size(); part += 2) {
    const double deviation = 1 / std::sqrt(static_cast<double>(parts_[part].rows() + parts_[part].width()));
    for (float& weight : parts_[part].values()) weight = random.spread(deviation);
  }
}

Perceptron::Perceptron(const Shape& shape, ModelReader& reader) : Perceptron(shape) {
  std::size_t count = 0;
  for (const Matrix& part : parts_) count += part.values().size();
  const auto weights = reader.get_numbers<float>(count);
  auto next = weights.begin();
  for (Matrix& part : parts_) {
    for (float& weight : part.values()) weight = *next++;
  }
}

void Perceptron::save(ModelWriter& writer) const {
  std::vector<float> weights;
  for (const Matrix& part : parts_) weights.insert(weights.end(), part.values().begin(), part.values().end());
  writer.put_list<float>(weights);
}

void Perceptron::run(const Matrix& inputs, std::vector<Matrix>& units) const {
  units.resize(parts_.size() / 2);
  const Matrix* below = &inputs;
  for (std::size_t layer = 0; layer < units.size(); ++layer) {
    const Matrix& weights = parts_[2 * layer];
    const Matrix& biases = parts_[2 * layer + 1];
    Matrix& out = units[layer];
    out.reset(inputs.rows(), biases.width());
    for (std::size_t row = 0; row < out.rows(); ++row) std::copy_n(biases[0], out.width(), out[row]);
    if (layer + 1 < units.size()) {
      multiply_add(*below, weights, out);
      for (float& unit : out.values()) unit = std::max(unit, 0.0F);
    } else {
      for (std::size_t row = 0; row < out.rows(); ++row) {
        for (std::size_t i = 0; i < out.width(); ++i)
          out[row][i] += weighted_sum((*below)[row], weights[i], weights.width());
      }
    }
    below = &out;
  }
}

Matrix Perceptron::outputs(const Matrix& inputs) const {
  std::vector<Matrix> units;
  run(inputs, units);
  return std::move(units.back());
}

PerceptronTrainer::PerceptronTrainer(Perceptron network) : network_(std::move(network)) {
  for (const Matrix& part : network_.parts_) gradients_.emplace_back(part.rows(), part.width());
  means_ = variances_ = gradients_;
}

void PerceptronTrainer::step(const Matrix& inputs, const Loss& loss, float rate, float weight_decay) {
  network_.run(inputs, units_);
  auto& parts = network_.parts_;
  const std::size_t last = units_.size() - 1;
  const Matrix& top = units_[last - 1];
  Matrix errors(inputs.rows(), top.width());
  for (std::size_t row = 0; row < inputs.rows(); ++row) {
    float* slopes = units_[last][row];
    loss(row, slopes);
    for (std::size_t output = 0; output < units_[last].width(); ++output) {
      add_scaled(top[row], slopes[output], top.width(), gradients_[2 * last][output]);
      add_scaled(parts[2 * last][output], slopes[output], top.width(), errors[row]);
      gradients_[2 * last + 1][0][output] += slopes[output];
    }
  }
  for (std::size_t layer = last; layer-- > 0;) {
    const auto active = units_[layer].values();
    const auto slopes = errors.values();
    for (std::size_t i = 0; i < slopes.size(); ++i) slopes[i] *= active[i] > 0 ? 1.0F : 0.0F;
    for (std::size_t row = 0; row < errors.rows(); ++row)
      add_scaled(errors[row], 1, errors.width(), gradients_[2 * layer + 1][0]);
    transposed_multiply_add(layer == 0 ? inputs : units_[layer - 1], errors, gradients_[2 * layer]);
    if (layer == 0) break;
    Matrix lower(inputs.rows(), units_[layer - 1].width());
    multiply_add(errors, transposed(parts[2 * layer]), lower);
    errors = std::move(lower);
  }
  ++steps_;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    AdamStep{steps_, rate, part % 2 == 0 ? weight_decay : 0, 1.0F / static_cast<float>(inputs.rows())}.apply(
        parts[part].values(), gradients_[part].values(), means_[part].values(), variances_[part].values());
  }
}

}  // namespace blindspot::learn
