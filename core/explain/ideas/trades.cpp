// Trades that are worth making, and those that are not.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "core/explain/idea_id.hpp"
#include "core/explain/ideas/detectors.hpp"
#include "core/explain/ideas/piece_play.hpp"
#include "core/explain/ideas/structure.hpp"
#include "core/explain/played_line.hpp"
#include "core/explain/spoils.hpp"

namespace blindspot::explain::detect {
namespace {

constexpr int kWonEnding = 200;  // centipawns

bool trades_into_pawn_ending(const Continuation& line, std::size_t plies) {
  return is_pawn_ending(line.after(plies).board()) && line.score.clamped() >= kWonEnding && line.outcome.gain <= 1;
}

bool has_both_queens(const Board& board) {
  return board.pieces(Color::White, Role::Queen) && board.pieces(Color::Black, Role::Queen);
}

/// Whether the move takes a piece of its own worth, and is taken back.
bool is_even_trade(const PlayedMove& capture, const PlayedMove* reply) {
  return capture.victim && capture.role != Role::Pawn && value(capture.role) == value(*capture.victim) &&
         reply != nullptr && reply->to() == capture.to();
}

bool has_the_pair(const Board& board, Color side) {
  return board.pieces(side, Role::Bishop).several() && !board.pieces(!side, Role::Bishop).several();
}

/// How much a piece does: its squares, and more for standing in the other half.
int activity_of(const Board& board, Square square) {
  return mobility(board, square) + (rank_for(board.at(square)->color, square) >= 5 ? 3 : 0);
}

/// A trade is to blame if even a pass does better.
Proposal against_trade(Idea idea, const Comparison& moves) {
  if (moves.better.first().to() == moves.played.to()) return {std::move(idea), {}};
  return {std::move(idea), instead_of_the_move(moves)};
}

}  // namespace

Offer won_pawn_ending(const Continuation& line) {
  const auto last = last_move_of(line.history);
  const bool takes_back = last && last->victim && last->to() == line.first().to();
  if (is_pawn_ending(line.start().board()) || takes_back || !trades_into_pawn_ending(line, 4)) return std::nullopt;
  Proposal proposal = by_first_move({IdeaId::PawnEnding}, line);
  proposal.idea.gain.reset();
  return proposal;
}

Offer queen_trade(const Continuation& line) {
  const PlayedMove& first = line.first();
  const Board& board = line.start().board();
  if (!has_both_queens(board) || first.role != Role::Queen) return std::nullopt;
  const bool is_offered = static_cast<bool>(first.reach() & first.after.board().pieces(!line.us(), Role::Queen));
  const bool comes_off = !line.after(4).board().pieces(Role::Queen);
  const bool is_forced = comes_off && (first.checks || (first.victim == Role::Queen && line.is_taken_at_once(0)));
  if (!is_forced && !is_offered) return std::nullopt;
  return by_first_move({is_forced ? IdeaId::ForcedTrade : IdeaId::QueenTrade}, line);
}

Offer simplification(const Continuation& line) {
  const PlayedMove& first = line.first();
  const bool trades = is_even_trade(first, line.at(1)) ||
                      (line.at(1) != nullptr && line.is_taken_at_once(0) && is_even_trade(line.moves[1], line.at(2)));
  const auto last = last_move_of(line.history);
  if (!trades || (last && last->victim) || material_lead(line.start(), line.us()) < 1 || line.score.clamped() < 100 ||
      officers(line.start().board(), !line.us()).count() > 4)
    return std::nullopt;
  return by_first_move({IdeaId::Simplification}, line);
}

Offer good_trade(const Continuation& line) {
  const PlayedMove& first = line.first();
  if (!is_even_trade(first, line.at(1)) || first.role == Role::Queen) return std::nullopt;
  const Board& board = line.start().board();
  const Man man{*first.victim, first.to()};
  const IdeaId id =
      activity_of(board, first.to()) >= activity_of(board, first.from()) + 2 ? IdeaId::GoodTrade
      : has_the_pair(line.after(6).board(), line.us()) && !has_the_pair(board, line.us()) && man.role == Role::Bishop
          ? IdeaId::BishopPair
          : IdeaId::Trade;
  return by_first_move({id, {man}}, line);
}

Offer lost_pawn_ending(const Comparison& moves) {
  const bool is_avoided = !is_pawn_ending(moves.better.after(4).board());
  if (!is_avoided || !moves.played.victim || !trades_into_pawn_ending(moves.refutation, 1)) return std::nullopt;
  return Proposal{{IdeaId::LostPawnEnding}, {.is_decisive = true}};
}

Offer bad_queen_trade(const Comparison& moves) {
  const PlayedMove& played = moves.played;
  const Board& kept = moves.better.after(4).board();
  if (played.role != Role::Queen || !has_both_queens(kept) || moves.refutation.after(2).board().pieces(Role::Queen) ||
      moves.refutation.first().to() != played.to())
    return std::nullopt;
  // The better move's position must be worse with the queens lifted off it.
  const History better = moves.history().after(moves.better.first().move);
  Trial trial = lifting(better, better.current().board().pieces(Role::Queen));
  if (!trial.history) return std::nullopt;
  std::swap(trial.history, trial.control);
  return Proposal{{IdeaId::BadQueenTrade}, std::move(trial)};
}

Offer pieces_for_rook(const Comparison& moves) {
  if (!moves.played.victim || !is_minor(moves.played.role)) return std::nullopt;
  const Spoils spoils = spoils_of(moves.played.before, moves.refutation.after(3), moves.mover());
  const bool gives_two = std::count_if(spoils.given.begin(), spoils.given.end(), is_minor) == 2;
  if (!gives_two || std::count(spoils.won.begin(), spoils.won.end(), Role::Rook) != 1) return std::nullopt;
  // Two pieces outweigh a rook and a pawn, by about one more.
  return Proposal{{IdeaId::PiecesForRook}, {.pawns = 2}};
}

Offer bad_trade(const Comparison& moves) {
  const PlayedMove& played = moves.played;
  const PlayedMove& reply = moves.refutation.first();
  if (!is_even_trade(played, &reply) || played.role == Role::Queen || moves.refutation.outcome.wins())
    return std::nullopt;
  const Board& board = played.before.board();
  const std::vector<Man> traded{{played.role, played.from()}, {*played.victim, played.to()}};
  const Board& later = reply.after.board();
  const bool joins_centre = reply.role == Role::Pawn && distance_to_centre(reply.to()) == 0 &&
                            distance_to_centre(reply.from()) > 0 &&
                            (Bitboard(reply.to()).beside() & later.pieces(!moves.mover(), Role::Pawn));
  if (joins_centre) return against_trade({IdeaId::StrongCentre}, moves);
  const bool is_piece = reply.role != Role::Pawn && reply.role != Role::King;
  if (activity_of(board, played.from()) >= activity_of(board, played.to()) + 2)
    return against_trade({IdeaId::BadTrade, traded}, moves);
  if (is_piece && activity_of(reply.after.board(), reply.to()) >= activity_of(board, reply.from()) + 2)
    return against_trade({IdeaId::HelpfulTrade, {{reply.role, reply.to()}}}, moves);
  if (played.role == Role::Bishop && played.victim == Role::Knight && has_the_pair(reply.after.board(), !moves.mover()))
    return against_trade({IdeaId::LostBishopPair}, moves);
  return std::nullopt;
}

}  // namespace blindspot::explain::detect
