#include "core/analysis/move_labels.hpp"

#include "core/analysis/draw_claims.hpp"
#include "core/analysis/mate_proof.hpp"
#include "core/analysis/proofs.hpp"
#include "core/chess/board.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/openings/book.hpp"

namespace blindspot::analysis {
namespace {

/// Whether an ending is won with the move as without it, although only one of the two scores shows that in full.
bool is_a_matter_of_time(const Position& reached, Score best, Score played) {
  const bool mover_wins = played > Score();
  const Score surer = mover_wins ? best : -played;
  const Score other = mover_wins ? played : -best;
  const Board& board = reached.board();
  if (surer.mates()) {
    const Color loser = mover_wins ? reached.turn() : !reached.turn();
    return other.clamped() >= kDecisiveLead && board.straight_sliders() &&
           board.pieces(loser) == (board.pieces(loser, Role::Pawn) | board.king(loser));
  }
  // One line gets to an ending that is known to be won, and the other is not yet there.
  constexpr int kFewMen = 7;
  constexpr int kClearLead = 200;  // centipawns
  return surer.clamped() >= kWonEnding && other.clamped() >= kClearLead && board.occupied().count() <= kFewMen;
}

}  // namespace

bool is_book_move(const History& history, Move move) {
  return history.variant() == Variant::Standard && openings::is_in_book(history.current().after(move));
}

Score score_by_the_rules(const History& history, const Line* searched) {
  if (searched == nullptr) return history.current().in_check() ? Score::mate_in(0) : Score();
  return history.plies() > 0 && allows_claim(history) ? Score() : searched->score;
}

double least_marked_loss(const History& history, Move move, Score best, Score played) {
  constexpr double kInADecidedGame = 7.5;
  if (is_book_move(history, move)) return least_drop(Judgement::Mistake);
  return stays_decided(best, played) ? kInADecidedGame : least_drop(Judgement::Inaccuracy);
}

MoveLabels label_move(const History& history, Move played, const Iteration& before, Score after,
                      const AnalysisOptions& options, MateLimits mate_limits) {
  const Line& best = before.best();
  MoveLabels labels{.only_move = options.only_move.holds(before)};
  if (played == best.move()) return labels;
  labels.missed = labels.only_move;
  labels.missed_mate = best.score >= Score::mate_in(kLongestProvedMate) && after.one_move_earlier() < best.score;
  labels.judgement = judge(best.score, -after, options.limits.depth, options.exact ? MateLimits() : mate_limits);
  const bool is_excused = options.exact
                              ? is_book_move(history, played)
                              : drop(best.score, -after) < least_marked_loss(history, played, best.score, -after);
  if (labels.judgement == Judgement::Inaccuracy && is_excused) labels.judgement.reset();
  if (!options.exact && is_a_matter_of_time(history.current().after(played), best.score, -after))
    labels.judgement.reset();
  return labels;
}

}  // namespace blindspot::analysis
