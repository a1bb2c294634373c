#include "core/chess/uci_move.hpp"

#include <fmt/core.h>

#include <optional>

#include "core/base/text.hpp"
#include "core/chess/bitboard.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/san.hpp"
#include "core/chess/square.hpp"

namespace blindspot::inline chess {

Expected<Move> parse_uci(const Position& position, std::string_view text) {
  const std::string lower = to_lower(text);
  const bool right_length = lower.size() == 4 || lower.size() == 5;
  const auto from = right_length ? Square::parse(lower.substr(0, 2)) : std::nullopt;
  const auto to = right_length ? Square::parse(lower.substr(2, 2)) : std::nullopt;
  const auto promotion = lower.size() == 5 ? role_from_letter(lower[4]) : std::nullopt;
  if (!from || !to || (lower.size() == 5 && !promotion)) {
    return Problem{fmt::format("{} is not a UCI move such as e2e4", in_quotes(text))};
  }
  for (const Move move : legal_moves(position, *from, Bitboard(*to) | position.castling_rooks())) {
    // A king's single step is never castling, although in Chess960 castling may end on the same square.
    const bool arrives = move.to() == *to || (move.destination() == *to && distance(*from, *to) > 1);
    if (arrives && move.promotion() == promotion) return move;
  }
  return Problem{fmt::format("illegal move {} {}", move_number_text(position), lower)};
}

std::string to_uci(Move move, Variant variant) {
  if (move.is_null()) return "0000";
  std::string text = move.from().name() + (variant == Variant::Chess960 ? move.to() : move.destination()).name();
  if (move.promotion()) text += lower_letter(*move.promotion());
  return text;
}

std::string to_uci(std::span<const Move> moves, Variant variant) {
  std::string text;
  for (const Move move : moves) {
    if (!text.empty()) text += ' ';
    text += to_uci(move, variant);
  }
  return text;
}

}  // namespace blindspot::inline chess
