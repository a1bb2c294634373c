#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/dispatch.hpp"
#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "core/learn/choice_network.hpp"
#include "core/learn/classifier.hpp"
#include "core/learn/dataset.hpp"
#include "core/learn/kernels.hpp"
#include "core/learn/model_file.hpp"
#include "core/learn/predictor.hpp"
#include "core/learn/probability.hpp"
#include "core/learn/sparse_rows.hpp"
#include "core/training/choice_gradient.hpp"
#include "core/training/choice_trainer.hpp"
#include "core/training/metrics.hpp"
#include "core/training/predictor_training.hpp"
#include "tests/support/catch.hpp"

namespace blindspot {
namespace {

learn::Matrix random_matrix(std::size_t rows, std::size_t width, Random& random) {
  learn::Matrix matrix(rows, width);
  for (float& value : matrix.values()) value = random.spread(1);
  return matrix;
}

constexpr learn::ChoiceShape kToyShape{4, 12, 8, 2};

/// Four options. The one chosen is the one that the situation names, and options 0 and 1 are mistakes.
training::ChoiceOutcome toy_choice(std::size_t number, learn::ChoiceInputs& inputs, Random& /*random*/) {
  const int wanted = static_cast<int>(number % 4);
  inputs.situations.add(wanted);
  inputs.situations.end_list();
  for (int option = 0; option < 4; ++option) {
    for (const int block : {0, 4, 8}) inputs.options.add(block + option);
    inputs.options.end_list();
  }
  inputs.option_ends.push_back(inputs.options.lists());
  return {{{0}, {1, 0.5F}}, static_cast<std::size_t>(wanted), wanted < 2};
}

learn::Features toy_features(float signal, float noise) {
  learn::Features features;
  features.begin("toy");
  features.add("signal", signal);
  features.add("noise", noise);
  return features;
}

}  // namespace

TEST_CASE("every width of vector instructions computes the same products and sums") {
  Random random(1);
  const std::size_t height = GENERATE(range(1, 14));  // whole tiles, and every remainder
  const learn::Matrix left = random_matrix(height, 64, random);
  const learn::Matrix right = random_matrix(64, 128, random);
  const std::array<std::uint16_t, 3> rows{5, 0, 5};
  for (int lanes = 4; lanes <= widest_lanes(); lanes *= 2) {
    learn::Matrix product(height, 128);
    learn::Matrix again(height, 128);
    learn::Matrix sums(6, 128);
    learn::multiply_add(left, right, product, lanes);
    learn::transposed_multiply_add(learn::transposed(left), right, again, lanes);
    learn::gather_rows(right, rows, sums[1], lanes);
    learn::scatter_rows(sums, rows, right[9], lanes);
    for (std::size_t column = 0; column < 128; ++column) {
      for (std::size_t row = 0; row < height; ++row) {
        double expected = 0;
        for (std::size_t k = 0; k < 64; ++k) expected += left[row][k] * right[k][column];
        REQUIRE(product[row][column] == Approx(expected).margin(1e-4));
        REQUIRE(again[row][column] == Approx(expected).margin(1e-4));
      }
      REQUIRE(sums[1][column] == Approx(2 * right[5][column] + right[0][column]).margin(1e-5));
      REQUIRE(sums[5][column] == Approx(2 * right[9][column]));
    }
  }
}

TEST_CASE("the choice network's gradient matches finite differences in every layer") {
  Random random(2);
  learn::ChoiceNetwork network(kToyShape, random);
  learn::ChoiceInputs inputs;
  const std::vector outcomes{toy_choice(1, inputs, random), toy_choice(2, inputs, random)};
  const auto loss_and = [&](training::ChoiceGradient& gradient) {
    const training::ChoiceFit fit =
        gradient.add(network, training::ChoiceGradient::Transposes(network), inputs, outcomes, random);
    return fit.choice_loss + fit.mistake_loss;
  };
  training::ChoiceGradient exact(kToyShape, 0);
  training::ChoiceGradient unused(kToyShape, 0);
  loss_and(exact);
  for (std::size_t layer = 0; layer < learn::ChoiceNetwork::kLayerCount; ++layer) {
    const auto slopes = exact.sums()[layer].values();
    const auto steepest = std::max_element(slopes.begin(), slopes.end()) - slopes.begin();
    float& weight = network.layers()[layer].values()[steepest];
    constexpr float kStep = 1e-3F;
    weight += kStep;
    const double above = loss_and(unused);
    weight -= 2 * kStep;
    const double below = loss_and(unused);
    weight += kStep;
    INFO("layer " << layer);
    CHECK(slopes[steepest] > 0);
    CHECK(slopes[steepest] == Approx((above - below) / (2 * kStep)).epsilon(0.1).margin(2e-4));
  }
}

TEST_CASE("the choice trainer learns, and goes on from a saved state as if never stopped") {
  training::ChoiceTrainer whole(kToyShape, 1, 2);
  training::ChoiceTrainer resumed(kToyShape, 1, 2);
  for (int step = 0; step < 20; ++step) whole.step(toy_choice, 0.003F);
  learn::ModelWriter writer("state");
  whole.save_state(writer);
  const std::string file = writer.finish();
  learn::ModelReader reader(file);
  resumed.restore_state(reader);
  for (int step = 0; step < 20; ++step)
    REQUIRE(whole.step(toy_choice, 0.003F).choice_loss == resumed.step(toy_choice, 0.003F).choice_loss);
  const training::ChoiceFit fit = resumed.measure(toy_choice, 4);
  CHECK(fit.top_hits == 4);
  CHECK(fit.mistake_loss < 0.5);
}

TEST_CASE("metrics have their textbook values") {
  const std::vector<training::Observation> four{{0.1, false}, {0.4, false}, {0.4, true}, {0.8, true}};
  CHECK(training::auc(four) == Approx(0.875));
  CHECK(training::balanced_accuracy(four) == Approx(0.75));
  CHECK(training::log_loss(four) == Approx(-(std::log(0.9) + std::log(0.6) + std::log(0.4) + std::log(0.8)) / 4));
  CHECK(std::isnan(training::auc(std::span(four).first(2))));

  std::vector<training::Observation> many;
  for (std::uint64_t i = 0; i < 400; ++i) many.push_back({0.3, i % 2 == 0, i});
  CHECK(training::calibration_error(many) == Approx(0.2));
  const training::Estimate rate = training::bootstrap(many, training::base_rate);
  CHECK(rate.high - rate.low == Approx(2 * 1.96 * 0.025).margin(0.015));
  for (training::Observation& observation : many)
    observation.cluster = observation.cluster % 10;  // ten games, each all one way
  CHECK(training::bootstrap(many, training::base_rate).high > 0.7);
  CHECK(learn::never_rising(std::array{5.0, 1.0, 3.0, 0.0}) == std::vector{5.0, 2.0, 2.0, 0.0});
}

TEST_CASE("a predictor is calibrated, handles missing values, and survives its file") {
  const learn::ClassifierKind kind = GENERATE(learn::ClassifierKind::Trees, learn::ClassifierKind::Network);
  Random random(5);
  learn::Dataset data;
  for (std::uint64_t i = 0; i < 3000; ++i) {
    const float signal = random.spread(1.5);
    data.add(toy_features(signal, i % 3 == 0 ? learn::kMissing : random.spread(1)),
             random.chance(learn::sigmoid(signal - 1.5)), i / 10);
  }
  std::vector<training::Observation> unseen;
  const learn::Predictor predictor = training::fit_predictor(data, {kind}, unseen);
  CHECK(training::auc(unseen) > 0.78);
  for (const float signal : {-2.0F, 0.0F, 2.0F})
    CHECK(predictor.chance(toy_features(signal, learn::kMissing)) == Approx(learn::sigmoid(signal - 1.5)).margin(0.08));

  learn::ModelWriter writer("toy");
  predictor.save(writer);
  const std::string file = writer.finish();
  learn::ModelReader reader(file, "toy");
  learn::Features more = toy_features(1, 2);
  more.add("added_later", 9);
  CHECK(learn::Predictor(reader).chance(more) == predictor.chance(toy_features(1, 2)));
  CHECK_THROWS_AS(predictor.chance(learn::Features()), ModelError);
  CHECK_THROWS_AS(training::fit_predictor(data.only_rows(std::array<std::size_t, 2>{0, 1}), {kind}, unseen),
                  ModelError);
}

TEST_CASE("a model file that is damaged, cut, newer or of another kind is refused") {
  learn::ModelWriter writer("toy");
  writer.put_text("content");
  const std::string file = writer.finish();
  CHECK(learn::ModelReader(file, "toy").get_text() == "content");
  CHECK(file[16] == 2);  // the version, with or without a basis
  CHECK_FALSE(learn::ModelReader(file).basis());
  CHECK(learn::ModelReader(learn::fitted_on(77, file)).basis() == 77);
  CHECK_THROWS_WITH(learn::ModelReader(file, "miss"), "it is a model of kind \"toy\", not \"miss\"");
  for (std::size_t at = 0; at < file.size(); ++at) {
    std::string damaged = file;
    damaged[at] ^= 2;
    CHECK_THROWS_AS(learn::ModelReader(damaged), ModelError);
    CHECK_THROWS_AS(learn::ModelReader(std::string_view(file).substr(0, at)), ModelError);
  }
  std::string newer = file;
  newer[16] = 3;
  CHECK_THROWS_WITH(learn::ModelReader(newer), "its format version is 3; it needs a newer Blindspot");
}

}  // namespace blindspot
