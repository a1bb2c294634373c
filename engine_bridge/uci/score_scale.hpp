#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/analysis/judgement.hpp"
#include "core/analysis/score.hpp"

namespace blindspot::engine {

/// From the engine's `id name`; absent for any engine but a numbered Stockfish.
std::optional<double> stockfish_version(std::string_view engine_name);

/// Turns an engine's centipawns into those of Stockfish 15.1, for which the marks and the models were made.
struct ScoreScale {
  /// From the engine's `id name`. Any engine but a numbered Stockfish is taken as it is.
  static ScoreScale of(std::string_view engine_name);

  analysis::Score operator()(analysis::Score score) const;

  double factor = 1;
  /// A Stockfish older than 15.1, whose scores can only roughly be converted.
  bool is_too_old = false;
  /// Versions agree up to about +700, and not beyond.
  analysis::MateLimits mate_limits;
};

/// Absent unless the engine is too old.
std::optional<std::string> scale_warning(std::string_view engine_name);

}  // namespace blindspot::engine
