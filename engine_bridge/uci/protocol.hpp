#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/analysis/score.hpp"
#include "core/analysis/search.hpp"
#include "core/base/expected.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/position.hpp"

// The text of UCI, as we write it to an engine and read it from one. No I/O.
namespace blindspot::engine {

/// An option that an engine offers.
struct OfferedOption {
  std::string name;
  std::string type;  ///< check, spin, combo, button or string
  std::optional<long long> min;
  std::optional<long long> max;
  std::string declaration;  ///< the engine's own line

  static std::optional<OfferedOption> parse(std::string_view line);
  /// Engines take only `true` and `false`, where hosts and people also write `True`.
  std::string spelling_of(std::string_view value) const;
  /// Absent if the value is acceptable.
  std::optional<Problem> check(std::string_view value) const;
};

/// In any letter case. Null if there is no such option.
const OfferedOption* find_option(std::span<const OfferedOption> options, std::string_view name);

/// An `info` line that carries a score and a principal variation.
struct ScoredInfo {
  int depth = 0;
  int rank = 1;  ///< multipv
  analysis::Score score;
  bool is_bound = false;
  std::uint64_t nodes = 0;
  std::vector<std::string_view> pv;  ///< into the parsed line
  std::uint64_t milliseconds = 0;
  std::uint64_t tablebase_hits = 0;
  bool is_tablebase = false;  ///< the cache's own word for such a score

  static std::optional<ScoredInfo> parse(std::string_view line);
};

/// The word after `keyword`, looking no further than a `string`.
std::optional<std::string_view> word_after(std::span<const std::string_view> line, std::string_view keyword);

/// Why a position that the rules can handle would crash an engine, if it would.
std::optional<Problem> unfit_for_engines(const Position& position);

/// With the moves since the start or, as engines take no null move, since the last one; of a very long game, the
/// latest.
std::string position_command(const History& history);
std::string go_command(const analysis::SearchLimits& limits, std::span<const Move> among, Variant variant);

/// A search whose end the engine or the caller decides, in the words of `go`.
struct Go {
  /// Such as "movetime" and 500, in the order given.
  std::vector<std::pair<std::string, long long>> limits;
  std::vector<Move> among;  ///< searchmoves
  bool infinite = false;
  bool ponder = false;

  std::optional<long long> limit(std::string_view name) const;
  /// Only the caller ends it, so silence is no sign of a fault.
  bool waits_for_caller() const { return infinite || ponder || limits.empty(); }
  std::string command(Variant variant) const;
};

/// The depth that any `info` line names.
std::optional<int> depth_of(std::string_view line);

/// What `bestmove` says.
struct LiveResult {
  Move best;    ///< null if there is no move, or the engine failed before it had one
  Move ponder;  ///< may be null
};

}  // namespace blindspot::engine
