#include "core/review/review.hpp"

#include <algorithm>
#include <cstddef>

#include "core/chess/player.hpp"

namespace blindspot::review {

std::optional<double> Review::miss_chance(std::size_t ply) const {
  if (!forecasts[ply] || !forecasts[ply]->miss) return std::nullopt;
  return forecasts[ply]->miss->at(rating(ply).on_lichess());
}

std::optional<int> Review::found_by_most_from(std::size_t ply) const {
  const auto from = miss_chance(ply) ? forecasts[ply]->miss->found_by_most_from() : std::nullopt;
  if (!from) return std::nullopt;
  return (std::max(rating(ply).from_lichess(*from), 100) + 25) / 50 * 50;
}

Review review_game(const Game& game, const analysis::AnalysisTask& task, const ReviewOptions& options,
                   const human::HumanModels& models, analysis::Evaluator& evaluator) {
  Review review{analysis::analyse_game(task, options.analysis, evaluator), {}, {}, task.judged};
  for (const Color side : kColors) review.ratings[side] = options.rating.rating_of(game, side);
  std::vector<Player> players;
  for (std::size_t ply = 0; ply < review.analysis.plies(); ++ply)
    players.push_back(player_at(game, ply, review.rating(ply).on_lichess()));
  review.forecasts = human::forecast_game(models, review.analysis, task.judged, players, options.analysis.only_move,
                                          options.tempting, evaluator);
  return review;
}

}  // namespace blindspot::review
