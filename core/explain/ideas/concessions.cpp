// What a move gives up in pawns, squares and time.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "core/explain/idea_id.hpp"
#include "core/explain/ideas/detectors.hpp"
#include "core/explain/ideas/piece_play.hpp"
#include "core/explain/ideas/structure.hpp"

namespace blindspot::explain::detect {
namespace {

/// Whether the refutation soon puts a piece on the square.
bool is_occupied(const Continuation& reply, Square square) {
  const std::vector<std::size_t> plies = reply.our_plies(7);
  return std::any_of(plies.begin(), plies.end(), [&](std::size_t ply) {
    const PlayedMove& move = reply.moves[ply];
    return move.to() == square && move.role != Role::Pawn && !move.victim && !reply.is_taken_at_once(ply);
  });
}

int pieces_at_home(const Board& board, Color side) {
  const Bitboard minors = board.pieces(side, Role::Knight) | board.pieces(side, Role::Bishop);
  return (minors & Bitboard(relative(side, Rank::First))).count();
}

}  // namespace

Offer self_pin(const Comparison& moves) {
  const PlayedMove& played = moves.played;
  const Board& board = played.after.board();
  for (const Square square : officers(board, moves.mover())) {
    const auto behind = pinned_to(board, square);
    const bool is_new = square == played.to() || (behind && behind->square == played.to());
    const bool is_felt = moves.refutation.first().reach().contains(square) || !moves.refutation.follow(square, 0, 5) ||
                         board.attackers(square, !moves.mover()).several();
    if (!behind || !is_new || !is_felt || behind->role < Role::Queen || played.before.in_check()) continue;
    // To block an attack on the queen is to walk into a pin, where she could have stepped aside.
    const bool could_step_aside = moves.better.first().from() == behind->square;
    return Proposal{{IdeaId::SelfPin, {man_on(board, square), *behind}},
                    could_step_aside ? Trial{.is_decisive = true} : putting_back(moves)};
  }
  return std::nullopt;
}

Offer rushed_pawn(const Comparison& moves) {
  const PlayedMove& played = moves.played;
  if (played.role != Role::Pawn || played.victim || moves.better.first().from() == played.from() ||
      rank_for(moves.mover(), played.to()) < 6)
    return std::nullopt;
  const bool is_passed = passed_pawns(played.before.board(), moves.mover()).contains(played.from());
  const bool is_lost = !moves.refutation.follow(played.to(), 0, 9) && moves.better.follow(played.from(), 0, 6);
  if (!is_passed && !is_lost) return std::nullopt;
  return Proposal{{IdeaId::RushedPawn, {{Role::Pawn, played.to()}}}, putting_back(moves)};
}

Offer lost_blockade(const Comparison& moves) {
  const PlayedMove& played = moves.played;
  const Color them = !moves.mover();
  for (const Square pawn : passed_pawns(played.after.board(), them)) {
    const Square stop = pawn.ahead(them);
    const bool held = played.from() == stop || reach_of(played.before.board(), played.from()).contains(stop);
    const bool holds = played.to() == stop || played.reach().contains(stop);
    const bool runs = moves.refutation.follow(pawn, 0, 3).value_or(pawn) != pawn;
    if (played.role != Role::Pawn && held && !holds && runs && rank_for(them, pawn) >= 4)
      return Proposal{{IdeaId::LostBlockade, {{Role::Pawn, pawn}}}, putting_back(moves)};
  }
  return std::nullopt;
}

Offer lost_file(const Comparison& moves) {
  const PlayedMove& played = moves.played;
  const PlayedMove& reply = moves.refutation.first();
  const File file = played.from().file();
  const Board& board = played.after.board();
  const bool leaves_it =
      played.role == Role::Rook && is_open(board, file) && !(board.pieces(moves.mover(), Role::Rook) & Bitboard(file));
  const bool is_taken_over = reply.role == Role::Rook && reply.to().file() == file && reply.from().file() != file &&
                             !reply.victim && !reply.checks && !moves.refutation.is_taken_at_once(0);
  if (!leaves_it || !is_taken_over) return std::nullopt;
  return Proposal{{.id = IdeaId::LostFile, .squares = {played.from()}}, putting_back(moves)};
}

Offer weak_square(const Comparison& moves) {
  const PlayedMove& played = moves.played;
  const Color side = moves.mover();
  if (played.role != Role::Pawn || played.victim || is_ending(played.after.board()) ||
      moves.refutation.first().to() == played.to())
    return std::nullopt;
  for (const Square square : front_span(played.from(), side).beside()) {
    const int rank = rank_for(side, square);
    const bool is_new = is_hole(played.after.board(), square, side) && !is_hole(played.before.board(), square, side);
    const bool is_inland = square.file() >= File::C && square.file() <= File::F;
    const bool matters = is_occupied(moves.refutation, square) || distance_to_centre(square) == 0;
    if (is_new && is_inland && rank <= 4 && matters && !played.after.board().pieces(Role::Pawn).contains(square))
      return Proposal{{.id = IdeaId::WeakSquare, .squares = {square}}, putting_back(moves)};
  }
  return std::nullopt;
}

Offer buried_bishop(const Comparison& moves) {
  const PlayedMove& played = moves.played;
  if (played.victim || played.move.is_castling()) return std::nullopt;
  for (const Square bishop : played.before.board().pieces(moves.mover(), Role::Bishop) - played.from()) {
    const int was = mobility(played.before.board(), bishop);
    const int is = mobility(played.after.board(), bishop);
    const Board& later = moves.refutation.after(4).board();
    const bool stays = moves.refutation.follow(bishop, 0, 4) == bishop && mobility(later, bishop) <= 1;
    if (is <= 1 && was > is && stays)
      return Proposal{{IdeaId::BuriedBishop, {{Role::Bishop, bishop}}}, putting_back(moves)};
  }
  return std::nullopt;
}

Offer misplaced_piece(const Comparison& moves) {
  const PlayedMove& played = moves.played;
  if (played.role == Role::Pawn || played.role == Role::King || played.victim || played.checks) return std::nullopt;
  const PlayedMove& better = moves.better.first();
  const Man man{played.role, played.to()};
  const bool is_on_rim = played.to().file() == File::A || played.to().file() == File::H;
  if (played.role == Role::Knight && is_on_rim) return Proposal{{IdeaId::KnightOnRim, {man}}, putting_back(moves)};
  const int could_have = better.from() == played.from() ? mobility(better.after.board(), better.to())
                                                        : mobility(played.before.board(), played.from());
  const bool steps_back = rank_for(moves.mover(), played.to()) <= rank_for(moves.mover(), played.from()) &&
                          distance_to_centre(played.to()) > distance_to_centre(played.from());
  const bool is_cramped = 3 * mobility(played.after.board(), played.to()) <= 2 * could_have;
  if (!steps_back || !is_cramped) return std::nullopt;
  return Proposal{{IdeaId::PassivePiece, {man}}, putting_back(moves)};
}

Offer spoilt_pawns(const Comparison& moves) {
  const PlayedMove& played = moves.played;
  const Color side = moves.mover();
  if (played.role != Role::Pawn || !played.victim || moves.refutation.follow(played.to(), 0, 4) != played.to())
    return std::nullopt;
  const auto weak_in = [&](const Position& position) {
    const Board& board = position.board();
    return (doubled_pawns(board, side) | isolated_pawns(board, side)) - passed_pawns(board, side);
  };
  const Bitboard weak = weak_in(moves.refutation.after(4));
  if (!weak.contains(played.to()) ||
      weak.count() <= std::max(weak_in(played.before).count(), weak_in(moves.better.after(5)).count()))
    return std::nullopt;
  return Proposal{{IdeaId::SpoiltPawns, {{Role::Pawn, played.to()}}}, putting_back(moves)};
}

Offer released_tension(const Comparison& moves) {
  const PlayedMove& played = moves.played;
  const PlayedMove& reply = moves.refutation.first();
  const bool trades_pawns = played.role == Role::Pawn && played.victim == Role::Pawn && reply.victim == Role::Pawn &&
                            reply.to() == played.to();
  const auto last = last_move_of(moves.history());
  if (!trades_pawns || moves.better.first().to() == played.to() || (last && last->victim) || played.before.in_check())
    return std::nullopt;
  Idea idea{.id = IdeaId::ReleasedTension, .squares = {played.to()}};
  if (reply.role != Role::Pawn && reply.role != Role::King) idea.men = {{reply.role, reply.to()}};
  return Proposal{std::move(idea), instead_of_the_move(moves)};
}

Offer slow_development(const Comparison& moves) {
  constexpr int kOpeningMoves = 14;
  const PlayedMove& played = moves.played;
  const Color side = moves.mover();
  const int at_home = pieces_at_home(played.after.board(), side);
  const bool is_central_pawn =
      played.role == Role::Pawn && (played.from().file() == File::D || played.from().file() == File::E);
  const bool better_develops = pieces_at_home(moves.better.first().after.board(), side) < at_home;
  if (played.before.move_number() > kOpeningMoves || at_home < 2 || !better_develops || played.victim ||
      is_central_pawn || played.move.is_castling() || played.before.in_check())
    return std::nullopt;
  // The piece comes out without the loss of a move.
  const Move developing = moves.better.first().move;
  const bool is_early_queen = played.role == Role::Queen && rank_for(side, played.to()) > 2;
  return Proposal{{is_early_queen ? IdeaId::EarlyQueen : IdeaId::SlowDevelopment},
                  shifting(moves.refutation.history, developing.from(), developing.to())};
}

Offer wrong_piece(const Comparison& moves) {
  if (!moves.takes_with_another()) return std::nullopt;
  return Proposal{moves.wrong_piece(), {.is_decisive = true}};
}

}  // namespace blindspot::explain::detect
