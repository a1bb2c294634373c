#pragma once

#include "core/human/forecaster.hpp"
#include "core/human/rating_scale.hpp"

namespace blindspot {

/// All that Blindspot has to say of one game: the engine's labels, and what people would have done.
struct Review {
  GameAnalysis analysis;
  std::vector<std::optional<PositionForecast>> forecasts;  ///< for each move; absent for those not judged
  ByColor<Rating> ratings;
  ByColor<bool> judged;

  const Rating& rating(std::size_t ply) const { return ratings[analysis.mover(ply)]; }
  /// Of the engine's best move, at the mover's rating. Present at only moves, marked moves and missed short mates.
  std::optional<double> miss_chance(std::size_t ply) const;
  /// On the mover's own scale, to the nearest 50: the rating from which most players find the best move.
  std::optional<int> found_by_most_from(std::size_t ply) const;
  std::optional<double> accuracy(Color side) const { return judged[side] ? analysis.accuracy(side) : std::nullopt; }
};

struct ReviewOptions {
  AnalysisOptions analysis;
  TemptingOptions tempting;
  RatingSettings rating;
};

Review review_game(const Game& game, const GameTask& task, const ReviewOptions& options, const HumanModels& models,
                   Evaluator& evaluator);

}  // namespace blindspot
