#include "plugin/lab/tables/puzzle_scores.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "core/base/error.hpp"
#include "plugin/lab/tables/scoreboard.hpp"

namespace blindspot::lab {
namespace {

/// For forecasts whose `chance` holds an error.
double root_mean_square(training::Observations errors) {
  double squares = 0;
  for (const training::Observation& error : errors) squares += error.chance * error.chance;
  return std::sqrt(squares / static_cast<double>(errors.size()));
}

std::string points_text(const training::Estimate& estimate) {
  return fmt::format("{:.1f} ({:.1f} to {:.1f})", estimate.value, estimate.low, estimate.high);
}

/// For forecasts of 0 or 1, of which those that are rightly 0 may be left out.
double f1(training::Observations observations) {
  double hits = 0;
  double both_sides = 0;
  for (const training::Observation& observation : observations) {
    hits += observation.happened ? observation.chance : 0;
    both_sides += observation.chance + (observation.happened ? 1 : 0);
  }
  return 2 * hits / both_sides;
}

}  // namespace

void RatingScores::add(std::uint64_t game, int truth, std::size_t plies, std::vector<Answer> answers,
                       const puzzles::EngineCheck* check) {
  rows_.push_back({game, truth, plies, std::move(answers)});
  if (check == nullptr) return;
  by_depth_.push_back({static_cast<double>(check->depth.value_or(1000)), truth > puzzles::kDifficultAbove, game});
  ++statuses_[check->status];
}

std::string RatingScores::error_table() const {
  std::string text = table_line(
      "", {"RMSE", "our lead", fmt::format("in the {:.0f}% interval", 100 * puzzles::PuzzleRating::kCoverage)});
  double mean = 0;
  for (const Row& row : rows_) mean += row.truth / static_cast<double>(rows_.size());
  std::vector<training::Observation> ours;
  const std::size_t answers = rows_[0].answers.size();
  for (std::size_t at = 0; at <= answers; ++at) {
    std::vector<training::Observation> errors;
    for (const Row& row : rows_) {
      const puzzles::PuzzleRating rating = at < answers ? row.answers[at].rating : puzzles::PuzzleRating{{mean}};
      errors.push_back({static_cast<double>(rating.rounded() - row.truth),
                        rating.low() <= row.truth && row.truth <= rating.high(), row.game});
    }
    if (at == 0) ours = errors;
    text += table_line(at < answers ? rows_[0].answers[at].name : "the mean rating",
                       {points_text(training::bootstrap(errors, root_mean_square)),
                        at == 0 ? "" : points_text(training::bootstrap_difference(errors, ours, root_mean_square)),
                        at < answers ? estimate_text(training::bootstrap(errors, training::base_rate)) : ""});
  }
  return text;
}

std::string RatingScores::difficulty_table() const {
  std::string text =
      table_line("above 1500 or not", {"puzzles", "accuracy", "majority class", "balanced accuracy", "AUC"});
  for (const std::size_t least : {1, 3, 5}) {
    std::vector<training::Observation> chances;
    for (const Row& row : rows_) {
      if (row.plies >= least)
        chances.push_back(
            {row.answers[0].rating.chance_of_difficult(), row.truth > puzzles::kDifficultAbove, row.game});
    }
    if (chances.empty()) continue;
    text += table_line(
        fmt::format("{} or more plies", least),
        {std::to_string(chances.size()), estimate_text(training::bootstrap(chances, training::plain_accuracy)),
         fmt::format("{:.3f}", std::max(training::base_rate(chances), 1 - training::base_rate(chances))),
         estimate_text(training::bootstrap(chances, training::balanced_accuracy)),
         fmt::format("{:.3f}", training::auc(chances))});
  }
  return text;
}

std::string RatingScores::text() const {
  if (rows_.empty()) throw Error("the input holds no rated puzzles to measure on");
  std::string text = fmt::format("Ratings of {} puzzles\n{}\n{}\n", rows_.size(), error_table(), difficulty_table());
  if (by_depth_.empty()) return text;
  text += fmt::format("  Engine depth alone, for above 1500: AUC {}; chance gives 0.500\n  Status:",
                      estimate_text(training::bootstrap(by_depth_, training::auc)));
  for (const auto& [status, count] : statuses_) text += fmt::format(" {} {};", count, name(status));
  text.back() = '\n';
  return text + '\n';
}

void ThemeScores::add(std::uint64_t game, const tactics::Themes& tagged, const tactics::Themes& predicted) {
  rows_.push_back({game, tagged, predicted});
}

std::string ThemeScores::text(const tactics::Themes& wanted) const {
  if (rows_.empty()) throw Error("the input holds no puzzles to measure on");
  std::map<std::string, std::vector<training::Observation>, std::less<>> by_theme;
  for (const Row& row : rows_) {
    for (const std::string& theme : row.predicted) by_theme[theme].push_back({1, row.tagged.contains(theme), row.game});
    for (const std::string& theme : row.tagged) {
      if (!row.predicted.contains(theme)) by_theme[theme].push_back({0, true, row.game});
    }
  }
  const auto total = static_cast<std::ptrdiff_t>(rows_.size());
  std::string text = fmt::format("Themes of {} puzzles\n", total) +
                     table_line("", {"F1", "F1 of tagging all", "tagged: given, not", "untagged: given, not"});
  std::vector<double> tactical;
  for (const auto& [theme, observations] : by_theme) {
    if (!wanted.empty() && !wanted.contains(theme)) continue;
    const auto count = [&, all = std::span(observations)](double chance, bool happened) {
      return std::count_if(all.begin(), all.end(), [&](const training::Observation& f) {
        return f.chance == chance && f.happened == happened;
      });
    };
    const auto tagged = count(1, true) + count(0, true);
    text += table_line(theme,
                       {estimate_text(training::bootstrap(observations, f1)),
                        fmt::format("{:.3f}", 2.0 * static_cast<double>(tagged) / static_cast<double>(tagged + total)),
                        fmt::format("{}, {}", count(1, true), count(0, true)),
                        fmt::format("{}, {}", count(1, false), total - std::ssize(observations))});
    if (std::find(tactics::kTacticalThemes.begin(), tactics::kTacticalThemes.end(), theme) !=
        tactics::kTacticalThemes.end())
      tactical.push_back(f1(observations));
  }
  double sum = 0;
  for (const double score : tactical) sum += score;
  if (!tactical.empty())
    text += fmt::format("\n  Mean F1 over {} tactical themes: {:.3f}\n", tactical.size(),
                        sum / static_cast<double>(tactical.size()));
  return text + '\n';
}

}  // namespace blindspot::lab
