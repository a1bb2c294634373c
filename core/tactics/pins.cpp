#include "core/tactics/pins.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>

#include "core/chess/attacks.hpp"
#include "core/chess/bitboard.hpp"
#include "core/chess/board.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/square.hpp"

namespace blindspot::tactics {
namespace {

/// The slider of `by` that would attack `behind` if `shield` were gone.
std::optional<Square> pinner_of(const Board& board, Square shield, Square behind, Color by) {
  for (const Square slider : board.attackers(behind, board.occupied() - shield) & board.pieces(by)) {
    if (between(slider, behind).contains(shield)) return slider;
  }
  return std::nullopt;
}

Bitboard free_moves(const Board& board, Square from) {
  const Piece piece = *board.at(from);
  const Bitboard reach = attacks(piece, from, board.occupied());
  if (piece.role != Role::Pawn) return reach - board.pieces(piece.color);
  return (reach & board.pieces(!piece.color)) | (Bitboard(from).ahead(piece.color) - board.occupied());
}

bool piles_up_on_pin(const Playout& play, std::size_t step) {
  if (play.is_last(step)) return false;
  const PlayedMove& ply = play.ours[step];
  const PlayedMove& next = play.ours[step + 1];
  const Board& board = ply.after.board();
  const Square prey = next.to();
  if (ply.checks || !next.victim || next.from() != ply.to() || play.theirs[step].to() == prey ||
      value(*next.victim) <= value(ply.role))
    return false;
  for (const Square behind : board.pieces(!play.us)) {
    const auto pinner =
        board.shields(behind, play.us).contains(prey) ? pinner_of(board, prey, behind, play.us) : std::nullopt;
    if (pinner && *pinner != ply.to() &&
        value(board.role_on(behind)) > std::max(value(*next.victim), value(board.role_on(*pinner))))
      return true;
  }
  return false;
}

}  // namespace

PinEffects::PinEffects(const Playout& play, std::size_t step) : piles_up(piles_up_on_pin(play, step)) {
  const PlayedMove& ply = play.ours[step];
  const Board& board = ply.after.board();
  const Square king = board.king(!play.us);
  for (const Square pinned : board.shields(king, play.us) & board.pieces(!play.us)) {
    any_pinned = true;
    const Square pinner = *pinner_of(board, pinned, king, play.us);
    const Bitboard denied = free_moves(board, pinned) - between(king, pinner) - pinner;
    const int worth = value(board.role_on(pinned));
    for (const Square target : denied& board.pieces(play.us)) {
      if (value(board.role_on(target)) <= worth && !is_loose(board, target)) continue;
      stops_capture = true;
      stops_recapture = stops_recapture || target == ply.to();
    }
    const bool can_take_pinner = free_moves(board, pinned).contains(pinner);
    stops_escape =
        stops_escape || worth > value(board.role_on(pinner)) || (denied && !can_take_pinner && is_loose(board, pinned));
    for (const Square checker : ply.after.checkers())
      stops_defence = stops_defence || (denied & (between(king, checker) | checker));
  }
}

}  // namespace blindspot::tactics
