#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "core/analysis/analysis_options.hpp"
#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"
#include "core/explain/explanation.hpp"
#include "core/study/repertoire/likely_moves.hpp"
#include "core/study/repertoire/opponent.hpp"
#include "core/study/repertoire/repertoire.hpp"

namespace blindspot::study {

/// A sound line that leads an opponent to where they may well go wrong.
struct PreparedLine {
  /// The first of our moves that is not in our repertoire.
  struct Departure {
    std::size_t ply;
    std::optional<Move> instead_of;  ///< absent if the repertoire has no move there
  };

  History history;  ///< the opponent is to move at its end
  /// The chance that they play along, if we do; and that they then go wrong. Both are absent if they have
  /// never had the position, or have few games.
  std::optional<double> reach;
  std::optional<double> mistake_chance;
  std::vector<LikelyMove> mistakes;  ///< those of their likely moves that lose 10 Win% points, likeliest first
  explain::Explanation why;          ///< of the first
  std::size_t games = 0;             ///< in which they had the position
  std::size_t known_plies = 0;       ///< how far the line occurs in their games
  std::optional<Departure> departure;
  analysis::Line if_right;  ///< a good move of theirs and our answer, with their score
};

/// The move that one of the lines has in the position.
std::optional<Move> move_among(std::span<const PreparedLine> lines, const Position& position);

/// The most promising first. No move that we are given is an inaccuracy, and none leaves us clearly worse. With `own`,
/// which is pruned, the lines keep to it for our first four moves, or for two where it has no more; and all have the
/// same move of ours in the same position.
std::vector<PreparedLine> prepare_against(const Opponent& opponent, const Repertoire* own,
                                          const analysis::AnalysisOptions& options, analysis::Evaluator& evaluator);

}  // namespace blindspot::study
