#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/analysis/analysis_options.hpp"
#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"
#include "core/study/repertoire/opponent.hpp"
#include "core/study/repertoire/preparation.hpp"
#include "core/study/repertoire/repertoire.hpp"

namespace blindspot::study {

/// An opening that will probably be on the board.
struct LikelyLine {
  /// Why it cannot be followed further.
  enum class End : std::uint8_t {
    NoAnswer,   ///< the repertoire has none to their last move
    NewToThem,  ///< our last move is in none of their games
    GamesEnd,
    Branches,  ///< into other lines of the list
  };

  /// One of their moves, and how often they chose it.
  struct Choice {
    std::size_t ply = 0;
    std::size_t games = 0;
    std::size_t chances = 0;
  };

  History history;
  std::optional<double> reach;  ///< absent if their games are too few
  std::size_t games = 0;        ///< of theirs, with that position
  History whole;  ///< with their commonest moves from there on, up to where their games and our lines part
  End end = End::GamesEnd;
  std::optional<Choice> least_sure;
  /// Where there is no answer: sound moves for us against their commonest, with our score at the end.
  std::optional<analysis::Line> advice;
};

/// The likeliest first. It may be the start of some others. `own` is pruned; without it, we play what they have faced
/// most.
std::vector<LikelyLine> outlook_against(const Opponent& opponent, const Repertoire* own);

/// Gives the line its advice, if it has no answer. Our moves are those of the `traps`, where these have one.
void advise(LikelyLine& line, const Opponent& opponent, std::span<const PreparedLine> traps,
            const analysis::AnalysisOptions& options, analysis::Evaluator& evaluator);

}  // namespace blindspot::study
