#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "core/analysis/score.hpp"
#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"
#include "core/chess/piece.hpp"
#include "core/human/outcome_model.hpp"
#include "core/human/policy.hpp"

namespace blindspot::human {

struct SampledState {
  GameSoFar so_far;
  std::optional<analysis::Score>
      score;  ///< for the side to move; absent without an engine and once the rules have decided
};

/// The game after each of the given numbers of plies, which must rise.
std::vector<SampledState> sample_states(const History& game, ByColor<int> ratings, std::span<const std::size_t> plies,
                                        const Policy& policy, analysis::SearchLimits limits,
                                        analysis::Evaluator* evaluator);

/// After each ply. `evaluator` may be null.
std::vector<OutcomeChances> chances_over_game(const History& game, ByColor<int> ratings, const Policy& policy,
                                              const OutcomeModel& model, analysis::SearchLimits limits,
                                              analysis::Evaluator* evaluator);

}  // namespace blindspot::human
