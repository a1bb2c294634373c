#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/analysis/judgement.hpp"
#include "core/analysis/score.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"

namespace blindspot::analysis {

struct Line {
  Score score;           ///< for the side to move
  std::vector<Move> pv;  ///< legal, and never empty
  Move move() const { return pv.front(); }
  friend bool operator==(const Line&, const Line&) = default;
};

/// The line of a move, from the opponent's after it.
Line after_move(Move move, Line reply);

/// The engine's lines at one depth, best first. There is at least one.
struct Iteration {
  int depth = 0;
  std::uint64_t nodes = 0;  ///< since the search began
  std::vector<Line> lines;

  const Line& best() const { return lines.front(); }
  /// Null if no line starts with the move.
  const Line* line_of(Move move) const;
  /// Adds a line, in place of any other of its move, where its score belongs.
  void put(Line line);
  /// The same, but as the best. No other line keeps a higher score.
  void put_first(Line line);
  friend bool operator==(const Iteration&, const Iteration&) = default;
};

/// A search's iterations, shallowest first. A search that is stopped early gives the start of the full one's.
using Iterations = std::span<const Iteration>;

/// The iterations as far as the first of `depth`, or the last below it; at least the first.
Iterations up_to_depth(Iterations iterations, int depth);

/// The least depth from which `move` is the engine's first choice to the end; absent if it is not at the end.
std::optional<int> depth_held_from(Iterations iterations, Move move);

struct Search {
  std::vector<Iteration> iterations;
  bool reached_limit = false;     ///< so that asking again cannot go deeper
  std::uint64_t nodes_spent = 0;  ///< by the engine just now; nothing for a cached answer

  const Iteration& deepest() const { return iterations.back(); }
};

struct SearchLimits {
  int depth = 14;
  int lines = 2;
  std::optional<std::uint64_t> nodes;
};

struct SearchRequest {
  History history;  ///< its current position has a legal move
  SearchLimits limits;
  std::vector<Move> among;  ///< the moves to choose from; empty for all
  /// Asked after each iteration whether to stop. It must depend on nothing but its argument, and may be empty.
  std::function<bool(Iterations)> is_enough;
  /// Told, on any thread, when the answer is there. May be empty.
  std::function<void()> on_done;
};

/// Equal for requests that pass through the same iterations, so the depth is no part of it.
std::string key_of(const SearchRequest& request);

/// Whatever searches positions. Every search starts afresh, so its answer depends on the request alone.
class Evaluator {
 public:
  virtual ~Evaluator() = default;
  /// One answer for each request, in order. May be called from several threads. Throws EngineError.
  virtual std::vector<Search> search_all(std::span<const SearchRequest> requests) = 0;
  /// On this engine's scale.
  virtual MateLimits mate_limits() const { return {}; }

  Search search(const SearchRequest& request) { return std::move(search_all({&request, 1}).front()); }
};

/// The answer to a request, if the search of an earlier search of the same position goes far enough to hold it.
std::optional<Search> answer_from(Iterations known, const SearchRequest& request);

}  // namespace blindspot::analysis
