#include "plugin/api/position_question.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>

#include "core/base/text.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/san.hpp"
#include "core/chess/uci_move.hpp"
#include "engine_bridge/uci/protocol.hpp"

namespace blindspot::api {
namespace {

/// Without a number before it and signs such as "!?" behind it. Empty for a bare number.
std::string_view bare_move(std::string_view word) {
  const auto dot = word.find_first_not_of("0123456789");
  if (dot != std::string_view::npos && word[dot] == '.')
    word.remove_prefix(std::min(word.find_first_not_of('.', dot), word.size()));
  return word.substr(0, word.find_last_not_of("!?") + 1);
}

Expected<Move> parse_move(const Position& position, std::string_view text) {
  if (auto move = parse_uci(position, text); move && !move->is_null()) return move;
  return parse_san(position, text);
}

}  // namespace

Expected<PositionQuestion> PositionQuestion::parse(std::string_view fen, std::string_view moves,
                                                   std::string_view tried) {
  const Expected<Position> start = equal_ignoring_case(trim(fen), "startpos") ? Position() : parse_fen(fen);
  if (!start) return Problem{"the FEN cannot be used: " + start.cause()};
  if (auto problem = engine::unfit_for_engines(*start)) return *problem;
  PositionQuestion question{History(*start)};
  for (const std::string_view word : words(moves)) {
    if (bare_move(word).empty()) continue;
    const auto move = parse_move(question.history.current(), bare_move(word));
    if (!move) return Problem{fmt::format("move {} of those given: {}", question.history.plies() + 1, move.cause())};
    question.history.play(*move);
  }
  if (trim(tried).empty()) return question;
  const auto move = parse_move(question.history.current(), trim(bare_move(trim(tried))));
  if (!move) return Problem{"the move to try: " + move.cause()};
  if (move->is_null()) return Problem{"the move to try: a pass is not a move"};
  question.tried = *move;
  return question;
}

}  // namespace blindspot::api
