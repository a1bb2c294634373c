#pragma once

#include <optional>

#include "core/analysis/analysis_options.hpp"
#include "core/analysis/score.hpp"
#include "core/analysis/search.hpp"
#include "core/analysis/search_memo.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/explain/explanation.hpp"
#include "core/human/forecaster.hpp"

namespace blindspot::review {

/// At or below this, a game is past saving.
inline constexpr analysis::Score kLostAnyway = analysis::Score::centipawns(-200);

/// A losing move that many people choose.
struct Trap {
  double chance = 0;
  explain::Explanation why;

  Move move() const { return why.played; }
};

/// The likeliest but `played`. A move that seems to lose gets a verdict first, and `forecast` is corrected if it holds
/// after all.
std::optional<Trap> find_trap(const History& history, const analysis::Iteration& search, Move played,
                              human::PositionForecast& forecast, const analysis::AnalysisOptions& options,
                              analysis::SearchMemo& engine);

}  // namespace blindspot::review
