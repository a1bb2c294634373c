#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "core/learn/classifier.hpp"
#include "core/learn/dataset.hpp"
#include "core/learn/model_file.hpp"
#include "core/learn/probability.hpp"
#include "core/learn/random_forest.hpp"
#include "core/learn/regressor.hpp"
#include "core/learn/sampling.hpp"
#include "core/learn/sparse_logistic.hpp"
#include "core/training/classifier_training.hpp"
#include "core/training/metrics.hpp"
#include "tests/support/catch.hpp"

namespace blindspot {
namespace {

/// Only "signal" bears on the label, and it is sometimes missing.
learn::Dataset noisy_examples(std::uint64_t seed, int count) {
  Random random(seed);
  learn::Dataset data;
  for (int row = 0; row < count; ++row) {
    const float signal = random.spread(1);
    learn::Features features;
    features.begin("test");
    features.add("noise", random.spread(1));
    features.add("signal", random.chance(0.05) ? learn::kMissing : signal);
    features.add("flag", random.chance(0.5));
    data.add(features, random.chance(learn::sigmoid(4 * signal - 2)), row / 3);
  }
  return data;
}

std::string file_of(const learn::Classifier& classifier) {
  learn::ModelWriter writer("test");
  classifier.save(writer);
  return writer.finish();
}

}  // namespace

TEST_CASE("every classifier learns, repeats itself, and survives its file") {
  const auto kind = GENERATE(learn::ClassifierKind::Network, learn::ClassifierKind::Trees,
                             learn::ClassifierKind::Forest, learn::ClassifierKind::Bayes, learn::ClassifierKind::Svm);
  const bool balanced = GENERATE(false, true);
  INFO(static_cast<int>(kind));
  const learn::Dataset data = noisy_examples(1, 900);
  const auto trained = training::train_classifier(data, {.kind = kind, .balanced = balanced});
  const std::string file = file_of(*trained);
  CHECK((file == file_of(*training::train_classifier(data, {.kind = kind, .balanced = balanced, .threads = 2}))));
  learn::ModelReader reader(file);
  const auto loaded = learn::load_classifier(kind, reader, 3);

  const learn::Dataset unseen = noisy_examples(2, 600);
  std::vector<training::Observation> observations;
  for (std::size_t at = 0; at < unseen.size(); ++at) {
    REQUIRE(loaded->log_odds(unseen.row(at)) == trained->log_odds(unseen.row(at)));
    observations.push_back({learn::sigmoid(loaded->log_odds(unseen.row(at))), unseen.labels()[at] == 1});
  }
  CHECK(training::auc(observations) > 0.9);
  if (!balanced) CHECK(training::mean_chance(observations) == Approx(training::base_rate(observations)).margin(0.07));
  learn::ModelReader narrower(file);
  CHECK_THROWS_AS(learn::load_classifier(kind, narrower, 1), ModelError);
}

TEST_CASE("naive Bayes gives the textbook's log-odds") {
  learn::Dataset data;
  for (const auto& [value, label] : {std::pair{0, 0}, {2, 0}, {0, 0}, {2, 0}, {2, 1}, {6, 1}}) {
    learn::Features features;
    features.add("x", value);
    data.add(features, label, 0);
  }
  // The classes are N(1, 1) and N(4, 4), and the first is twice as common.
  const double wanted = std::log(0.5) + (std::log(0.5) - 1.0 / 8) - (-2.0);
  CHECK(training::train_classifier(data, {.kind = learn::ClassifierKind::Bayes})->log_odds(std::array{3.0F}) ==
        Approx(wanted));
}

TEST_CASE("the forest tells what matters, and how its trees vote") {
  const learn::RandomForest forest(noisy_examples(1, 2000), {.forest_size = 50});
  const auto shares = forest.importances();
  CHECK(shares[0] + shares[1] + shares[2] == Approx(1));
  CHECK(shares[1] > 2 * (shares[0] + shares[2]));
  CHECK(forest.vote_share(std::array{0.0F, -1.5F, 0.0F}) < 0.1);
  CHECK(forest.vote_share(std::array{0.0F, 1.7F, 0.0F}) > 0.8);
}

TEST_CASE("the SVM refuses a set that is too large before it starts") {
  CHECK_THROWS_WITH(training::train_classifier(noisy_examples(1, 40'000), {.kind = learn::ClassifierKind::Svm}),
                    Catch::Matchers::EndsWith("or choose another classifier"));
}

TEST_CASE("a cluster never parts between folds") {
  const learn::Dataset data = noisy_examples(1, 300);
  const auto folds = learn::folds_by_cluster(data.clusters(), 5, 7);
  for (std::size_t row = 0; row < folds.size(); ++row) REQUIRE(folds[row] == folds[row / 3 * 3]);
  CHECK(learn::hold_out(folds, 0).unseen.size() == 60);
}

TEST_CASE("sparse logistic regression weighs the signal and not the noise") {
  std::vector<double> unseen;
  const auto effects = learn::SparseLogistic(noisy_examples(1, 400), 1, unseen).effects();
  CHECK(effects[1] > 1.5);
  CHECK(std::abs(effects[0]) + std::abs(effects[2]) < 0.4);
  CHECK(unseen.size() == 400);
}

TEST_CASE("a regressor learns a curve and its own error, and survives its file") {
  Random random(4);
  learn::Dataset data;
  std::vector<std::size_t> rows;
  while (rows.size() < 4000) {
    const float x = random.spread(1);
    learn::Features features;
    features.add("x", x);
    data.add(features, 1000 + 100 * x * x + random.spread(x > 0 ? 60 : 15), 0);
    rows.push_back(rows.size());
  }
  learn::ModelWriter writer("test");
  learn::Regressor(data, {{64, 64}, {{rows, 60, 0.01F}}}).save(writer);
  const std::string file = writer.finish();
  learn::ModelReader reader(file);
  const learn::Regressor loaded(reader);
  CHECK(loaded.guess(std::array{-1.0F}).mean == Approx(1100).margin(10));
  CHECK(loaded.guess(std::array{0.0F}).mean == Approx(1000).margin(10));
  CHECK(loaded.guess(std::array{-1.0F}).deviation == Approx(15).margin(6));
  CHECK(loaded.guess(std::array{1.0F}).deviation == Approx(60).margin(12));

  learn::Dataset absurd;
  for (const std::size_t row : rows) {
    learn::Features features;
    features.begin("x");
    features.add("x", row % 2 == 0);
    absurd.add(features, 1e24, row);
  }
  CHECK_THROWS_AS(learn::Regressor(absurd, {{64}, {{rows, 1, 0.01F}}}).guess(std::array{0.0F}), ModelError);
}

}  // namespace blindspot
