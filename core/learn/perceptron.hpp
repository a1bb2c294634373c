#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "core/base/random.hpp"
#include "core/learn/kernels.hpp"
#include "core/learn/model_file.hpp"

namespace blindspot::learn {

/// Dense layers of rectified units under a few linear outputs. Examples are rows.
class Perceptron {
 public:
  struct Shape {
    std::size_t inputs;
    std::vector<std::size_t> hidden;  ///< at least one; multiples of kWidthStep
    std::size_t outputs;
  };

  Perceptron(const Shape& shape, Random& random);
  Perceptron(const Shape& shape, ModelReader& reader);
  void save(ModelWriter& writer) const;

  Matrix outputs(const Matrix& inputs) const;

 private:
  friend class PerceptronTrainer;

  explicit Perceptron(const Shape& shape);
  /// Leaves each hidden layer's units in `units`, and then the outputs.
  void run(const Matrix& inputs, std::vector<Matrix>& units) const;

  // Each layer's weights and then its biases. A hidden layer has a row for each input; the last, for each output.
  std::vector<Matrix> parts_;
};

/// Trains a perceptron with Adam.
class PerceptronTrainer {
 public:
  /// Replaces the outputs for one row of the batch by the slope of its loss in each.
  using Loss = std::function<void(std::size_t row, float* outputs)>;

  explicit PerceptronTrainer(Perceptron network);
  void step(const Matrix& inputs, const Loss& loss, float rate, float weight_decay);
  const Perceptron& network() const { return network_; }

 private:
  Perceptron network_;
  std::uint64_t steps_ = 0;
  std::vector<Matrix> gradients_;
  std::vector<Matrix> means_;
  std::vector<Matrix> variances_;
  std::vector<Matrix> units_;
};

}  // namespace blindspot::learn
