#include "plugin/uci/host_commands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

#include "core/base/text.hpp"
#include "core/chess/position.hpp"
#include "core/chess/uci_move.hpp"
#include "plugin/api/watcher.hpp"

namespace blindspot::uci {
namespace {

/// The least and the most that a numeric argument of `go` may be.
std::optional<std::pair<double, double>> range_of(std::string_view word) {
  constexpr double kLargest = 2e9;
  if (word == "winc" || word == "binc" || word == "movestogo") return std::pair(0.0, kLargest);
  if (word == "wtime" || word == "btime" || word == "movetime") return std::pair(1.0, kLargest);
  if (word == "depth" || word == "mate") return std::pair(1.0, 240.0);
  if (word == "nodes") return std::pair(1.0, 1e15);
  return std::nullopt;
}

bool is_go_keyword(std::string_view word) { return range_of(word) || word == "infinite" || word == "ponder"; }

}  // namespace

Expected<History> parse_position(std::span<const std::string_view> arguments, Variant variant) {
  // Unknown words are skipped, as the protocol asks.
  const auto moves = std::find(arguments.begin(), arguments.end(), "moves");
  const auto start =
      std::find_if(arguments.begin(), moves, [](std::string_view word) { return word == "startpos" || word == "fen"; });
  if (start == moves || (*start == "fen" && start + 1 == moves))
    return Problem{"position takes startpos or a fen, and then perhaps moves"};
  const std::span fen(start + 1, *start == "fen" ? std::min<std::size_t>(moves - start - 1, 6) : 0);
  auto history = History::parse(
      join(fen, " "), moves == arguments.end() ? "" : join(std::span(moves + 1, arguments.end()), " "), variant);
  if (const auto problem = history ? api::unfit_for_engines(history->start()) : std::nullopt) return *problem;
  return history;
}

Expected<api::Go> parse_go(std::span<const std::string_view> arguments, const History& history) {
  api::Go go;
  const Position& position = history.current();
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    const std::string_view word = arguments[at];
    if (word == "perft") return Problem{"perft is not supported"};
    if (word == "infinite" || word == "ponder") {
      (word == "ponder" ? go.ponder : go.infinite) = true;
    } else if (const auto range = range_of(word)) {
      const auto number = ++at < arguments.size() ? parse_number<double>(arguments[at]) : std::nullopt;
      if (!number) return Problem{fmt::format("go {} needs a number", word)};
      go.limits.emplace_back(word, std::llround(std::clamp(*number, range->first, range->second)));
    } else if (word == "searchmoves") {
      while (at + 1 < arguments.size() && !is_go_keyword(arguments[at + 1])) {
        const auto move = parse_uci(position, arguments[++at]);
        if (!move) return Problem{"searchmoves: " + move.cause()};
        if (std::find(go.among.begin(), go.among.end(), *move) == go.among.end()) go.among.push_back(*move);
      }
    }
  }
  return go;
}

SetOption parse_setoption(std::string_view line) {
  const auto all = words(line);
  const auto name = std::find(all.begin(), all.end(), "name");
  if (name == all.end()) return {};
  const auto value = std::find(name, all.end(), "value");
  const std::string_view rest = value == all.end() ? "" : line.substr(value->data() + value->size() - line.data());
  return {join(std::span(name + 1, value), " "), std::string(trim(rest))};
}

}  // namespace blindspot::uci
