#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "core/analysis/analysis_options.hpp"
#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"
#include "core/chess/piece.hpp"
#include "core/explain/explanation.hpp"
#include "core/study/repertoire/opening_record.hpp"

namespace blindspot::study {

/// A branch of a player's tree: from one fork to the next.
struct SurveyLine {
  History history;
  std::size_t first_ply = 0;  ///< of its own moves; the earlier ones are its parent's
  std::size_t level = 0;      ///< how many lines it hangs from
  Results results;            ///< of the games that reached its last position, in any order of moves
  std::string_view name;      ///< empty if the opening has none
  /// Among its own moves, the first of the player's that leaves the book.
  std::optional<std::size_t> leaves_book;
  bool transposes = false;  ///< into a position that an earlier line has
  bool is_weak = false;     ///< it scores clearly less than expected
};

/// A bad move that was played in the same position more than once.
struct RepeatedError {
  History history;  ///< up to the move
  explain::Explanation why;
  Results results;          ///< of the games with that move
  std::size_t chances = 0;  ///< the games in which the player had the position
  double loss = 0;          ///< Win% points
  bool is_serious = false;  ///< more than an inaccuracy
};

/// What one player plays with one colour.
struct OpeningSurvey {
  Results results;
  std::vector<SurveyLine> lines;  ///< each before those that hang from it
  /// Of each weak line and those that hang from it, the worst; and the worst of all first.
  std::vector<std::size_t> weak_lines;
  /// The one that falls furthest below what is expected, even if chance could explain it.
  std::optional<std::size_t> worst;
  std::vector<RepeatedError> errors;  ///< the costliest first
};

/// Whether a line of five games or more scores clearly less than expected, beyond any shortfall of `all`.
bool scores_badly(const Results& line, const Results& all);

/// The costliest first.
std::vector<RepeatedError> repeated_errors(const OpeningRecord& record, Color side,
                                           const analysis::AnalysisOptions& options, analysis::Evaluator& evaluator);

/// A line needs `fewest_games`, by default a thirtieth of all. Without an evaluator there are no errors.
OpeningSurvey survey_of(const OpeningRecord& record, Color side, std::optional<std::size_t> fewest_games,
                        const analysis::AnalysisOptions& options, analysis::Evaluator* evaluator);

}  // namespace blindspot::study
