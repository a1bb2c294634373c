#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/training/metrics.hpp"

namespace blindspot::lab {

std::string estimate_text(const training::Estimate& estimate);
/// One row of any table that `evaluate` prints.
std::string table_line(std::string_view name, const std::vector<std::string>& cells);

/// Several forecasters' results on the same events, as the table that `evaluate` prints.
class Scoreboard {
 public:
  struct Column {
    std::string title;
    training::Metric metric;
  };

  struct Entry {
    std::string forecaster;
    double chance;
    bool happened;
  };

  /// `events` is a plural, such as "only moves". The first column is the one on which forecasters are compared.
  Scoreboard(std::string events, std::vector<Column> columns)
      : events_(std::move(events)), columns_(std::move(columns)) {}
  /// AUC, balanced accuracy, calibration error, log loss and the mean chance, with the base rate as a last forecaster.
  static Scoreboard for_chances(std::string events);

  /// One event. Ours is the first entry. A forecaster that misses some events is left out of the table.
  void add(std::uint64_t game, int rating, const std::vector<Entry>& entries);

  /// Overall and by rating band, with 95% intervals from resampling games. Throws Error if there were no events.
  std::string text() const;

 private:
  struct Series {
    std::string name;
    std::vector<training::Observation> observations;
  };

  std::string band_text(const std::string& title, int lowest, int below) const;

  std::string events_;
  std::vector<Column> columns_;
  bool with_base_rate_ = false;
  std::vector<Series> series_;
  std::vector<int> ratings_;
};

}  // namespace blindspot::lab
