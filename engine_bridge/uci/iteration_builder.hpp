#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/analysis/search.hpp"
#include "core/chess/move.hpp"
#include "core/chess/position.hpp"
#include "engine_bridge/uci/protocol.hpp"
#include "engine_bridge/uci/score_scale.hpp"

namespace blindspot::engine {

/// Gathers an engine's `info` lines into iterations. Only a whole batch of one depth counts, so that one move is
/// never paired with another's score, as can happen in the mixed lines of an interrupted search.
class IterationBuilder {
 public:
  /// `lines` is the engine's MultiPV; `among` its searchmoves.
  IterationBuilder(const Position& position, int lines, std::span<const Move> among, ScoreScale scale = {});

  /// Throws EngineError if the line starts with an illegal move.
  void add(const ScoredInfo& info);
  /// Says that the engine has begun this depth, so that it is done with all before.
  void reach(int depth);
  /// Says that the search ran to its end undisturbed, so that its last batch is final.
  void finish();

  analysis::Iterations iterations() const { return iterations_; }

  /// From here on, Stockfish also prints every line after each single one, some of them with stale scores and no mark.
  /// It is 3 seconds in 15.1 and 16, and 10 million nodes in 17.1.
  static constexpr std::uint64_t kInterimMilliseconds = 2900;
  static constexpr std::uint64_t kInterimNodes = 10'000'000;

 private:
  analysis::Score score_of(const ScoredInfo& info);

  Position position_;
  std::size_t root_moves_;
  std::size_t batch_size_;
  std::optional<bool> is_in_tablebase_;  // known from the first line on
  ScoreScale scale_;
  std::vector<analysis::Iteration> iterations_;
  analysis::Iteration batch_;
  bool batch_is_final_ = true;
  /// A whole batch that a later one of its depth may yet replace: a late one, or one with a line marked as a bound,
  /// which Stockfish 15.1 sometimes does to an exact line.
  std::optional<analysis::Iteration> provisional_;
};

}  // namespace blindspot::engine
