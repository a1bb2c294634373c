#include "core/chess/fen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <optional>

#include "core/base/text.hpp"
#include "core/chess/bitboard.hpp"
#include "core/chess/board.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/square.hpp"

namespace blindspot::inline chess {
namespace {

Color color_of_letter(char letter) { return letter >= 'a' ? Color::Black : Color::White; }

Expected<Board> parse_board(std::string_view text) {
  const auto rows = split(text, '/');
  if (rows.size() != 8) return Problem{fmt::format("the board has {} ranks, not 8", rows.size())};
  Board board;
  for (int rank = 0; rank < 8; ++rank) {
    int file = 0;
    for (const char symbol : rows[7 - rank]) {
      if (symbol >= '1' && symbol <= '8') {
        file += symbol - '0';
      } else if (const auto role = role_from_letter(symbol)) {
        if (file < 8) board.put(Square(rank * 8 + file), {color_of_letter(symbol), *role});
        ++file;
      } else {
        return Problem{fmt::format("rank {} holds something that is not a piece", rank + 1)};
      }
    }
    if (file != 8) return Problem{fmt::format("rank {} has {} squares, not 8", rank + 1, file)};
  }
  return board;
}

/// The rook that X-FEN's K or Q stands for.
std::optional<Square> outer_rook(const Board& board, Color side, bool kingside) {
  const Bitboard home(relative(side, Rank::First));
  const Bitboard king = board.pieces(side, Role::King) & home;
  const Bitboard rooks = board.pieces(side, Role::Rook) & home;
  if (!king || !rooks) return std::nullopt;
  const Square rook = kingside ? rooks.last() : rooks.first();
  return (rook > king.first()) == kingside ? std::optional(rook) : std::nullopt;
}

bool sides_mirror(const Board& board, Bitboard castling_rooks) {
  const Bitboard pieces = castling_rooks | board.pieces(Role::King);
  return (pieces & Bitboard(Rank::First)).bits() == (pieces & Bitboard(Rank::Eighth)).bits() >> 56;
}

Expected<Bitboard> parse_castling(std::string_view text, const Board& board, Variant declared) {
  Bitboard by_file;
  Bitboard outer;
  Bitboard standard;
  bool all_found = true;
  for (const char symbol : text == "-" ? std::string_view() : text) {
    const Color side = color_of_letter(symbol);
    const Rank home = relative(side, Rank::First);
    const char lower = to_lower(symbol);
    if (const auto file = file_from_letter(lower)) {
      by_file |= Square(*file, home);
    } else if (lower == 'k' || lower == 'q') {
      const auto rook = outer_rook(board, side, lower == 'k');
      if (rook) outer |= *rook;
      all_found = all_found && rook;
      if (board.at(Square(File::E, home)) == Piece{side, Role::King}) {
        standard |= Square(lower == 'k' ? File::H : File::A, home);
      }
    } else {
      return Problem{fmt::format("{} is not a set of castling rights", in_quotes(text))};
    }
  }
  const bool both_shuffled = !(standard & outer) && outer & Bitboard(Rank::First) && outer & Bitboard(Rank::Eighth);
  const bool chess960 =
      declared == Variant::Chess960 || by_file || (all_found && (both_shuffled || sides_mirror(board, outer)));
  return chess960 ? by_file | outer : standard;
}

Expected<Setup> parse_setup(std::string_view text, Variant declared) {
  std::string plain(text);
  for (const char* dash : {"–", "—", "−"}) replace_all(plain, dash, "-");
  const auto fields = words(plain);
  if (fields.empty()) return Problem{"it is empty"};
  const auto board = parse_board(fields[0]);
  if (!board) return board.failure();
  if (fields.size() < 2) return Problem{"it does not say whose move it is"};
  if (fields.size() > 6) return Problem{"it has more than six fields"};
  const auto field = [&](std::size_t at, std::string_view absent) { return at < fields.size() ? fields[at] : absent; };

  Setup setup;
  setup.board = *board;
  const std::string turn = to_lower(fields[1]);
  if (turn != "w" && turn != "b")
    return Problem{fmt::format("the side to move is {}, not w or b", in_quotes(fields[1]))};
  setup.turn = turn == "w" ? Color::White : Color::Black;

  const auto castling = parse_castling(field(2, "-"), *board, declared);
  if (!castling) return castling.failure();
  setup.castling_rooks = *castling;

  setup.en_passant = Square::parse(field(3, "-"));
  if (!setup.en_passant && field(3, "-") != "-") {
    return Problem{fmt::format("{} is not an en passant square", in_quotes(fields[3]))};
  }

  constexpr int kLargestCounter = 100'000;
  const auto clock = parse_number<int>(field(4, "0"));
  const auto number = parse_number<int>(field(5, "1"));
  if (!clock || !number || std::min(*clock, *number) < 0 || std::max(*clock, *number) > kLargestCounter) {
    return Problem{"its move counters are not numbers from 0 to 100000"};
  }
  setup.halfmove_clock = *clock;
  setup.move_number = std::max(*number, 1);
  return setup;
}

std::string board_field(const Board& board) {
  std::string text;
  for (int rank = 7; rank >= 0; --rank) {
    for (const Square square : Bitboard(static_cast<Rank>(rank))) {
      if (const auto piece = board.at(square)) {
        text += piece->color == Color::White ? upper_letter(piece->role) : lower_letter(piece->role);
      } else if (!text.empty() && is_digit(text.back())) {
        ++text.back();
      } else {
        text += '1';
      }
    }
    if (rank > 0) text += '/';
  }
  return text;
}

std::string castling_field(const Position& position, CastlingLetters letters) {
  std::string text;
  for (const Color side : kColors) {
    for (const bool kingside : {true, false}) {
      for (const Square rook : position.castling_rooks() & position.board().pieces(side)) {
        if ((rook > position.board().king(side)) != kingside) continue;
        const bool by_wing = letters == CastlingLetters::XFen && outer_rook(position.board(), side, kingside) == rook;
        const char symbol = by_wing ? (kingside ? 'k' : 'q') : letter(rook.file());
        text += side == Color::White ? static_cast<char>(symbol - 'a' + 'A') : symbol;
      }
    }
  }
  return text.empty() ? "-" : text;
}

}  // namespace

Expected<Position> parse_fen(std::string_view text, Variant declared) {
  const auto setup = parse_setup(text, declared);
  if (!setup) return Problem{"bad FEN: " + setup.cause()};
  auto position = Position::from(*setup);
  if (!position) return Problem{"illegal position: " + position.cause()};
  return position;
}

std::string to_fen(const Position& position, CastlingLetters letters) {
  return fmt::format("{} {} {} {} {} {}", board_field(position.board()), position.turn() == Color::White ? 'w' : 'b',
                     castling_field(position, letters), position.en_passant() ? position.en_passant()->name() : "-",
                     position.halfmove_clock(), position.move_number());
}

}  // namespace blindspot::inline chess
