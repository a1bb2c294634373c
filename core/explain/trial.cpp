#include "core/explain/trial.hpp"

#include <algorithm>

#include "core/analysis/judgement.hpp"
#include "core/chess/bitboard.hpp"
#include "core/chess/legal_moves.hpp"

namespace blindspot::explain {
namespace {

/// What a pawn's worth of material changes in a score. It is more than 100, since a lead tends to grow.
constexpr int kCentipawnsForAPawn = 140;

int trial_depth(const Position& position) {
  constexpr int kFewMen = 12;  // whose plans take long, and whose searches are quick
  return position.board().occupied().count() <= kFewMen ? 13 : 10;
}

std::optional<analysis::Score> score_for(Color side, const History& history, const std::vector<Move>& among,
                                         const Searcher& searcher) {
  const auto line = searcher.best_line(history, trial_depth(history.current()), among);
  if (!line) return std::nullopt;
  return history.current().turn() == side ? line->score : -line->score;
}

}  // namespace

Trial forbidding(const History& history, const std::function<bool(Move)>& fits) {
  std::vector<Move> others = legal_moves(history.current());
  std::erase_if(others, fits);
  return others.empty() ? Trial() : Trial{.history = history, .among = others};
}

Trial passing(const History& history) {
  return history.current().in_check() ? Trial() : Trial{.history = history.after(Move()), .control = history};
}

Trial rearranging(const History& history, const Board& board) {
  const Position& was = history.current();
  Bitboard castling_rooks = was.castling_rooks();
  for (const Color side : kColors) {
    if (board.king(side) != was.board().king(side)) castling_rooks -= was.board().pieces(side);
  }
  const auto position =
      Position::from({board, was.turn(), castling_rooks, std::nullopt, was.halfmove_clock(), was.move_number()});
  // An engine need not cope with checks that no move could have given.
  if (!position || position->checkers() - was.checkers()) return {};
  return {.history = History(*position, history.variant()), .control = history};
}

Trial lifting(const History& history, Bitboard squares) {
  Board board = history.current().board();
  for (const Square square : squares) board.clear(square);
  return rearranging(history, board);
}

Trial shifting(const History& history, Square from, Square to) {
  Board board = history.current().board();
  const auto piece = board.at(from);
  if (!piece || board.at(to)) return {};
  board.clear(from);
  board.put(to, *piece);
  return rearranging(history, board);
}

double share_of_loss(const Trial& trial, const Stake& stake, const Searcher& searcher) {
  if (trial.is_decisive) return 1;
  const double loss = std::max(stake.loss, analysis::least_drop(analysis::Judgement::Inaccuracy));
  const auto share = [&](analysis::Score with, analysis::Score without) {
    return std::clamp(analysis::drop(with, without) / loss, 0.0, 1.0);
  };
  // Beyond a decisive lead, a score says little of how much material there is.
  const int lead = stake.score.clamped(analysis::kDecisiveLead + kCentipawnsForAPawn);
  const auto handed_back = analysis::Score::centipawns(lead - kCentipawnsForAPawn * trial.pawns);
  // Material that is won for good is always some of the reason.
  const double by_material = trial.pawns == 0 ? 0 : std::max(kLeastReason, share(stake.score, handed_back));
  if (by_material >= kWholeReason || !trial.history) return by_material;

  const auto without = score_for(stake.side, *trial.history, trial.among, searcher);
  double by_search = without ? share(stake.score, *without) : 0;
  if (without && by_search < kLeastReason && !trial.among_fewer.empty() && trial.among_fewer != trial.among)
    by_search = share(stake.score, *score_for(stake.side, *trial.history, trial.among_fewer, searcher));
  if (by_search >= kLeastReason && trial.control) {
    const auto with = score_for(stake.side, *trial.control, {}, searcher);
    by_search = with ? std::min(by_search, share(*with, *without)) : 0;
  }
  return std::max(by_material, by_search);
}

}  // namespace blindspot::explain
