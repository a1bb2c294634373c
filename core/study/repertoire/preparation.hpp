#pragma once

#include <cstddef>
#include <vector>

#include "core/analysis/analysis_options.hpp"
#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/player.hpp"
#include "core/explain/explanation.hpp"
#include "core/human/personal_policy.hpp"
#include "core/human/policy.hpp"
#include "core/study/repertoire/likely_moves.hpp"
#include "core/study/repertoire/opening_record.hpp"

namespace blindspot::study {

/// A sound line that leads an opponent to where they are likely to go wrong.
struct PreparedLine {
  History history;                   ///< the opponent is to move at its end
  double reach = 0;                  ///< the chance that they play along, if we do
  std::vector<LikelyMove> mistakes;  ///< those of their likely moves that lose 10 Win% points, likeliest first
  explain::Explanation why;          ///< of the first
  std::size_t games = 0;             ///< in which they had the position

  double mistake_chance() const;
};

/// The opponent: their games with one colour, and the model of them.
struct Opponent {
  Color side;
  const OpeningRecord& record;
  const human::Policy& crowd;
  const human::Person& person;
};

/// The most promising first. None of our moves is an inaccuracy, and none leaves us clearly worse.
std::vector<PreparedLine> prepare_against(const Opponent& opponent, const analysis::AnalysisOptions& options,
                                          analysis::Evaluator& evaluator);

}  // namespace blindspot::study
