#pragma once

#include "engine_bridge/protocol.hpp"

namespace blindspot {

/// Gathers an engine's `info` lines into iterations. Only a whole batch of one depth counts, so that one move is
/// never paired with another's score, as can happen in the mixed lines of an interrupted search.
class TraceBuilder {
 public:
  /// `lines` is the engine's MultiPV; `among` its searchmoves.
  TraceBuilder(const Position& position, int lines, std::span<const Move> among);

  /// Throws EngineError if the line starts with an illegal move.
  void add(const ScoredInfo& info);
  /// Says that the search ran to its end undisturbed, so that its last batch is final whatever it was marked.
  void finish();

  Trace trace() const { return iterations_; }

 private:
  void accept(Iteration iteration);

  Position position_;
  std::size_t batch_size_;
  std::vector<Iteration> iterations_;
  Iteration batch_;
  bool batch_has_bound_ = false;
  /// Stockfish 15.1 sometimes marks an exact line as a bound. Such a batch proves final when a deeper one begins.
  std::optional<Iteration> marked_as_bound_;
};

}  // namespace blindspot
