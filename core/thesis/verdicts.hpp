#pragma once

#include "core/analysis/search.hpp"
#include "core/learn/metrics.hpp"
#include "core/thesis/raw_model.hpp"

// What a model, or one of the thesis's baselines, says of some examples.

namespace blindspot {

struct Verdict {
  int truth;
  int named;
  std::uint64_t game;
};
using Verdicts = std::vector<Verdict>;

Verdicts by_model(const RawModel& model, std::span<const Example> examples, int threads);
/// Always the commonest class.
Verdicts by_majority(Verdicts others);
/// For games: whoever moved last wins.
Verdicts by_last_mover(std::span<const Example> examples);

/// One line to the given depth; absent where the game is over.
std::optional<SearchRequest> baseline_search(const Example& example, int depth);
/// In games, the side that the score favours wins; a finished game within half a pawn is drawn. A move that the engine
/// does not choose is missed, or difficult. The trace is empty where the game is over.
Verdict by_engine(Task task, const Example& example, Trace trace);

/// The share named rightly, with its interval from resampling games.
Estimate accuracy_of(const Verdicts& verdicts);
/// The mean recall of the classes that occur.
double mean_recall(const Verdicts& verdicts);

}  // namespace blindspot
