// Play against the enemy king.

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <optional>
#include <vector>

#include "core/chess/attacks.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/explain/idea_id.hpp"
#include "core/explain/ideas/detectors.hpp"
#include "core/explain/ideas/piece_play.hpp"
#include "core/explain/ideas/structure.hpp"
#include "core/tactics/exchange.hpp"

namespace blindspot::explain::detect {
namespace {

bool may_castle(const Position& position, Color side) {
  return static_cast<bool>(position.castling_rooks() & position.board().pieces(side));
}

/// Whether our play goes on against the king: with a check, or with more pieces upon it.
bool presses_on(const Continuation& line) {
  const std::vector<std::size_t> plies = line.our_plies(7);
  return std::any_of(plies.begin(), plies.end(), [&](std::size_t ply) {
    return line.moves[ply].checks || king_attackers(line.moves[ply].after.board(), line.us()).several();
  });
}

}  // namespace

Offer king_hunt(const Continuation& line) {
  const std::vector<std::size_t> plies = line.our_plies(7);
  const auto checks =
      std::count_if(plies.begin(), plies.end(), [&](std::size_t ply) { return line.moves[ply].checks; });
  const Board& board = line.start().board();
  const Square king = board.king(!line.us());
  const Square driven = line.after(8).board().king(!line.us());
  const bool goes_on = line.at(2) && line.at(2)->checks;
  if (!line.first().checks || !goes_on || line.outcome.kind == Outcome::Kind::Draw) return std::nullopt;
  const bool is_hunt = can_attack(board, line.us()) && (checks > 2 || distance(king, driven) > 1) &&
                       rank_for(!line.us(), line.after(4).board().king(!line.us())) > 1;
  Proposal proposal = by_first_move({is_hunt ? IdeaId::KingHunt : IdeaId::Checks}, line);
  if (!is_hunt && !proposal.idea.gain && !line.after(4).board().pieces(line.us(), Role::Queen)) return std::nullopt;
  // Any of several checks may begin it.
  const int pawns = proposal.trial.pawns;
  proposal.trial = forbidding(line.history, [&](Move move) { return line.start().after(move).in_check(); });
  proposal.trial.pawns = pawns;
  return proposal;
}

Offer opened_king(const Continuation& line) {
  const Color them = !line.us();
  const Board& board = line.start().board();
  const PlayedMove& first = line.first();
  if (!can_attack(line.after(4).board(), line.us())) return std::nullopt;
  const Bitboard cover = pawn_cover(board, them);
  const bool takes_cover = first.victim && cover.contains(first.to());
  if (takes_cover && tactics::exchange_value(first.before, first.move) <= -2)
    return by_first_move({IdeaId::KingSacrifice, {{first.role, first.from()}}}, line);
  if (!is_castled(board, them) || !presses_on(line)) return std::nullopt;
  // A pawn that is taken or has to capture leaves its file.
  const bool is_torn = line.is_taken_at_once(0) && cover.contains(line.at(1)->from()) &&
                       !(line.after(4).board().pieces(them, Role::Pawn) & Bitboard(line.at(1)->from().file()));
  const bool is_levered = first.role == Role::Pawn && (first.reach() & cover) && line.at(2) && line.at(2)->victim &&
                          line.at(2)->from() == first.to();
  const bool is_removed = takes_cover && pawn_cover(line.after(2).board(), them).count() < cover.count() &&
                          !last_move_of(line.history).value_or(first).victim;
  return is_torn || is_levered || is_removed ? Offer(by_first_move({IdeaId::OpenedKing}, line)) : std::nullopt;
}

Offer pawn_storm(const Continuation& line) {
  const Board& board = line.start().board();
  const PlayedMove& first = line.first();
  const auto files_from = [&](Color side) {
    return std::abs(index(first.to().file()) - index(board.king(side).file()));
  };
  if (first.role != Role::Pawn || first.victim || !is_castled(board, !line.us()) ||
      !board.pieces(line.us(), Role::Queen) || files_from(!line.us()) > 2 || rank_for(line.us(), first.to()) < 4)
    return std::nullopt;
  const bool is_close = rank_for(line.us(), first.to()) >= 5 && files_from(!line.us()) <= 1;
  const bool is_on_wing = first.to().file() <= File::B || first.to().file() >= File::G;
  if (!is_close && (files_from(line.us()) < 3 || !is_on_wing)) return std::nullopt;
  return by_first_move({IdeaId::PawnStorm}, line);
}

Offer king_attack(const Continuation& line) {
  const PlayedMove& first = line.first();
  const Board& board = line.start().board();
  if (first.role == Role::Pawn || first.role == Role::King || first.victim || !can_attack(board, line.us()))
    return std::nullopt;
  const Bitboard at_first = king_attackers(board, line.us());
  for (const std::size_t ply : line.our_plies(3)) {
    const Board& later = line.moves[ply].after.board();
    const Bitboard attackers = king_attackers(later, line.us());
    const auto square = line.follow(first.to(), 1, ply + 1);
    const bool is_enough = attackers.count() >= (attackers & later.pieces(Role::Queen) ? 2 : 3);
    if (square && attackers.contains(*square) && !at_first.contains(first.from()) && is_enough &&
        attackers.count() > at_first.count() && !line.is_taken_at_once(ply) && line.score.clamped() > 0 &&
        (is_castled(board, !line.us()) || line.start().move_number() > 10))
      return by_first_move({IdeaId::KingAttack, {{first.role, first.to()}}}, line);
  }
  return std::nullopt;
}

Offer strong_check(const Continuation& line) {
  const bool fits = line.first().checks && line.stands(0) && can_attack(line.start().board(), line.us());
  return fits ? Offer(by_first_move({IdeaId::StrongCheck}, line)) : std::nullopt;
}

Offer castling_prevented(const Continuation& line) {
  const Color them = !line.us();
  const Board& board = line.start().board();
  if (!may_castle(line.start(), them) || !can_attack(line.after(2).board(), line.us())) return std::nullopt;
  const PlayedMove* reply = line.at(1);
  const bool must_move = reply != nullptr && reply->role == Role::King && !reply->move.is_castling() &&
                         (line.first().checks || reply->victim);
  const auto can_castle_in = [&](const Position& position) {
    const auto moves = legal_moves(position, board.king(them), ~Bitboard());
    return std::any_of(moves.begin(), moves.end(), [](Move move) { return move.is_castling(); });
  };
  const bool is_barred = !line.start().in_check() && !line.first().checks && !line.first().victim && line.stands(0) &&
                         can_castle_in(line.start().after(Move())) && !can_castle_in(line.first().after);
  return must_move || is_barred ? Offer(by_first_move({IdeaId::CastlingPrevented}, line)) : std::nullopt;
}

Offer opened_centre(const Continuation& line) {
  const Board& board = line.start().board();
  const PlayedMove& first = line.first();
  const Square king = board.king(!line.us());
  constexpr int kLastMoveToCastle = 20;
  if (!is_uncastled(board, !line.us()) || !is_castled(board, line.us()) || !can_attack(board, line.us()) ||
      line.start().move_number() > kLastMoveToCastle)
    return std::nullopt;
  const bool is_central = first.to().file() == File::D || first.to().file() == File::E;
  const bool breaks =
      first.role == Role::Pawn && is_central && !first.victim && (first.reach() & board.pieces(!line.us(), Role::Pawn));
  if (breaks) return by_first_move({IdeaId::OpenedCentre}, line);
  const bool takes_file = first.role == Role::Rook && first.to().file() == king.file() && !first.victim &&
                          first.from().file() != king.file() &&
                          !(between(first.to(), king) & board.pieces(line.us(), Role::Pawn));
  if (!takes_file) return std::nullopt;
  return by_first_move({.id = IdeaId::OpenedCentre, .squares = {king}}, line);
}

}  // namespace blindspot::explain::detect
