#pragma once

#include <span>
#include <vector>

#include "core/analysis/analysis_options.hpp"
#include "core/analysis/judgement.hpp"
#include "core/analysis/move_labels.hpp"
#include "core/analysis/score.hpp"
#include "core/analysis/search.hpp"
#include "core/analysis/search_memo.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"

// The second stage. Whoever calls a move an error, or accepts it as an answer, has the verdict from here.
namespace blindspot::analysis {

struct MoveToJudge {
  History history;  ///< up to the move
  Move move;
};

struct Verdict {
  /// The sweep of the position. Its last iteration has the confirmed lines, and its nodes are those of the whole
  /// verdict.
  Search before;
  /// The opponent's best lines; none after mate or stalemate. The first has the score `after`.
  std::vector<Line> replies;
  Score after;  ///< the opponent's
  MoveLabels labels;

  const Line& best() const { return before.deepest().best(); }
  /// Win% points; negative if the move seems a little better than the best.
  double loss() const { return drop(best().score, -after); }
};

/// One for each move, in order. It depends on the game so far, the move and the options, and on nothing else.
std::vector<Verdict> verdicts_on(std::span<const MoveToJudge> moves, const AnalysisOptions& options,
                                 SearchMemo& engine);

inline Verdict verdict_on(const MoveToJudge& move, const AnalysisOptions& options, SearchMemo& engine) {
  return verdicts_on({&move, 1}, options, engine).front();
}

}  // namespace blindspot::analysis
