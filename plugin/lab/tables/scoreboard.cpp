#include "plugin/lab/tables/scoreboard.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <set>

#include "core/base/error.hpp"

namespace blindspot::lab {
std::string estimate_text(const training::Estimate& estimate) {
  if (std::isnan(estimate.value)) return "-";
  if (std::isnan(estimate.low)) return fmt::format("{:.3f}", estimate.value);
  return fmt::format("{:.3f} ({:.3f} to {:.3f})", estimate.value, estimate.low, estimate.high);
}

std::string table_line(std::string_view name, const std::vector<std::string>& cells) {
  std::string line = fmt::format("{:<22}", name);
  for (const std::string& cell : cells) line += fmt::format(" {:<23}", cell);
  return "  " + std::string(line.erase(line.find_last_not_of(' ') + 1)) + '\n';
}

Scoreboard Scoreboard::for_chances(std::string events) {
  Scoreboard board(std::move(events), {{"AUC", training::auc},
                                       {"balanced accuracy", training::balanced_accuracy},
                                       {"calibration error", training::calibration_error},
                                       {"log loss", training::log_loss},
                                       {"mean chance", training::mean_chance}});
  board.with_base_rate_ = true;
  return board;
}

void Scoreboard::add(std::uint64_t game, int rating, const std::vector<Entry>& entries) {
  ratings_.push_back(rating);
  for (const Entry& entry : entries) {
    auto series =
        std::find_if(series_.begin(), series_.end(), [&](const Series& s) { return s.name == entry.forecaster; });
    if (series == series_.end()) series = series_.insert(series, {entry.forecaster, {}});
    series->observations.push_back({entry.chance, entry.happened, game});
  }
}

std::string Scoreboard::band_text(const std::string& title, int lowest, int below) const {
  std::vector<Series> band;
  for (const Series& series : series_) {
    if (series.observations.size() < ratings_.size()) continue;
    band.push_back({series.name, {}});
    for (std::size_t at = 0; at < ratings_.size(); ++at) {
      if (ratings_[at] >= lowest && ratings_[at] < below) band.back().observations.push_back(series.observations[at]);
    }
  }
  const Series ours = band.front();
  if (ours.observations.empty()) return {};
  std::set<std::uint64_t> games;
  for (const training::Observation& observation : ours.observations) games.insert(observation.cluster);
  const double rate = training::base_rate(ours.observations);
  std::string text = fmt::format("{}: {} {} from {} games{}\n", title, ours.observations.size(), events_, games.size(),
                                 with_base_rate_ ? fmt::format("; base rate {:.3f}", rate) : "");
  std::vector<std::string> cells;
  for (const Column& column : columns_) cells.push_back(column.title);
  cells.push_back("our lead in " + columns_[0].title);
  text += table_line("", cells);
  if (with_base_rate_) {
    band.push_back({"base rate", ours.observations});
    for (training::Observation& observation : band.back().observations) observation.chance = rate;
  }
  for (const Series& series : band) {
    const bool is_constant = with_base_rate_ && &series == &band.back();
    cells.clear();
    for (const Column& column : columns_) {
      cells.push_back(estimate_text(is_constant ? training::Estimate{column.metric(series.observations), NAN, NAN}
                                                : training::bootstrap(series.observations, column.metric)));
    }
    if (series.name != ours.name && !is_constant)
      cells.push_back(
          estimate_text(training::bootstrap_difference(ours.observations, series.observations, columns_[0].metric)));
    text += table_line(series.name, cells);
  }
  return text + '\n';
}

std::string Scoreboard::text() const {
  if (ratings_.empty()) throw Error("the input holds no " + events_ + " to measure on");
  constexpr int kAboveAll = 10'000;
  return band_text("All", 0, kAboveAll) + band_text("Rated below 1400", 0, 1400) +
         band_text("Rated 1400 to 1699", 1400, 1700) + band_text("Rated 1700 to 1999", 1700, 2000) +
         band_text("Rated 2000 and above", 2000, kAboveAll) + "In brackets: 95% intervals, from resampling games.\n";
}

}  // namespace blindspot::lab
