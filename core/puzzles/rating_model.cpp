#include "core/puzzles/rating_model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <span>

#include "core/base/error.hpp"
#include "core/learn/model_file.hpp"
#include "core/learn/sampling.hpp"
#include "core/puzzles/calculation_inputs.hpp"

namespace blindspot::puzzles {
namespace {

/// Deviations on each side of the mean that hold PuzzleRating::kCoverage of a normal distribution.
constexpr double kHalfWidth = 1.2816;

learn::Features with_sample(learn::Features features, bool selected) {
  features.begin("sample");
  features.add("selected", selected);
  return features;
}

learn::Features with_guess(learn::Features engine_view, learn::Guess plain) {
  engine_view.begin("plain");
  engine_view.add("mean", plain.mean);
  engine_view.add("deviation", plain.deviation);
  return engine_view;
}

std::vector<std::size_t> first_rows(std::size_t count) {
  std::vector<std::size_t> rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

/// Reports the error of guesses on unseen puzzles, and returns the factor by which their deviations are too small.
double calibrate(std::string_view name, std::span<const learn::Guess> guesses, std::span<const float> truths,
                 const RatingModel::Plan& plan) {
  std::vector<double> surprises;
  double squares = 0;
  for (std::size_t at = 0; at < guesses.size(); ++at) {
    squares += std::pow(guesses[at].mean - truths[at], 2);
    surprises.push_back(std::abs(guesses[at].mean - truths[at]) / guesses[at].deviation);
  }
  const auto count = static_cast<double>(guesses.size());
  plan.report(name, std::sqrt(squares / count), guesses.size());
  std::sort(surprises.begin(), surprises.end());
  return std::max(surprises[static_cast<std::size_t>(PuzzleRating::kCoverage * count)] / kHalfWidth, 0.01);
}

}  // namespace

int PuzzleRating::rounded() const { return static_cast<int>(std::lround(std::clamp(guess.mean, 400.0, 3300.0))); }
int PuzzleRating::low() const {
  return std::clamp(static_cast<int>(guess.mean - kHalfWidth * guess.deviation), 0, rounded());
}
int PuzzleRating::high() const {
  return std::max(static_cast<int>(guess.mean + kHalfWidth * guess.deviation), rounded());
}
double PuzzleRating::chance_of_difficult() const {
  return std::erfc((kDifficultAbove + 0.5 - guess.mean) / guess.deviation / std::sqrt(2.0)) / 2;
}

void RatingModel::Examples::add(const PuzzleInputs& inputs, const std::optional<learn::Features>& calculation,
                                SolutionSearches searches, double rating, Sample sample) {
  if (sample == Sample::HeldOut) {
    held_out_.add(with_sample(inputs.features, false), rating, 0);
    held_out_calculations_.push_back(with_sample(calculation.value(), false));
    add_engine_view(inputs.play, searches, engine_views_.emplace_back());
    return;
  }
  if (sample == Sample::Natural) natural_rows_.push_back(learnt_.size());
  if (calculation) {
    calculated_rows_.push_back(learnt_.size());
    calculations_.add(with_sample(*calculation, sample == Sample::Selected), rating, 0);
  }
  learnt_.add(with_sample(inputs.features, sample == Sample::Selected), rating, 0);
}

/// Learns from all, and then settles on the natural sample.
learn::Regressor RatingModel::fit_first_guess(const Examples& examples, const Plan& plan) {
  if (plan.start != nullptr) return plan.start->plain_;
  return {examples.learnt_,
          {{384, 128, 64},
           {{first_rows(examples.learnt_.size()), 12, 0.002F}, {examples.natural_rows_, 1, 0.0001F}},
           0.1F,
           2,
           plan.seed,
           plan.threads,
           plan.on_progress}};
}

RatingModel RatingModel::train(const Examples& examples, const Plan& plan) {
  constexpr std::size_t kFewest = 20;
  const learn::Dataset& unseen = examples.held_out_;
  if (std::min(examples.natural_rows_.size(), unseen.size()) < kFewest) {
    throw ModelError(
        fmt::format("too little to learn from: {} rated puzzles to learn and {} held out; it takes {} of each",
                    examples.natural_rows_.size(), unseen.size(), kFewest));
  }
  learn::Regressor plain = fit_first_guess(examples, plan);
  if (plain.columns() != unseen.columns()) throw ModelError("the model to start from was trained on other inputs");
  learn::Dataset left_over = examples.calculations_;
  for (std::size_t at = 0; at < left_over.size(); ++at) {
    const double guess = plain.guess(examples.learnt_.row(examples.calculated_rows_[at])).mean;
    left_over.set_label(at, left_over.labels()[at] - static_cast<float>(guess));
  }
  learn::Regressor calculation(
      left_over, {{128, 64}, {{first_rows(left_over.size()), 8, 0.002F}}, 0.5F, 4, plan.seed, plan.threads});

  std::vector<learn::Guess> guesses;
  for (std::size_t at = 0; at < unseen.size(); ++at) guesses.push_back(plain.guess(unseen.row(at)));
  calibrate("at a glance", guesses, unseen.labels(), plan);
  learn::Dataset errors;
  for (std::size_t at = 0; at < unseen.size(); ++at) {
    guesses[at].mean += calculation.guess(examples.held_out_calculations_[at]).mean;
    errors.add(with_guess(examples.engine_views_[at], guesses[at]), unseen.labels()[at] - guesses[at].mean, at);
  }
  const double plain_width = calibrate("without an engine", guesses, unseen.labels(), plan);

  const auto fit_correction = [&](std::vector<std::size_t> rows) {
    return learn::Regressor(errors, {{64}, {{std::move(rows), 20, 0.003F}}, 3, 4, plan.seed, plan.threads});
  };
  constexpr std::size_t kFolds = 5;
  const auto folds = learn::folds_by_cluster(errors.clusters(), kFolds, plan.seed);
  for (std::size_t fold = 0; fold < kFolds; ++fold) {
    const learn::Split split = learn::hold_out(folds, fold);
    const learn::Regressor partial = fit_correction(split.seen);
    for (const std::size_t at : split.unseen) guesses[at].mean += partial.guess(errors.row(at)).mean;
  }
  return {std::move(plain),
          std::move(calculation),
          fit_correction(first_rows(errors.size())),
          {plain_width, calibrate("with an engine", guesses, unseen.labels(), plan)}};
}

RatingModel RatingModel::load(std::string_view file) {
  learn::ModelReader reader(file, kKind);
  learn::Regressor plain(reader);
  learn::Regressor correction(reader);
  const auto widths = reader.get<std::array<double, 2>>();
  for (const double width : widths) learn::ModelReader::require(width > 0 && width < 1000);
  auto calculation = reader.basis() ? std::optional(learn::Regressor(reader)) : std::nullopt;
  return {std::move(plain), std::move(calculation), std::move(correction), widths};
}

std::string RatingModel::save(learn::Fingerprint policy) const {
  learn::ModelWriter writer(kKind, calculation_ ? std::optional(policy) : std::nullopt);
  plain_.save(writer);
  correction_.save(writer);
  writer.put(widths_);
  if (calculation_) calculation_->save(writer);
  return writer.finish();
}

PuzzleRating RatingModel::rate(const PuzzleInputs& inputs, SolutionSearches searches) const {
  learn::Guess guess = plain_.guess(with_sample(inputs.features, false));
  if (calculation_)
    guess.mean += calculation_->guess(with_sample(calculation_inputs(inputs.policy, inputs.puzzle), false)).mean;
  if (!searches.empty()) {
    learn::Features view;
    add_engine_view(inputs.play, searches, view);
    guess.mean += correction_.guess(with_guess(std::move(view), guess)).mean;
  }
  guess.deviation *= widths_[searches.empty() ? 0 : 1];
  return {guess};
}

}  // namespace blindspot::puzzles
