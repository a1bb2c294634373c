#include "core/human/strength_model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "core/base/error.hpp"
#include "core/learn/model_file.hpp"
#include "core/learn/sampling.hpp"

namespace blindspot::human {
namespace {

/// Deviations on each side of the mean that hold RatingEstimate::kCoverage of a normal distribution.
constexpr double kDeviationsCovered = 1.2816;

double quantile_of(std::vector<double> values, double share) {
  std::sort(values.begin(), values.end());
  return values[static_cast<std::size_t>(share * static_cast<double>(values.size()))];
}

learn::Regressor small_regressor(const learn::Dataset& data, std::vector<std::size_t> rows, std::uint64_t seed,
                                 int threads) {
  return {data, {{64}, {{std::move(rows), 20, 0.004F}}, 1.5F, 4, seed, threads}};
}

}  // namespace

// A game is taken as a noisy measurement of the player's distance from the usual rating, with normal errors. `shift`
// is what such a measurement alone would make of it.

double StrengthModel::Pooling::weight_of(const Performance& game) const {
  return weight * game.moves / (game.moves + 20.0);
}

learn::Guess StrengthModel::Pooling::pool(std::span<const Performance> games) const {
  const auto count = static_cast<double>(games.size());
  const double discount = 1 / (1 + persistence * (count - 1));
  learn::Guess usual{0, 0};
  double weights = 1;
  double shifts = 0;
  for (const Performance& game : games) {
    usual.mean += game.usual.mean / count;
    usual.deviation += game.usual.deviation / count;
    weights += discount * weight_of(game);
    shifts += discount * (1 + weight_of(game)) * game.shift;
  }
  return {usual.mean + shifts / weights, width * usual.deviation / std::sqrt(weights)};
}

StrengthModel::Pooling StrengthModel::Pooling::fit(std::span<const Performance> games,
                                                   std::span<const Example> examples) {
  Pooling pooling;
  const auto distance = [&](std::size_t at) { return examples[at].rating - games[at].usual.mean; };
  const auto share_shown = [&](std::size_t at) {
    return pooling.weight_of(games[at]) / (1 + pooling.weight_of(games[at]));
  };
  for (int round = 0; round < 30; ++round) {
    double seen = 0;
    double expected = 1e-9;
    for (std::size_t at = 0; at < games.size(); ++at) {
      seen += games[at].shift * distance(at);
      expected += share_shown(at) * distance(at) * distance(at);
    }
    pooling.weight = std::clamp(pooling.weight * seen / expected, 0.01, 100.0);
  }

  std::map<std::string_view, std::vector<double>> errors;  // by player
  std::vector<double> surprises;
  for (std::size_t at = 0; at < games.size(); ++at) {
    if (!examples[at].player.empty())
      errors[examples[at].player].push_back(games[at].shift - share_shown(at) * distance(at));
    const learn::Guess guess = pooling.pool(games.subspan(at, 1));
    surprises.push_back(std::abs(guess.mean - examples[at].rating) / guess.deviation);
  }
  double shared = 0;
  double whole = 1e-9;
  for (const auto& [player, own] : errors) {
    if (own.size() < 2) continue;
    const auto count = static_cast<double>(own.size());
    const double sum = std::accumulate(own.begin(), own.end(), 0.0);
    const double squares = std::inner_product(own.begin(), own.end(), own.begin(), 0.0);
    const double say = std::min(count - 1, 10.0);  // or a few busy players would decide it
    shared += say * (sum * sum - squares) / (count * (count - 1));
    whole += say * squares / count;
  }
  pooling.persistence = std::clamp(shared / whole, 0.05, 1.0);
  pooling.width = std::max(quantile_of(surprises, RatingEstimate::kCoverage) / kDeviationsCovered, 0.01);
  return pooling;
}

StrengthModel StrengthModel::train(std::span<const Example> examples, std::uint64_t seed, int threads,
                                   const Report& report) {
  constexpr std::size_t kFewest = 40;
  constexpr std::size_t kFolds = 5;
  if (examples.size() < kFewest)
    throw ModelError(
        fmt::format("too little to learn from: {} rated sides of games; it takes {}", examples.size(), kFewest));
  std::vector<std::size_t> all(examples.size());
  std::iota(all.begin(), all.end(), 0);
  learn::Dataset settings;
  for (const Example& example : examples) settings.add(example.inputs.setting, example.rating, example.game);
  learn::Regressor usual = small_regressor(settings, all, seed, threads);

  learn::Dataset play;
  std::vector<Performance> games;
  for (const Example& example : examples) {
    games.push_back({usual.guess(example.inputs.setting), 0, example.inputs.moves});
    play.add(example.inputs.play, example.rating - games.back().usual.mean, example.game);
  }
  const auto folds = learn::folds_by_cluster(play.clusters(), kFolds, seed);
  for (std::size_t fold = 0; fold < kFolds; ++fold) {
    const learn::Split split = learn::hold_out(folds, fold);
    const learn::Regressor partial = small_regressor(play, split.seen, seed, threads);
    for (const std::size_t at : split.unseen) games[at].shift = partial.guess(play.row(at)).mean;
  }

  const double median = quantile_of({settings.labels().begin(), settings.labels().end()}, 0.5);
  double error = 0;
  double median_error = 0;
  for (const std::size_t at : all) {
    error += std::abs(games[at].shift - play.labels()[at]) / static_cast<double>(all.size());
    median_error += std::abs(median - examples[at].rating) / static_cast<double>(all.size());
  }
  report(error, median_error);
  return {std::move(usual), small_regressor(play, all, seed, threads), Pooling::fit(games, examples)};
}

StrengthModel StrengthModel::load(std::string_view file) {
  learn::ModelReader reader(file, kKind);
  learn::Regressor usual(reader);
  learn::Regressor shift(reader);
  const auto pooling = reader.get<Pooling>();
  for (const double number : {pooling.weight, pooling.persistence, pooling.width})
    learn::ModelReader::require(number > 0 && number < 1000);
  return {std::move(usual), std::move(shift), pooling};
}

std::string StrengthModel::save() const {
  learn::ModelWriter writer(kKind);
  usual_.save(writer);
  shift_.save(writer);
  writer.put(pooling_);
  return writer.finish();
}

ByColor<Performance> StrengthModel::performances(const Policy& policy, const Game& game) const {
  const ByColor<StrengthInputs> inputs = strength_inputs(policy, game);
  ByColor<Performance> sides;
  for (const Color side : kColors) {
    const StrengthInputs& own = inputs[side];
    sides[side] = {usual_.guess(own.setting), own.moves > 0 ? shift_.guess(own.play).mean : 0, own.moves};
  }
  return sides;
}

ByColor<int> StrengthModel::played_like(const ByColor<Performance>& game, ByColor<int> ratings) const {
  // What is usual at a rating differs by 200 points between sites, speeds and years. Both players share that error, so
  // the comparison with the opponent counts in full, and the level of the game for little.
  constexpr double kShareOfLevel = 0.15;
  constexpr double kGapShown = 0.2;  // the share of a gap in the ratings by which the two shifts differ, on average
  ByColor<int> figures;
  for (const Color side : kColors) {
    const double weight = pooling_.weight_of(game[side]);
    const double level = game[side].shift - (ratings[side] - game[side].usual.mean) * weight / (1 + weight);
    const double edge = game[side].shift - game[!side].shift - kGapShown * (ratings[side] - ratings[!side]);
    figures[side] = ratings[side] + static_cast<int>(std::lround(edge + kShareOfLevel * level));
  }
  return figures;
}

RatingEstimate StrengthModel::estimate(std::span<const Performance> games) const {
  const learn::Guess guess = pooling_.pool(games);
  const auto at = [&](double deviations) {
    return static_cast<int>(std::lround(std::clamp(guess.mean + deviations * guess.deviation, 400.0, 3200.0)));
  };
  return {at(0), at(-kDeviationsCovered), at(kDeviationsCovered)};
}

}  // namespace blindspot::human
