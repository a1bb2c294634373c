#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/analysis/search.hpp"
#include "core/training/metrics.hpp"
#include "core/training/thesis/example.hpp"
#include "core/training/thesis/raw_model.hpp"

// What a model, or one of the thesis's baselines, says of some examples.

namespace blindspot::training {

struct Classification {
  int truth;
  int predicted;
  std::uint64_t game;
};
using Classifications = std::vector<Classification>;

Classifications by_model(const RawModel& model, std::span<const Example> examples, int threads);
/// Always the commonest class.
Classifications by_majority(Classifications others);
/// For games: whoever moved last wins.
Classifications by_last_mover(std::span<const Example> examples);

/// One line to the given depth; absent where the game is over.
std::optional<analysis::SearchRequest> baseline_search(const Example& example, int depth);
/// In games, the side that the score favours wins; a finished game within half a pawn is drawn. A move that the engine
/// does not choose is missed, or difficult. The search is empty where the game is over.
Classification by_engine(Task task, const Example& example, analysis::Iterations iterations);

/// The share named rightly, with its interval from resampling games.
Estimate accuracy_of(const Classifications& classifications);
/// The mean recall of the classes that occur.
double mean_recall(const Classifications& classifications);

}  // namespace blindspot::training
