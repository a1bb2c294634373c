#include "core/explain/two_lines.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

#include "core/analysis/judgement.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/explain/played_line.hpp"
#include "core/tactics/exchange.hpp"

namespace blindspot::explain {
namespace {

using Kind = Explanation::Kind;

/// Centipawns by which a draw must differ from the other line's score to be the point.
constexpr int kMoreThanADraw = 80;

/// In pawns, for the mover, since before the move.
struct Balance {
  int refutation;
  int better;
};

Kind kind_of(const TwoLines& lines, Balance balance) {
  const bool loses = balance.refutation < 0 && balance.refutation < balance.better;
  const bool misses = balance.better > 0 && balance.better > balance.refutation;
  const bool loses_a_piece = loses && balance.refutation <= -3;
  constexpr int kShortMate = 5;
  if (lines.refutation.kind == Outcome::Kind::Mate) return Kind::AllowsMate;
  if (lines.refutation.kind == Outcome::Kind::Draw &&
      (lines.better.kind != Outcome::Kind::Mate || lines.refutation.line.moves.empty()))
    return Kind::AllowsDraw;
  // A piece that is simply taken is a plainer reason than a long mate, or a draw.
  if (lines.better.kind == Outcome::Kind::Mate && (lines.better.mate_in <= kShortMate || !loses_a_piece))
    return Kind::MissesMate;
  if (lines.better.kind == Outcome::Kind::Draw && !loses_a_piece) return Kind::MissesDraw;
  if (loses && (!misses || balance.refutation <= -2 || balance.better <= 1)) return Kind::LosesMaterial;
  return misses ? Kind::MissesMaterial : Kind::Positional;
}

/// A capture that the better move makes too, or that only takes back, is no credit against what is lost next.
bool was_due(const History& history, Move played, Move better) {
  const History last = history.last(1);
  const bool takes_back =
      last.plies() == 1 && last.start().victim(last.moves()[0]) && last.moves()[0].to() == played.to();
  return history.current().victim(played) && better.to() == played.to() &&
         (takes_back || better.from() != played.from());
}

Outcome refutation_of(const History& history, Move played, const analysis::Line& best, const analysis::Line& answer,
                      const Searcher& searcher) {
  const Position& position = history.current();
  const History next = history.after(played);
  const Position& counted_from = was_due(history, played, best.move()) ? next.current() : position;
  const bool spoils_a_lead = best.score.clamped() >= kMoreThanADraw || !has_legal_move(next.current());
  Outcome outcome = outcome_of(next, answer, counted_from, {.draw_matters = spoils_a_lead, .is_reply = true}, searcher);
  if (outcome.kind != Outcome::Kind::None || !position.victim(played)) return outcome;
  // A capture may pay for what is then lost by a tactic, and still be worse than keeping both.
  Outcome tactical = outcome_of(next, answer, next.current(), {}, searcher);
  return tactical.kind != Outcome::Kind::TakesBack && !tactical.tactic.men.empty() ? std::move(tactical)
                                                                                   : std::move(outcome);
}

/// A capture that wins something outright, and that the line puts off or passes over for something less.
std::optional<Move> greater_capture(const Position& position, const analysis::Line& line) {
  constexpr std::size_t kSoon = 5;  // plies
  const auto soon = std::span(line.pv).first(std::min(line.pv.size(), kSoon));
  const int chosen = tactics::exchange_value(position, line.move());
  std::optional<Move> greatest;
  int most = std::max(0, chosen);
  for (const Move capture : legal_moves(position, ~Bitboard(), position.board().pieces(!position.turn()))) {
    const int gain = tactics::exchange_value(position, capture);
    const bool is_put_off = std::find(soon.begin(), soon.end(), capture) != soon.end();
    if (gain > most && (is_put_off || gain > std::max(2, chosen + 1))) {
      greatest = capture;
      most = gain;
    }
  }
  return greatest;
}

}  // namespace

bool TwoLines::favours_refutation() const {
  if (refutation.kind == Outcome::Kind::None) return false;
  const bool misses_far_more = refutation.kind == Outcome::Kind::Material && better.gain >= refutation.gain + 3;
  if (misses_far_more) return false;
  return better.kind == Outcome::Kind::None || kind == Kind::AllowsMate || kind == Kind::AllowsDraw ||
         kind == Kind::LosesMaterial;
}

TwoLines two_lines(const History& history, Move played, const analysis::Line& best, const analysis::Line& answer,
                   const Searcher& searcher) {
  const Position& position = history.current();
  const bool spoils_a_draw = answer.score.clamped() >= kMoreThanADraw && !is_drawn_already(history);
  TwoLines lines{answer, refutation_of(history, played, best, answer, searcher),
                 outcome_of(history, best, position, {.draw_matters = spoils_a_draw}, searcher), Kind::Positional};
  const auto change = [&](const Outcome& outcome) {
    return material_lead(outcome.line.end(), position.turn()) - material_lead(position, position.turn());
  };
  const Balance balance{change(lines.refutation), change(lines.better)};
  lines.kind = kind_of(lines, balance);
  // Material that both lines win, or both lose, explains nothing.
  for (Outcome* outcome : {&lines.refutation, &lines.better}) {
    if (outcome->gain > 0 && balance.refutation >= balance.better) *outcome = {outcome->line};
  }
  return lines;
}

TwoLines plainest_lines(const History& history, Move played, const analysis::Line& best,
                        std::span<const analysis::Line> replies, const Searcher& searcher) {
  if (replies.empty()) return two_lines(history, played, best, {}, searcher);
  const analysis::Line& strongest = replies[0];
  const auto is_as_good = [&](const analysis::Line& line) {
    return !strongest.score.mates() &&
           analysis::drop(strongest.score, line.score) < analysis::least_drop(analysis::Judgement::Inaccuracy);
  };
  const History next = history.after(played);
  std::optional<TwoLines> by_capture;
  if (const auto capture = strongest.score.mates() ? std::nullopt : greater_capture(next.current(), strongest)) {
    constexpr int kDepth = 10;
    const auto line = searcher.best_line(next, kDepth, {*capture});
    if (line && is_as_good(*line)) {
      by_capture = two_lines(history, played, best, {strongest.score, line->pv}, searcher);
      const Outcome::Kind kind = by_capture->refutation.kind;
      if (kind != Outcome::Kind::None && kind != Outcome::Kind::TakesBack) return *by_capture;
    }
  }
  TwoLines lines = two_lines(history, played, best, strongest, searcher);
  if (by_capture && lines.refutation.kind == Outcome::Kind::None) return *by_capture;
  if (lines.kind != Kind::Positional || replies.size() < 2 || !is_as_good(replies[1])) return lines;
  TwoLines other = two_lines(history, played, best, {strongest.score, replies[1].pv}, searcher);
  return other.kind == Kind::LosesMaterial ? other : lines;
}

}  // namespace blindspot::explain
