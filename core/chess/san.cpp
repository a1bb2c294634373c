#include "core/chess/san.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "core/base/text.hpp"
#include "core/chess/attacks.hpp"
#include "core/chess/bitboard.hpp"
#include "core/chess/board.hpp"
#include "core/chess/legal_moves.hpp"

namespace blindspot::inline chess {
namespace {

constexpr std::string_view kPieceLetters = "NBRQK";

bool drop_suffix(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text.remove_suffix(suffix.size());
  return true;
}

std::string_view without_marks(std::string_view text) {
  while (drop_suffix(text, "+") || drop_suffix(text, "#") || drop_suffix(text, ":") || drop_suffix(text, "e.p.") ||
         drop_suffix(text, "ep")) {
  }
  return text;
}

std::string spell_figurines(std::string_view text) {
  constexpr std::array<std::string_view, 12> kFigurines{"♘", "♗", "♖", "♕", "♔", "♙", "♞", "♝", "♜", "♛", "♚", "♟"};
  std::string spelt(text);
  for (std::size_t i = 0; i < kFigurines.size(); ++i) replace_all(spelt, kFigurines[i], kPieceLetters.substr(i % 6, 1));
  return spelt;
}

std::optional<Role> role_of_capital(char letter) {
  const auto at = kPieceLetters.find(letter);
  return at == std::string_view::npos ? std::nullopt : std::optional(kRoles[at + 1]);
}

std::optional<San::Kind> special_kind(std::string_view text) {
  if (text == "--" || text == "Z0" || text == "0000" || text == "@@@@") return San::Kind::Null;
  if (text.empty() || (to_lower(text[0]) != 'o' && text[0] != '0')) return std::nullopt;
  std::string plain = to_lower(text);
  std::replace(plain.begin(), plain.end(), '0', 'o');
  if (plain == "o-o" || plain == "oo") return San::Kind::ShortCastling;
  if (plain == "o-o-o" || plain == "ooo") return San::Kind::LongCastling;
  return std::nullopt;
}

/// Takes "=Q", "Q", "(Q)", "/Q" or "q" off the end.
std::optional<Role> take_promotion(std::string_view& text) {
  std::string_view rest = text;
  const bool bracketed = drop_suffix(rest, ")");
  if (rest.empty() || !is_letter(rest.back())) return std::nullopt;
  const auto role = rest.back() >= 'a' ? role_from_letter(rest.back()) : role_of_capital(rest.back());
  rest.remove_suffix(1);
  if (!role || (bracketed && !drop_suffix(rest, "("))) return std::nullopt;
  if (!drop_suffix(rest, "=")) drop_suffix(rest, "/");
  text = rest;
  return role;
}

std::vector<Move> matching_moves(const Position& position, const San& san) {
  const Board& board = position.board();
  const Square king = board.king(position.turn());
  if (san.kind != San::Kind::Normal) {
    auto moves = legal_moves(position, king, position.castling_rooks());
    const bool kingside = san.kind == San::Kind::ShortCastling;
    std::erase_if(moves, [&](Move move) { return !move.is_castling() || (move.to() > king) != kingside; });
    return moves;
  }
  const bool coordinates = san.from_file && san.from_rank;
  Bitboard origins = coordinates && !san.role ? board.occupied() : board.pieces(san.role.value_or(Role::Pawn));
  if (san.from_file) origins &= Bitboard(*san.from_file);
  if (san.from_rank) origins &= Bitboard(*san.from_rank);
  if (!san.from_file && san.role.value_or(Role::Pawn) == Role::Pawn) origins &= Bitboard(san.to.file());

  auto moves = legal_moves(position, origins, san.to);
  if (moves.empty() && coordinates && origins.contains(king) && distance(king, san.to) > 1) {  // e1g1
    moves = legal_moves(position, king, position.castling_rooks());
    std::erase_if(moves, [&](Move move) { return move.destination() != san.to; });
  }
  std::erase_if(moves,
                [&](Move move) { return move.promotion() != san.promotion || (move.is_castling() && !coordinates); });
  return moves;
}

std::string disambiguation(const Position& position, Move move) {
  const Board& board = position.board();
  const Piece piece{position.turn(), board.role_on(move.from())};
  Bitboard rivals;
  for (const Square from : attacks(piece, move.to(), board.occupied()) & board.pieces(piece.color, piece.role)) {
    if (from != move.from() && position.keeps_king_safe(Move(from, move.to()))) rivals |= from;
  }
  if (!rivals) return {};
  if (!(rivals & Bitboard(move.from().file()))) return {letter(move.from().file())};
  if (!(rivals & Bitboard(move.from().rank()))) return {digit(move.from().rank())};
  return move.from().name();
}

}  // namespace

std::optional<San> San::parse(std::string_view text) {
  std::string spelt;
  if (text.find('\xE2') != std::string_view::npos) text = spelt = spell_figurines(text);
  text = without_marks(text);
  San san;
  if (const auto kind = special_kind(text)) {
    san.kind = *kind;
    return san;
  }
  san.promotion = take_promotion(text);
  const auto to = text.size() < 2 ? std::nullopt : Square::parse(text.substr(text.size() - 2));
  if (!to) return std::nullopt;
  san.to = *to;
  text.remove_suffix(2);
  if (!text.empty() && std::string_view("x-:").find(text.back()) != std::string_view::npos) text.remove_suffix(1);

  if (!text.empty()) {
    san.role = text[0] == 'P' ? Role::Pawn : role_of_capital(text[0]);
    if (san.role) text.remove_prefix(1);
  }
  if (!text.empty()) {
    san.from_file = file_from_letter(text[0]);
    if (san.from_file) text.remove_prefix(1);
  }
  if (!text.empty()) {
    san.from_rank = rank_from_digit(text[0]);
    if (san.from_rank) text.remove_prefix(1);
  }
  // "2e4" is a move number that lost its dot, not a pawn on the second rank.
  if (!text.empty() || (san.from_rank && !san.from_file && !san.role)) return std::nullopt;
  return san;
}

Expected<Move> parse_san(const Position& position, std::string_view text) {
  Expected<Move> exact = parse_exact_san(position, text, text);
  if (exact || text.find_first_of("nbrqk") != 0) return exact;
  std::string with_capital(text);
  with_capital[0] = upper_letter(*role_from_letter(text[0]));
  const Expected<Move> by_piece = parse_exact_san(position, with_capital, text);
  return by_piece || !San::parse(text) ? by_piece : exact;
}

Expected<Move> parse_exact_san(const Position& position, std::string_view text, std::string_view as_written) {
  const auto san = San::parse(text);
  if (!san) return Problem{fmt::format("{} is not a move", in_quotes(as_written))};
  const bool passes = san->kind == San::Kind::Null;
  if (passes && !position.in_check()) return Move();
  const auto moves = passes ? std::vector<Move>() : matching_moves(position, *san);
  if (moves.size() == 1) return moves.front();
  return Problem{fmt::format("{} move {} {}", moves.empty() ? "illegal" : "ambiguous", move_number_text(position),
                             printable(as_written))};
}

std::string to_san(const Position& position, Move move) {
  if (move.is_null()) return "--";
  std::string text;
  const Role role = position.board().role_on(move.from());
  if (move.is_castling()) {
    text = move.to() > move.from() ? "O-O" : "O-O-O";
  } else {
    const bool captures = position.victim(move).has_value();
    if (role != Role::Pawn) (text += upper_letter(role)) += disambiguation(position, move);
    if (role == Role::Pawn && captures) text += letter(move.from().file());
    if (captures) text += 'x';
    text += move.to().name();
    if (move.promotion()) (text += '=') += upper_letter(*move.promotion());
  }
  const Position next = position.after(move);
  if (next.in_check()) text += has_legal_move(next) ? '+' : '#';
  return text;
}

std::string move_number_text(const Position& position) {
  return std::to_string(position.move_number()) + (position.turn() == Color::White ? "." : "...");
}

std::string to_numbered_san(Position position, std::span<const Move> moves) {
  std::vector<std::string> parts;
  for (const Move move : moves) {
    if (parts.empty() || position.turn() == Color::White) parts.push_back(move_number_text(position));
    parts.push_back(to_san(position, move));
    position.play(move);
  }
  return join(parts, " ");
}

}  // namespace blindspot::inline chess
