#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/analysis/game_analysis.hpp"
#include "core/analysis/search.hpp"
#include "core/chess/game.hpp"
#include "core/chess/piece.hpp"
#include "core/human/forecaster.hpp"
#include "core/human/rating_scale.hpp"
#include "core/human/tempting_moves.hpp"

namespace blindspot::review {

/// All that Blindspot has to say of one game: the engine's labels, and what people would have done.
struct Review {
  analysis::GameAnalysis analysis;
  std::vector<std::optional<human::PositionForecast>> forecasts;  ///< for each move; absent for those not judged
  ByColor<human::Rating> ratings;
  ByColor<bool> judged;

  const human::Rating& rating(std::size_t ply) const { return ratings[analysis.mover(ply)]; }
  /// Of the engine's best move, at the mover's rating. Present at only moves, marked moves and missed short mates.
  std::optional<double> miss_chance(std::size_t ply) const;
  /// On the mover's own scale, to the nearest 50: the rating from which most players find the best move.
  std::optional<int> found_by_most_from(std::size_t ply) const;
  std::optional<double> accuracy(Color side) const { return judged[side] ? analysis.accuracy(side) : std::nullopt; }
};

struct ReviewOptions {
  analysis::AnalysisOptions analysis;
  human::TemptingOptions tempting;
  human::RatingSettings rating;
};

Review review_game(const Game& game, const analysis::AnalysisTask& task, const ReviewOptions& options,
                   const human::HumanModels& models, analysis::Evaluator& evaluator);

}  // namespace blindspot::review
