#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/analysis/game_analysis.hpp"
#include "core/analysis/search.hpp"
#include "core/chess/move.hpp"
#include "core/chess/puzzle.hpp"

// What an engine makes of a puzzle's solution.

namespace blindspot::puzzles {

/// Lichess keeps a puzzle only if each of the solver's moves leads the second best by so many Win% points.
inline constexpr double kUniqueLead = 35;

/// Win% points from the first line to the second; 100 for a forced move, and for a mate in one, of which any counts.
double lead_of_best(const analysis::Iteration& iteration);

enum class PuzzleStatus : std::uint8_t { Sound, NotUnique, Unsound };
std::string_view name(PuzzleStatus status);

struct EngineCheck {
  std::vector<analysis::Search> searches;  ///< one for each of the solver's moves
  /// The least depth from which the engine finds and holds the solver's hardest move; absent if it never does.
  std::optional<int> depth;
  PuzzleStatus status = PuzzleStatus::Sound;
  /// The better or equally good move, and which of the solver's moves it would replace, from 0.
  Move alternative;
  std::size_t alternative_step = 0;

  /// By the depth alone: the solution is not the engine's choice from its very first iteration on.
  bool is_difficult() const { return depth != 1; }
};

/// A move that seems not to be sound is searched again at `verify_depth`: by default four plies deeper, unless `exact`.
EngineCheck check_solution(const Puzzle& puzzle, const analysis::AnalysisOptions& options,
                           analysis::Evaluator& evaluator, std::optional<int> verify_depth = std::nullopt);

struct FoundLine {
  std::vector<Move> moves;                 ///< ends on the solver's move; empty if already the first is not unique
  std::vector<analysis::Search> searches;  ///< of each position in which the solver's move was looked for
};

/// Follows the engine's best play for as long as the solver's move leads by `least_lead`. It goes on from the puzzle's
/// own solution, if that has begun. Ends early, unless `exact`, where a search shows that there is no such lead.
FoundLine follow_unique_line(const Puzzle& puzzle, double least_lead, const analysis::AnalysisOptions& options,
                             analysis::Evaluator& evaluator);

/// For a bare position, or one with only a first move: the unique line, or at least the best move. Empty if there is no
/// move.
std::vector<Move> solve(const Puzzle& puzzle, const analysis::AnalysisOptions& options, analysis::Evaluator& evaluator);

}  // namespace blindspot::puzzles
