// The technique of endings.

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <optional>
#include <utility>

#include "core/chess/attacks.hpp"
#include "core/explain/idea_id.hpp"
#include "core/explain/ideas/detectors.hpp"
#include "core/explain/ideas/piece_play.hpp"
#include "core/explain/ideas/structure.hpp"
#include "core/explain/played_line.hpp"

namespace blindspot::explain::detect {
namespace {

bool are_opposed(Square a, Square b) { return distance(a, b) == 2 && (a.file() == b.file() || a.rank() == b.rank()); }

bool nears_centre(Square from, Square to) { return distance_to_centre(to) < distance_to_centre(from); }

/// The pawn that a king's step heads for: the other side's furthest passed pawn, or else the nearest that no pawn
/// guards.
std::optional<Square> goal_of(const Board& board, Color side, Square from, Square to) {
  std::optional<Square> goal;
  const Bitboard theirs = board.pieces(!side, Role::Pawn);
  for (const Square pawn : passed_pawns(board, !side)) {
    const Square ahead = pawn.ahead(!side);
    if (distance(to, ahead) < distance(from, ahead) && (!goal || rank_for(!side, pawn) > rank_for(!side, *goal)))
      goal = pawn;
  }
  if (goal) return goal;
  for (const Square pawn : (theirs - pawn_attacks(!side, theirs)) | passed_pawns(board, side)) {
    const bool is_nearer = distance(to, pawn) < distance(from, pawn) && distance(to, pawn) <= 3;
    if (is_nearer && (!goal || distance(to, pawn) < distance(to, *goal))) goal = pawn;
  }
  return goal;
}

bool is_kings_step(const PlayedMove& move) {
  return move.role == Role::King && !move.victim && !move.move.is_castling() && is_ending(move.before.board());
}

bool lies_between(int line, int a, int b) { return std::min(a, b) < line && line < std::max(a, b); }

}  // namespace

Offer zugzwang(const Continuation& line) {
  const PlayedMove& first = line.first();
  const Board& board = first.after.board();
  const Bitboard pieces = officers(board, !line.us());
  if (first.victim || first.checks || !is_ending(board) || pieces.several() || (pieces & board.pieces(Role::Rook)))
    return std::nullopt;
  const bool opposes = is_pawn_ending(board) && first.role == Role::King &&
                       are_opposed(board.king(Color::White), board.king(Color::Black));
  return Proposal{{opposes ? IdeaId::Opposition : IdeaId::Zugzwang}, passing(line.history.after(first.move))};
}

Offer active_king(const Continuation& line) {
  const PlayedMove& first = line.first();
  if (!is_kings_step(first)) return std::nullopt;
  const auto goal = goal_of(first.before.board(), line.us(), first.from(), first.to());
  if (!goal && !nears_centre(first.from(), first.to())) return std::nullopt;
  const auto does_the_same = [&](Move move) {
    return move.from() == first.from() &&
           (goal ? distance(move.to(), *goal) < distance(move.from(), *goal) : nears_centre(move.from(), move.to()));
  };
  Idea idea{IdeaId::ActiveKing};
  if (goal) idea.men = {{Role::Pawn, *goal}};
  return Proposal{std::move(idea), forbidding(line.history, does_the_same)};
}

Offer king_cut_off(const Continuation& line) {
  const PlayedMove& first = line.first();
  const Board& board = first.after.board();
  const Square king = board.king(!line.us());
  if (first.role != Role::Rook || first.victim || first.checks || !is_ending(board) || line.is_taken_at_once(0) ||
      officers(board, !line.us()).several())
    return std::nullopt;
  const Square rook = first.to();
  for (const Square pawn : passed_pawns(board, line.us()) | passed_pawns(board, !line.us())) {
    const Square by_file(rook.file(), king.rank());
    const Square by_rank(king.file(), rook.rank());
    const Square goal = pawn.ahead(board.at(pawn)->color);
    const bool cuts_file = first.from().file() != rook.file() && first.reach().contains(by_file) &&
                           lies_between(index(rook.file()), index(king.file()), index(pawn.file()));
    const bool cuts_rank = first.from().rank() != rook.rank() && first.reach().contains(by_rank) &&
                           lies_between(index(rook.rank()), index(king.rank()), index(goal.rank()));
    const Square wall = cuts_file ? by_file : by_rank;
    if ((cuts_file || cuts_rank) && distance(wall, king) == 1)
      return by_first_move({.id = IdeaId::KingCutOff, .squares = {rook, wall}}, line);
  }
  return std::nullopt;
}

Offer rook_behind_pawn(const Continuation& line) {
  const PlayedMove& first = line.first();
  const Board& board = first.after.board();
  if (first.role != Role::Rook || first.victim || line.is_taken_at_once(0) || first.from().file() == first.to().file())
    return std::nullopt;
  for (const Color owner : kColors) {
    const Bitboard pawns = passed_pawns(board, owner) & front_span(first.to(), owner) & first.reach();
    if (pawns && rank_for(owner, pawns.first()) >= 4 && (owner == line.us() || is_ending(board)))
      return by_first_move({IdeaId::RookBehindPawn, {{Role::Pawn, pawns.first()}}}, line);
  }
  return std::nullopt;
}

Offer fortress(const Continuation& line) {
  constexpr int kHeld = 50;         // centipawns
  constexpr std::size_t kLong = 8;  // plies
  const Board& board = line.start().board();
  if (std::abs(line.score.clamped()) > kHeld || material_lead(line.start(), line.us()) > -2 ||
      line.moves.size() < kLong || officers(board, line.us()).several() || board.pieces(line.us(), Role::Queen) ||
      officers(board, !line.us()).count() != 1)
    return std::nullopt;
  // Nothing is taken, and no pawn runs: the other side can only shuffle.
  const auto makes_progress = [](const PlayedMove& move) { return move.victim || move.role == Role::Pawn; };
  if (std::any_of(line.moves.begin() + 1, line.moves.begin() + kLong, makes_progress)) return std::nullopt;
  return by_first_move({IdeaId::Fortress}, line);
}

Offer stray_king(const Comparison& moves) {
  const PlayedMove& played = moves.played;
  const PlayedMove& better = moves.better.first();
  if (!is_kings_step(played)) return std::nullopt;
  const Board& board = played.before.board();

  if (!is_kings_step(better)) return std::nullopt;
  const auto goal = goal_of(board, moves.mover(), played.from(), better.to());
  const bool leaves_pawn = goal && distance(played.to(), *goal) > distance(played.from(), *goal);
  if (!leaves_pawn && (!nears_centre(played.to(), played.from()) || !nears_centre(played.to(), better.to())))
    return std::nullopt;
  Idea idea{IdeaId::StrayKing};
  const bool is_near =
      goal && (distance(played.from(), *goal) <= 2 || passed_pawns(board, !moves.mover()).contains(*goal));
  if (!(leaves_pawn && is_near) && !nears_centre(played.to(), played.from())) return std::nullopt;
  if (leaves_pawn && is_near) idea.men = {{Role::Pawn, *goal}};
  return Proposal{std::move(idea), putting_back(moves)};
}

}  // namespace blindspot::explain::detect
