#include "core/analysis/endings.hpp"

#include <algorithm>

#include "core/analysis/pawn_bitbase.hpp"
#include "core/chess/bitboard.hpp"
#include "core/chess/board.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/square.hpp"

namespace blindspot::analysis {
namespace {

Bitboard army_of(const Board& board, Color side) { return board.pieces(side) - board.king(side); }

bool is_light(Square square) { return (index(square.file()) + index(square.rank())) % 2 == 1; }

bool is_in_bitbase(const Board& board, Color side) {
  const Bitboard pawns = board.pieces(side, Role::Pawn);
  const Bitboard pieces = army_of(board, side) - pawns;
  return !army_of(board, !side) && pawns.count() == 1 && !pieces.several() && pieces == board.pieces(Role::Bishop);
}

/// The corner on which all of the side's pawns would queen, if no piece of its own could drive a king from there.
std::optional<Square> safe_corner(const Board& board, Color side) {
  const Bitboard pawns = board.pieces(side, Role::Pawn);
  if (!pawns) return std::nullopt;
  const File file = pawns.first().file();
  if ((file != File::A && file != File::H) || pawns - Bitboard(file)) return std::nullopt;
  const Square corner(file, relative(side, Rank::Eighth));
  for (const Square piece : army_of(board, side) - pawns) {
    if (board.role_on(piece) != Role::Bishop || is_light(piece) == is_light(corner)) return std::nullopt;
  }
  return corner;
}

bool is_held_in_the_corner(const Board& board, Color side) {
  const auto corner = safe_corner(board, side);
  if (!corner || distance(board.king(!side), *corner) > 1) return false;
  // The defender can be left with no move but one that offers a man on the knight's file, and so frees the pawn.
  const Bitboard pawns = board.pieces(side, Role::Pawn);
  const Square hindmost = (side == Color::White ? pawns.first() : pawns.last()).seen_by(side);
  const Bitboard knight_file = Bitboard(corner->file()).beside();
  for (const Square man : army_of(board, !side)) {
    const bool is_near =
        (knight_file | knight_file.beside()).contains(man) && man.seen_by(side).rank() > hindmost.rank();
    if (board.role_on(man) != Role::Pawn || is_near) return false;
  }
  return true;
}

bool has_two_knights_alone(const Board& board, Color side) {
  return !army_of(board, !side) && army_of(board, side) == board.pieces(Role::Knight) &&
         army_of(board, side).count() == 2;
}

/// `side` is to move.
std::optional<std::vector<Move>> safety_within(const Position& position, int moves);

/// The longest way to safety after any reply; absent if a reply leaves none.
std::optional<std::vector<Move>> safety_after_any_reply(const Position& position, int moves) {
  if (cannot_win(position, position.turn())) return std::vector<Move>();
  if (moves == 0) return std::nullopt;
  std::vector<Move> longest;
  for (const Move reply : legal_moves(position)) {
    auto rest = safety_within(position.after(reply), moves);
    if (!rest) return std::nullopt;
    rest->insert(rest->begin(), reply);
    if (rest->size() > longest.size()) longest = *rest;
  }
  return longest;
}

std::optional<std::vector<Move>> safety_within(const Position& position, int moves) {
  if (!is_checkmate(position) && cannot_win(position, !position.turn())) return std::vector<Move>();
  for (const Move move : legal_moves(position)) {
    auto rest = safety_after_any_reply(position.after(move), moves - 1);
    if (!rest) continue;
    rest->insert(rest->begin(), move);
    return rest;
  }
  return std::nullopt;
}

}  // namespace

bool is_book_win(const Position& position, Color side) {
  const Board& board = position.board();
  if (is_in_bitbase(board, side)) return lone_pawn_wins(position);
  if (army_of(board, !side) || !board.straight_sliders()) return false;
  if (position.turn() == side) return true;
  const auto replies = legal_moves(position);
  return has_legal_move(position) && std::all_of(replies.begin(), replies.end(),
                                                 [&](Move reply) { return is_book_win(position.after(reply), side); });
}

bool can_mate_bare_king(const Position& position, Color side) {
  const Board& board = position.board();
  const Bitboard bishops = board.pieces(Role::Bishop);
  if (army_of(board, !side)) return false;
  return board.straight_sliders() ||
         (bishops && (board.pieces(Role::Knight) || is_light(bishops.first()) != is_light(bishops.last())));
}

bool cannot_win(const Position& position, Color side) {
  const Board& board = position.board();
  if (board.pieces(side) & board.straight_sliders()) return false;
  if (is_in_bitbase(board, side)) return !lone_pawn_wins(position);
  const bool has_one_piece_at_most = !board.pieces(side, Role::Pawn) && !army_of(board, side).several();
  return has_one_piece_at_most || has_two_knights_alone(board, side) || is_held_in_the_corner(board, side);
}

std::optional<BookDraw> book_draw(const Position& position) {
  if (!cannot_win(position, Color::White) || !cannot_win(position, Color::Black)) return std::nullopt;
  const Board& board = position.board();
  for (const Color side : kColors) {
    if (has_two_knights_alone(board, side)) return BookDraw::TwoKnights;
    if (is_held_in_the_corner(board, side))
      return board.pieces(side, Role::Bishop) ? BookDraw::WrongBishop : BookDraw::RookPawn;
  }
  return BookDraw::Plain;
}

std::optional<std::vector<Move>> way_to_safety(const Position& position) {
  // With more on the board the search is dear, and seldom gets to a book ending.
  constexpr int kMostMen = 7;
  constexpr int kMostMoves = 3;
  const Board& board = position.board();
  const bool is_near =
      board.occupied().count() <= kMostMen && !(board.pieces(!position.turn()) & board.straight_sliders());
  for (int moves = 1; moves <= (is_near ? kMostMoves : 1); ++moves) {
    if (auto line = safety_within(position, moves)) return line;
  }
  return std::nullopt;
}

}  // namespace blindspot::analysis
