#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/analysis/score.hpp"
#include "core/analysis/search.hpp"
#include "core/analysis/verdict.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/position.hpp"
#include "core/explain/explained_line.hpp"
#include "core/explain/idea.hpp"
#include "core/explain/searcher.hpp"

namespace blindspot::explain {

/// Why a move is worse than the engine's. Its kind can be checked by playing the two lines through.
struct Explanation {
  /// What the ends of the lines show.
  enum class Kind : std::uint8_t {
    AllowsMate,
    MissesMate,
    LosesMaterial,   ///< less than before the move, and less than after the better line
    MissesMaterial,  ///< the better line has more than before the move, and more than the refutation
    AllowsDraw,
    MissesDraw,
    Positional,
  };

  /// Whose idea accounts for most of the loss.
  enum class Lead : std::uint8_t { None, Flaw, Refutation, Better };

  Kind kind = Kind::Positional;
  Move played;
  ExplainedLine refutation;  ///< starts after the move played
  ExplainedLine better;      ///< starts in place of it
  std::optional<Idea> flaw;  ///< what the move itself does wrong
  Lead lead = Lead::None;
  /// The reply that people expect, if the move would have been fine against it.
  std::optional<Move> expected;
  analysis::Score before;  ///< both for the mover
  analysis::Score after;

  const Position& position() const { return better.line.start; }
  /// The idea that leads; null if none was confirmed.
  const Idea* reason() const;
  /// Whether the point is what the better move does, so that to give the reason is to give that move away.
  bool turns_on_better_move() const { return lead == Lead::Better || lead == Lead::None; }
  /// A Lichess theme; empty if there is none.
  std::string_view motif() const;
  /// What the opponent already threatened, and the move ignored.
  std::vector<Move> threat() const;
};

/// As in JSON: "allows-mate".
std::string_view name(Explanation::Kind kind);

/// Of a move that starts one of the engine's lines.
Explanation explain_line(const History& history, const analysis::Line& line, const analysis::Line& best,
                         const Searcher& searcher);

/// `replies` are the opponent's best lines, best first; there is none after stalemate. Of those that are about as good,
/// the one that makes the plainest reason is the refutation. `expected` is the reply that most people would look for.
Explanation explain_move(const History& history, Move played, const analysis::Line& best,
                         std::span<const analysis::Line> replies, const Searcher& searcher,
                         std::optional<Move> expected = {});

inline Explanation explain_verdict(const analysis::MoveToJudge& judged, const analysis::Verdict& verdict,
                                   const Searcher& searcher) {
  return explain_move(judged.history, judged.move, verdict.best(), verdict.replies, searcher);
}

}  // namespace blindspot::explain
