#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/analysis/analysis_options.hpp"
#include "core/analysis/score.hpp"
#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/player.hpp"
#include "core/explain/explanation.hpp"
#include "core/human/policy.hpp"

namespace blindspot::study {

/// A sound move, with what is likely to follow between two players of one rating.
struct Candidate {
  Move move;
  analysis::Score score;       ///< for the mover
  double opponent_errs = 0;    ///< the chance of a mistake within their next three moves
  double needs_hard_move = 0;  ///< the chance that the mover needs an only move that many miss, within as many
  /// The likeliest way to each: it starts with the move, and ends with that mistake or that only move. May be empty.
  std::vector<Move> to_error;
  std::vector<Move> to_hard_move;
  std::optional<explain::Explanation> why;  ///< of that mistake
};

/// The best moves and the usual ones, and any of `own`, as far as their verdict is no mark. The position has a move.
/// The one that promises most comes first.
std::vector<Candidate> candidates_in(const History& history, std::span<const Move> own, const human::Policy& crowd,
                                     const Player& player, const analysis::AnalysisOptions& options,
                                     analysis::Evaluator& evaluator);

}  // namespace blindspot::study
