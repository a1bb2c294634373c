#include "core/explain/explanation.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/analysis/judgement.hpp"
#include "core/chess/legal_moves.hpp"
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

Kind kind_of(const Explanation& why, Balance balance) {
  const bool loses = balance.refutation < 0 && balance.refutation < balance.better;
  const bool misses = balance.better > 0 && balance.better > balance.refutation;
  const bool loses_a_piece = loses && balance.refutation <= -3;
  constexpr int kShortMate = 5;
  if (why.refutation.aim == Idea::Aim::Mate) return Kind::AllowsMate;
  if (why.refutation.aim == Idea::Aim::Draw && (why.better.aim != Idea::Aim::Mate || why.refutation.line.moves.empty()))
    return Kind::AllowsDraw;
  // A piece that is simply taken is a plainer reason than a long mate, or a draw.
  if (why.better.aim == Idea::Aim::Mate && (why.better.mate_in <= kShortMate || !loses_a_piece))
    return Kind::MissesMate;
  if (why.better.aim == Idea::Aim::Draw && !loses_a_piece) return Kind::MissesDraw;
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

PlayedLine from_the_move(const Explanation& why) {
  PlayedLine line{why.position(), {why.played}, why.refutation.line.ending};
  line.moves.insert(line.moves.end(), why.refutation.line.moves.begin(), why.refutation.line.moves.end());
  return line;
}

/// Names what the better move does where that is neither a mate nor a gain.
void add_quiet_aim(Explanation& why) {
  Idea& better = why.better;
  if (why.fault.was_threatened()) add_defence(better, why.refutation.line.moves[0], why.fault.man);
  if (better.aim == Idea::Aim::None && !why.allows) {
    better.concession = concession_of(!why.position().turn(), better.line, from_the_move(why));
    if (better.concession) better.aim = Idea::Aim::Concession;
  }
  add_plain_aim(better);
}

Explanation explain_by(const History& history, Move played, const analysis::Line& best, const analysis::Line& answer,
                       const Searcher& searcher) {
  const Position& position = history.current();
  History next = history;
  next.play(played);
  Explanation why{.played = played, .before = best.score, .after = -answer.score};
  const Position& counted_from = was_due(history, played, best.move()) ? next.current() : position;
  const bool spoils_a_lead = why.before.clamped() >= kMoreThanADraw || !has_legal_move(next.current());
  why.refutation =
      forcing_idea(next, answer, counted_from, {.draw_matters = spoils_a_lead, .is_reply = true}, searcher);
  if (why.refutation.aim == Idea::Aim::None && position.victim(played)) {
    // A capture may pay for what is then lost by a tactic, and still be worse than keeping both.
    Idea tactical = forcing_idea(next, answer, next.current(), {}, searcher);
    if (tactical.wins() && !tactical.tactic.men.empty()) why.refutation = std::move(tactical);
  }
  const bool spoils_a_draw = why.after.clamped() <= -kMoreThanADraw && !is_drawn_already(history);
  why.better = forcing_idea(history, best, position, {.draw_matters = spoils_a_draw}, searcher);

  const auto change = [&](const Idea& idea) {
    return material_lead(idea.line.end(), position.turn()) - material_lead(position, position.turn());
  };
  const Balance balance{change(why.refutation), change(why.better)};
  why.kind = kind_of(why, balance);
  // Material that both lines win, or both lose, explains nothing.
  const auto counts = [&](const Idea& idea) {
    return idea.aim == Idea::Aim::Mate || idea.aim == Idea::Aim::Draw ||
           (idea.wins() && balance.refutation < balance.better);
  };
  why.allows = counts(why.refutation);
  why.misses = counts(why.better);
  if (!why.allows) why.refutation = {why.refutation.line};
  if (!why.misses) why.better = {why.better.line};

  if (why.refutation.wins())
    why.fault = fault_of(history, played, best.move(), why.refutation.line, why.refutation.tactic, searcher);
  if (why.kind == Kind::Positional)
    why.concession = concession_of(position.turn(), from_the_move(why), why.better.line);
  add_plain_aim(why.refutation);
  if (!why.allows && why.refutation.aim == Idea::Aim::Captures)
    why.fault = lost_defender(position, played, *why.refutation.man).value_or(Fault());
  add_quiet_aim(why);
  return why;
}

/// A capture that wins a piece outright, and clearly more than `chosen` does.
std::optional<Move> greater_capture(const Position& position, Move chosen) {
  std::optional<Move> greatest;
  int most = std::max(2, tactics::exchange_value(position, chosen) + 1);
  for (const Move capture : legal_moves(position, ~Bitboard(), position.board().pieces(!position.turn()))) {
    if (const int gain = tactics::exchange_value(position, capture); gain > most) {
      greatest = capture;
      most = gain;
    }
  }
  return greatest;
}

}  // namespace

bool Explanation::leads_with_refutation() const {
  if (!allows || !misses) return allows;
  return kind == Kind::AllowsMate || kind == Kind::AllowsDraw || kind == Kind::LosesMaterial ||
         fault.kind == Fault::Kind::WrongPiece;
}

std::string_view Explanation::motif() const {
  return leads_with_refutation() ? refutation.tactic.theme : misses ? better.tactic.theme : "";
}

std::vector<Move> Explanation::threat() const {
  return fault.was_threatened() ? std::vector{refutation.line.moves[0]} : std::vector<Move>();
}

std::string_view name(Explanation::Kind kind) {
  constexpr std::array<std::string_view, 7> kNames{"allows-mate", "misses-mate", "loses-material", "misses-material",
                                                   "allows-draw", "misses-draw", "positional"};
  return kNames[static_cast<std::size_t>(kind)];
}

Explanation explain_line(const History& history, const analysis::Line& line, const analysis::Line& best,
                         const Searcher& searcher) {
  return explain_by(history, line.move(), best, {-line.score, {line.pv.begin() + 1, line.pv.end()}}, searcher);
}

Explanation explain_move(const History& history, Move played, const analysis::Line& best,
                         std::span<const analysis::Line> replies, const Searcher& searcher) {
  if (replies.empty()) return explain_by(history, played, best, {}, searcher);
  const analysis::Line& strongest = replies[0];
  const auto is_as_good = [&](const analysis::Line& line) {
    return !strongest.score.mates() &&
           analysis::drop(strongest.score, line.score) < analysis::least_drop(analysis::Judgement::Inaccuracy);
  };
  History next = history;
  next.play(played);
  if (const auto capture = strongest.score.mates() ? std::nullopt : greater_capture(next.current(), strongest.move())) {
    constexpr int kDepth = 10;
    const auto line = searcher.best_line(next, kDepth, {*capture});
    if (line && is_as_good(*line)) {
      Explanation why = explain_by(history, played, best, {strongest.score, line->pv}, searcher);
      if (why.allows) return why;
    }
  }
  Explanation why = explain_by(history, played, best, strongest, searcher);
  if (why.kind != Kind::Positional || replies.size() < 2 || !is_as_good(replies[1])) return why;
  Explanation other = explain_by(history, played, best, {strongest.score, replies[1].pv}, searcher);
  return other.kind == Kind::LosesMaterial ? other : why;
}

}  // namespace blindspot::explain
