#include "engine_bridge/uci/protocol.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>

#include "core/base/text.hpp"
#include "core/chess/board.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/uci_move.hpp"

namespace blindspot::engine {
namespace {

template <class Number>
std::optional<Number> number_after(std::span<const std::string_view> line, std::string_view keyword) {
  const auto word = word_after(line, keyword);
  return word ? parse_number<Number>(*word) : std::nullopt;
}

}  // namespace

std::optional<std::string_view> word_after(std::span<const std::string_view> line, std::string_view keyword) {
  for (std::size_t at = 0; at + 1 < line.size() && line[at] != "string"; ++at) {
    if (line[at] == keyword) return line[at + 1];
  }
  return std::nullopt;
}

std::optional<OfferedOption> OfferedOption::parse(std::string_view line) {
  const auto all = words(line);
  const auto type = std::find(all.begin(), all.end(), "type");
  if (all.size() < 5 || all[0] != "option" || all[1] != "name" || all.end() - type < 2) return std::nullopt;
  const std::span details(type, all.end());
  return OfferedOption{join(std::span(all.begin() + 2, type), " "), std::string(type[1]),
                       number_after<long long>(details, "min"), number_after<long long>(details, "max"),
                       printable(line)};
}

const OfferedOption* find_option(std::span<const OfferedOption> options, std::string_view name) {
  for (const OfferedOption& option : options) {
    if (equal_ignoring_case(option.name, name)) return &option;
  }
  return nullptr;
}

std::string OfferedOption::spelling_of(std::string_view value) const {
  return type == "check" ? to_lower(value) : std::string(value);
}

std::optional<Problem> OfferedOption::check(std::string_view value) const {
  if (printable(value) != value) return Problem{fmt::format("the value of {} holds a control character", name)};
  if (type == "check" && value != "true" && value != "false") {
    return Problem{fmt::format("{} must be true or false, not {}", name, in_quotes(value))};
  }
  const auto number = parse_number<long long>(value);
  if (type == "spin" && min && max && (!number || *number < *min || *number > *max)) {
    return Problem{fmt::format("{} must be a whole number from {} to {}, not {}", name, *min, *max, in_quotes(value))};
  }
  return std::nullopt;
}

std::optional<ScoredInfo> ScoredInfo::parse(std::string_view line) {
  const auto all = words(line);
  const auto end = std::find(all.begin(), all.end(), "string");
  const auto pv = std::find(all.begin(), end, "pv");
  if (end - pv < 2 || all[0] != "info") return std::nullopt;
  // The fields come in any order, and no keyword holds a digit, as every move does.
  const auto pv_end =
      std::find_if(pv + 1, end, [](std::string_view word) { return std::none_of(word.begin(), word.end(), is_digit); });
  if (pv_end == pv + 1) return std::nullopt;
  const std::span fields(all.begin(), end);
  const auto depth = number_after<std::int16_t>(fields, "depth");
  const auto centipawns = number_after<int>(fields, "cp");
  const auto mate = number_after<int>(fields, "mate");
  if (!depth || (!centipawns && !mate)) return std::nullopt;
  const auto is_bound = [](std::string_view word) { return word == "lowerbound" || word == "upperbound"; };
  return ScoredInfo{*depth,
                    number_after<int>(fields, "multipv").value_or(1),
                    mate ? analysis::Score::mate_in(*mate) : analysis::Score::centipawns(*centipawns),
                    std::any_of(fields.begin(), fields.end(), is_bound),
                    number_after<std::uint64_t>(fields, "nodes").value_or(0),
                    {pv + 1, pv_end},
                    number_after<std::uint64_t>(fields, "time").value_or(0),
                    number_after<std::uint64_t>(fields, "tbhits").value_or(0),
                    std::find(all.begin(), end, "tablebase") != end};
}

std::optional<Problem> unfit_for_engines(const Position& position) {
  const Board& board = position.board();
  for (const Color side : kColors) {
    const auto beyond = [&](Role role, int usual) { return std::max(0, board.pieces(side, role).count() - usual); };
    const int pawns = board.pieces(side, Role::Pawn).count();
    const int promoted =
        beyond(Role::Knight, 2) + beyond(Role::Bishop, 2) + beyond(Role::Rook, 2) + beyond(Role::Queen, 1);
    if (board.pieces(side).count() > 16) return Problem{fmt::format("{} has more than 16 pieces", name(side))};
    if (pawns > 8) return Problem{fmt::format("{} has more than 8 pawns", name(side))};
    if (pawns + promoted > 8) return Problem{fmt::format("{} has more promoted pieces than missing pawns", name(side))};
  }
  if (position.halfmove_clock() > 32'767) return Problem{"the halfmove clock is above 32767"};
  return std::nullopt;
}

std::string position_command(const History& history) {
  // Engines are slow to read moves, and the fifty-move rule makes any beyond the last hundred idle.
  constexpr std::size_t kMostPliesTold = 300;
  const History told = history.since_null_move().last(kMostPliesTold);
  std::string command =
      told.starts_as_usual() ? "position startpos" : "position fen " + to_fen(told.start(), told.variant());
  if (told.plies() > 0) command.append(" moves ").append(to_uci(told.moves(), told.variant()));
  return command;
}

std::string go_command(const analysis::SearchLimits& limits, std::span<const Move> among, Variant variant) {
  std::string command = fmt::format("go depth {}", limits.depth);
  if (limits.nodes) command += fmt::format(" nodes {}", *limits.nodes);
  if (!among.empty()) command.append(" searchmoves ").append(to_uci(among, variant));  // Stockfish wants it last
  return command;
}

std::optional<long long> Go::limit(std::string_view name) const {
  const auto found =
      std::find_if(limits.rbegin(), limits.rend(), [&](const auto& given) { return given.first == name; });
  return found == limits.rend() ? std::nullopt : std::optional(found->second);
}

std::string Go::command(Variant variant) const {
  std::string text = fmt::format("go{}{}", ponder ? " ponder" : "", infinite ? " infinite" : "");
  for (const auto& [name, value] : limits) text += fmt::format(" {} {}", name, value);
  if (!among.empty()) text.append(" searchmoves ").append(to_uci(among, variant));
  return text;
}

std::optional<int> depth_of(std::string_view line) {
  return line.starts_with("info") ? number_after<int>(words(line), "depth") : std::nullopt;
}

}  // namespace blindspot::engine
