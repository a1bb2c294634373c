#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/analysis/game_analysis.hpp"
#include "core/analysis/score.hpp"
#include "core/analysis/search.hpp"
#include "core/chess/game.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/human/forecaster.hpp"
#include "core/human/rating_scale.hpp"
#include "core/human/tempting_moves.hpp"
#include "core/openings/book.hpp"
#include "core/review/move_review.hpp"
#include "core/review/story.hpp"

namespace blindspot::review {

/// How one side played.
struct SideReview {
  human::Rating rating;
  bool is_own = true;              ///< one of those that were asked about, and not merely their opponent
  bool judged = true;              ///< if not, the counts are 0
  std::optional<double> accuracy;  ///< from 0 to 100; absent if the side made no move
  int inaccuracies = 0;
  int mistakes = 0;
  int blunders = 0;
  int only_moves = 0;
  int only_moves_found = 0;
  double found_by_peers = 0;  ///< how many of those only moves a player of the same rating finds
  human::Performance performance;
  /// On the scale of `rating`, to the nearest 50. Absent if the game is too short to tell.
  std::optional<int> played_like;

  /// Whether there is something to say of the side.
  bool is_reviewed() const { return judged && accuracy; }
};

/// All that Blindspot has to say of one game.
struct GameReview {
  History history;
  analysis::WhiteScore first_score;  ///< of the position that the game starts from
  std::vector<MoveReview> moves;
  ByColor<SideReview> sides;
  std::optional<openings::Opening> opening;
  std::vector<std::size_t> key_moments;  ///< the plies of the five weightiest moves at most, in the game's order
  Story story;
};

struct ReviewOptions {
  analysis::AnalysisOptions analysis;
  human::TemptingOptions tempting;
  human::RatingSettings rating;
  bool both_sides = false;  ///< the opponent of a judged side is judged too
};

GameReview review_game(const Game& game, const analysis::AnalysisTask& asked, const ReviewOptions& options,
                       const human::HumanModels& models, analysis::Evaluator& evaluator);

}  // namespace blindspot::review
