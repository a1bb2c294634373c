// Pawns that run, break or stand weak.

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

/// The ply at which the pawn, which stands on `square` at the start, reaches the last rank.
std::optional<std::size_t> promotion_ply(const Continuation& line, Square square) {
  for (std::size_t ply = 0; ply < line.moves.size(); ++ply) {
    if (line.moves[ply].move.promotion() && line.follow(square, 0, ply) == line.moves[ply].from()) return ply;
  }
  return std::nullopt;
}

/// The piece that the other side gives up for the pawn, on its last two ranks.
std::optional<Man> price_of(const Continuation& line, Square pawn) {
  for (std::size_t ply = 1; ply + 1 < line.moves.size(); ply += 2) {
    const PlayedMove& capture = line.moves[ply];
    if (line.follow(pawn, 0, ply) != capture.to()) continue;
    const bool is_a_price = rank_for(line.us(), capture.to()) >= 7 && capture.role != Role::Pawn &&
                            line.is_taken_at_once(ply) && !line.is_taken_at_once(ply + 1);
    return is_a_price ? std::optional(Man{capture.role, capture.from()}) : std::nullopt;
  }
  return std::nullopt;
}

/// Whether the pawn is what the line is about, and not what is left once something else has won.
bool drives_the_line(const Continuation& line, Square pawn) {
  const Board& board = line.start().board();
  const bool moves_soon = line.follow(pawn, 0, is_pawn_ending(board) ? 7 : 3) != pawn;
  return moves_soon || rank_for(line.us(), pawn) == 7 ||
         (rank_for(line.us(), pawn) >= 6 && line.follow(pawn, 0, 5) != pawn);
}

bool is_running(const Continuation& line, Color side) {
  int steps = 0;
  for (const PlayedMove& move : line.moves) {
    const bool is_push = move.role == Role::Pawn && passed_pawns(move.before.board(), side).contains(move.from());
    steps += is_push && rank_for(side, move.to()) >= 5 ? 1 : 0;
  }
  return steps >= 2;
}

Trial without_pushes(const Continuation& line, Square pawn) {
  return forbidding(line.history, [&](Move move) { return move.from() == pawn; });
}

}  // namespace

Offer promotion(const Continuation& line) {
  constexpr int kDecides = 150;  // centipawns
  const Board& board = line.start().board();
  const PlayedMove& first = line.first();
  if (first.move.promotion() == Role::Queen && !line.is_taken_at_once(0))
    return Proposal{{IdeaId::NewQueen}, {.pawns = value(Role::Queen) - 1}};
  if (line.score.clamped() < kDecides) return std::nullopt;
  for (const Square pawn : board.pieces(line.us(), Role::Pawn)) {
    if (!drives_the_line(line, pawn)) continue;
    const Man man{Role::Pawn, pawn};
    if (const auto price = price_of(line, pawn))
      return Proposal{{IdeaId::PawnCostsPiece, {man, *price}}, {.pawns = value(price->role) - 1}};
    const auto ply = promotion_ply(line, pawn);
    if (!ply || line.is_taken_at_once(*ply) || (*ply == 0 && line.outcome.kind != Outcome::Kind::Mate)) continue;
    const IdeaId id = is_running(line, !line.us()) ? IdeaId::PawnRace : IdeaId::Promotion;
    // What the outcome has not counted, the pawn must show by its absence.
    const bool is_counted = line.outcome.spoils.promotes || line.outcome.kind == Outcome::Kind::Mate;
    return Proposal{{id, {man}}, is_counted ? Trial{.pawns = value(Role::Queen) - 1} : lifting(line.history, pawn)};
  }
  return std::nullopt;
}

Offer supported_pawn(const Continuation& line) {
  const PlayedMove& first = line.first();
  if (first.role == Role::Pawn || first.victim || first.checks || !line.stands(0)) return std::nullopt;
  for (const Square pawn : passed_pawns(line.start().board(), line.us())) {
    const Square goal = queening_square(pawn, line.us());
    const bool comes_to_help =
        first.reach().contains(goal) && !reach_of(first.before.board(), first.from()).contains(goal);
    const bool joins_it =
        rank_for(line.us(), first.to()) == 8 && first.role == Role::Rook && distance(first.to(), goal) == 1;
    if (rank_for(line.us(), pawn) == 7 && (comes_to_help || joins_it))
      return by_first_move({IdeaId::SupportedPawn, {{Role::Pawn, pawn}}}, line);
  }
  return std::nullopt;
}

Offer running_pawn(const Continuation& line) {
  const PlayedMove& first = line.first();
  const Board& board = first.after.board();
  if (!passed_pawns(board, line.us()).contains(first.to()) || first.victim || line.is_taken_at_once(0) ||
      rank_for(line.us(), first.to()) < (is_ending(board) ? 4 : 5))
    return std::nullopt;
  const Idea idea{IdeaId::RunningPawn, {{Role::Pawn, first.to()}}};
  if (rank_for(line.us(), first.to()) == 7) return Proposal{idea, lifting(line.history, first.from())};
  // Where a waiting move does as well, the pawn is still the point.
  const bool goes_on = line.follow(first.to(), 1, 5).value_or(first.to()) != first.to();
  const Bitboard behind = Bitboard(first.from()).ahead(!line.us());
  const bool can_go_back = goes_on && rank_for(line.us(), first.from()) > 2;
  return Proposal{
      idea, can_go_back ? shifting(line.history, first.from(), behind.first()) : without_pushes(line, first.from())};
}

Offer new_passed_pawn(const Continuation& line) {
  const Bitboard had = passed_pawns(line.start().board(), line.us());
  for (const Square pawn : line.start().board().pieces(line.us(), Role::Pawn) - had) {
    const auto is_passed_after = [&](std::size_t plies) {
      const auto square = line.follow(pawn, 0, plies);
      const Board& board = line.after(plies).board();
      return square && passed_pawns(board, line.us()).contains(*square) &&
             rank_for(line.us(), *square) >= (is_ending(board) ? 4 : 5);
    };
    const bool has_a_part = line.first().role == Role::Pawn &&
                            (line.first().victim || line.first().from() == pawn || line.is_taken_at_once(0));
    if (has_a_part && is_passed_after(3) && is_passed_after(6))
      return by_first_move({IdeaId::PassedPawn, {{Role::Pawn, *line.follow(pawn, 0, 3)}}}, line);
  }
  return std::nullopt;
}

Offer blockade(const Continuation& line) {
  const PlayedMove& first = line.first();
  const Color them = !line.us();
  if (first.victim || first.checks || line.is_taken_at_once(0)) return std::nullopt;
  for (const Square pawn : passed_pawns(line.start().board(), them)) {
    const Bitboard path = front_span(pawn, them);
    const bool is_stopped =
        static_cast<bool>(path & line.start().board().occupied() & line.start().board().pieces(line.us()));
    const bool stands_before = first.to() == pawn.ahead(them) || (path.contains(first.to()) && !is_stopped);
    const bool watches = first.reach().contains(pawn.ahead(them)) && rank_for(them, pawn) >= 6 && !is_stopped &&
                         !line.start().board().attackers(pawn.ahead(them), line.us());
    if (rank_for(them, pawn) >= (is_ending(first.after.board()) ? 5 : 6) && (stands_before || watches))
      return by_first_move({IdeaId::Blockade, {{Role::Pawn, pawn}}}, line);
  }
  return std::nullopt;
}

Offer pawn_break(const Continuation& line) {
  const PlayedMove& first = line.first();
  const Bitboard targets = first.reach() & first.after.board().pieces(!line.us(), Role::Pawn);
  if (first.role != Role::Pawn || first.victim || !targets) return std::nullopt;
  const bool last_is_central = distance_to_centre(targets.last()) < distance_to_centre(targets.first());
  return by_first_move({IdeaId::PawnBreak, {{Role::Pawn, last_is_central ? targets.last() : targets.first()}}}, line);
}

Offer broken_pawns(const Continuation& line) {
  const Color them = !line.us();
  const Board& board = line.start().board();
  for (const std::size_t ply : {1, 3}) {
    const PlayedMove* capture = line.at(ply);
    // A pawn that wins a piece has not come off badly, and neither has one that merely takes back a pawn.
    if (capture == nullptr || capture->role != Role::Pawn || !capture->victim || !line.moves[ply - 1].victim ||
        capture->victim == Role::Pawn || value(*capture->victim) != value(*line.moves[ply - 1].victim) ||
        ply >= line.outcome.line.moves.size() || line.follow(capture->to(), ply + 1, ply + 4) != capture->to())
      continue;
    if (capture->to() != line.moves[ply - 1].to()) continue;
    const Board& later = line.after(ply + 4).board();
    const bool doubles = doubled_pawns(later, them).contains(capture->to()) &&
                         doubled_pawns(later, them).count() > doubled_pawns(board, them).count();
    const bool isolates = (isolated_pawns(later, them) - passed_pawns(later, them)).contains(capture->to()) &&
                          isolated_pawns(later, them).count() > isolated_pawns(board, them).count();
    if (!doubles && !isolates) continue;
    Idea idea{.id = doubles ? IdeaId::DoubledPawns : IdeaId::IsolatedPawn,
              .men = {{Role::Pawn, capture->to()}},
              .ply = ply - 1};
    if (ply == 1) return by_first_move(std::move(idea), line);
    // The pawn goes back to its file.
    History game = line.history;
    for (std::size_t at = 0; at <= ply; ++at) game.play(line.moves[at].move);
    return Proposal{std::move(idea), shifting(game, capture->to(), capture->from())};
  }
  return std::nullopt;
}

Offer weak_pawn(const Continuation& line) {
  const PlayedMove& first = line.first();
  const Board& board = first.after.board();
  const Color them = !line.us();
  if (first.role == Role::Pawn || first.victim || first.checks || line.is_taken_at_once(0)) return std::nullopt;
  const Bitboard targets =
      (first.reach() - reach_of(first.before.board(), first.from())) & board.pieces(them, Role::Pawn);
  for (const Square pawn : targets) {
    const bool is_hard_pressed = board.attackers(pawn, line.us()).count() >= board.attackers(pawn, them).count();
    if (is_hole(board, pawn, them) && is_hard_pressed && rank_for(them, pawn) > 2)
      return by_first_move({IdeaId::WeakPawn, {{Role::Pawn, pawn}}}, line);
  }
  return std::nullopt;
}

Offer space(const Continuation& line) {
  const PlayedMove& first = line.first();
  const bool is_central = first.to().file() >= File::C && first.to().file() <= File::F;
  if (first.role != Role::Pawn || first.victim || !is_central || rank_for(line.us(), first.to()) < 4 ||
      is_ending(first.after.board()))
    return std::nullopt;
  const bool takes_centre = first.to().file() == File::D || first.to().file() == File::E;
  return by_first_move({.id = IdeaId::Space, .squares = takes_centre ? std::vector{first.to()} : std::vector<Square>()},
                       line);
}

}  // namespace blindspot::explain::detect
