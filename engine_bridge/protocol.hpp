#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/search.hpp"

// The text of UCI, as we write it to an engine and read it from one. No I/O.
namespace blindspot {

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
  Score score;
  bool is_bound = false;
  std::uint64_t nodes = 0;
  std::vector<std::string_view> pv;  ///< into the parsed line

  static std::optional<ScoredInfo> parse(std::string_view line);
};

/// The word after `keyword`, looking no further than a `string`.
std::optional<std::string_view> word_after(std::span<const std::string_view> line, std::string_view keyword);

/// Why a position that the rules can handle would crash an engine, if it would.
std::optional<Problem> unfit_for_engines(const Position& position);

/// With the moves since the start or, as engines take no null move, since the last one; of a very long game, the
/// latest.
std::string position_command(const History& history);
std::string go_command(const SearchLimits& limits, std::span<const Move> among, Variant variant);

}  // namespace blindspot
