// What a move does to the mover's own king.

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <optional>
#include <vector>

#include "core/explain/idea_id.hpp"
#include "core/explain/ideas/detectors.hpp"
#include "core/explain/ideas/piece_play.hpp"
#include "core/explain/ideas/structure.hpp"

namespace blindspot::explain::detect {
namespace {

/// Whether the refutation goes for the king.
bool is_attacked(const Continuation& reply) {
  if (!can_attack(reply.after(4).board(), reply.us())) return false;
  if (reply.outcome.kind == Outcome::Kind::Mate || (reply.threat && reply.threat->kind == Outcome::Kind::Mate))
    return true;
  const int at_first = king_attackers(reply.start().board(), reply.us()).count();
  const std::vector<std::size_t> plies = reply.our_plies(7);
  return std::any_of(plies.begin(), plies.end(), [&](std::size_t ply) {
    const PlayedMove& move = reply.moves[ply];
    const int attackers = king_attackers(move.after.board(), reply.us()).count();
    return move.checks || (attackers > 1 && attackers >= at_first);
  });
}

bool castles_in(const Continuation& line, Color side, std::size_t plies) {
  const Board& later = line.after(plies).board();
  return is_castled(later, side) && distance(later.king(side), line.start().board().king(side)) > 1;
}

}  // namespace

Offer weakened_king(const Comparison& moves) {
  const PlayedMove& played = moves.played;
  const Board& board = played.before.board();
  const Color side = moves.mover();
  const PlayedMove& reply = moves.refutation.first();
  if (played.role != Role::Pawn || !pawn_cover(board, side).contains(played.from()) ||
      moves.better.first().from() == played.from() || !can_attack(moves.refutation.after(2).board(), !side))
    return std::nullopt;
  if (!is_castled(board, side)) {
    const bool opens_diagonal = played.from().file() == File::F && is_uncastled(board, side) &&
                                played.before.move_number() <= 20 &&
                                (is_attacked(moves.refutation) || rank_for(side, played.to()) == 3);
    return opens_diagonal ? Offer({{IdeaId::WeakenedKing}, putting_back(moves)}) : std::nullopt;
  }
  const bool is_lunge =
      rank_for(side, played.to()) >= 4 && (played.from().file() == File::G || played.from().file() == File::B);
  if (!is_attacked(moves.refutation) && !is_lunge) return std::nullopt;
  if (!played.victim) return Proposal{{IdeaId::WeakenedKing}, putting_back(moves)};
  if (reply.after.board().pieces(side, Role::Pawn) & Bitboard(played.from().file())) return std::nullopt;
  return Proposal{{.id = IdeaId::OpenedKingFile, .squares = {played.from()}}, putting_back(moves)};
}

Offer opened_king_file(const Comparison& moves) {
  const PlayedMove& played = moves.played;
  const Continuation& reply = moves.refutation;
  const File file = played.from().file();
  const Square king = played.after.board().king(moves.mover());
  if (played.role != Role::Pawn || !played.victim || king.file() != file ||
      !can_attack(played.after.board(), reply.us()) || !is_open(reply.after(1).board(), file))
    return std::nullopt;
  const std::vector<std::size_t> plies = reply.our_plies(5);
  const auto uses_it = [&](std::size_t ply) {
    const PlayedMove& move = reply.moves[ply];
    return move.to().file() == file && move.role >= Role::Rook && move.role != Role::King;
  };
  if (std::none_of(plies.begin(), plies.end(), uses_it)) return std::nullopt;
  return Proposal{{.id = IdeaId::OpenedKingFile, .squares = {played.from()}}, putting_back(moves)};
}

Offer lost_castling(const Comparison& moves) {
  const PlayedMove& played = moves.played;
  const Bitboard rooks = played.before.board().pieces(moves.mover());
  const bool is_kept = (moves.better.first().after.castling_rooks() & rooks) || moves.better.first().move.is_castling();
  if (played.role != Role::King || played.move.is_castling() || !is_kept ||
      !can_attack(played.after.board(), !moves.mover()))
    return std::nullopt;
  Trial trial = played.before.in_check() || played.victim ? Trial() : putting_back(moves);
  trial.pawns = 1;  // what the right is worth, with the pieces on the board
  return Proposal{{IdeaId::LostCastling}, trial};
}

Offer king_in_centre(const Comparison& moves) {
  const Color side = moves.mover();
  const Position& after = moves.played.after;
  if (!is_uncastled(after.board(), side) || !can_attack(after.board(), !side) || !castles_in(moves.better, side, 1) ||
      castles_in(moves.refutation, side, 2))
    return std::nullopt;
  // The king castles without the loss of a move.
  const Move castling = moves.better.first().move;
  Board board = after.board();
  if (board.at(castling.from()) != Piece{side, Role::King} || board.at(castling.to()) != Piece{side, Role::Rook})
    return std::nullopt;
  board.clear(castling.from());
  board.clear(castling.to());
  if (board.at(castling.destination()) || board.at(castling.rook_destination())) return std::nullopt;
  board.put(castling.destination(), {side, Role::King});
  board.put(castling.rook_destination(), {side, Role::Rook});
  return Proposal{{IdeaId::KingInCentre}, rearranging(moves.refutation.history, board)};
}

Offer castled_into_attack(const Comparison& moves) {
  if (!moves.played.move.is_castling()) return std::nullopt;
  const Continuation& reply = moves.refutation;
  const Square king = moves.played.to();
  const std::vector<std::size_t> plies = reply.our_plies(5);
  const bool is_stormed = std::any_of(plies.begin(), plies.end(), [&](std::size_t ply) {
    const PlayedMove& move = reply.moves[ply];
    return move.role == Role::Pawn && rank_for(reply.us(), move.to()) >= 4 &&
           std::abs(index(move.to().file()) - index(king.file())) <= 2 && distance_to_centre(move.to()) >= 2;
  });
  if (!is_attacked(reply) && !is_stormed) return std::nullopt;
  return Proposal{{IdeaId::CastledIntoAttack}, putting_back(moves)};
}

}  // namespace blindspot::explain::detect
