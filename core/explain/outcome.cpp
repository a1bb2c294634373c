#include "core/explain/outcome.hpp"

#include <optional>

#include "core/chess/legal_moves.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/square.hpp"
#include "core/tactics/exchange.hpp"

namespace blindspot::explain {
namespace {

/// Whether the line gains no more than the man that has just captured, and what that took.
bool only_takes_back(const History& history, const PlayedLine& line, int gain) {
  const History last = history.last(1);
  const auto owed = last.plies() == 1 ? last.start().victim(last.moves()[0]) : std::nullopt;
  if (!owed || gain > value(*owed)) return false;
  const Square square = last.moves()[0].to();
  const bool is_put_off = line.moves.size() > 2 && line.moves[2].to() == square && line.moves[1].from() != square;
  return (line.moves[0].to() == square || is_put_off) && gain <= value(line.start.board().role_on(square));
}

/// Whether the move at `ply` still belongs to the trade before it: a recapture, or one that the opponent put off.
bool continues_trade(const PlayedLine& line, std::size_t ply) {
  const Square square = line.moves[ply].to();
  if (square == line.moves[ply - 1].to()) return true;
  if (ply < 3 || ply % 2 == 0) return false;
  const Move earlier = line.moves[ply - 3];
  return square == earlier.to() && line.after(ply - 3).victim(earlier) && line.after(ply).victim(line.moves[ply]);
}

/// The line may go on with trades and small gains, until it is quiet.
std::size_t plies_to_collect(const Outcome& outcome, int even_lead, int gain) {
  const PlayedLine& line = outcome.line;
  const bool has_device = !outcome.tactic.men.empty();
  for (std::size_t ply = has_device ? outcome.tactic.ply + 2 : 0; ply < line.moves.size(); ply += 2) {
    if (!line.after(ply).victim(line.moves[ply]) && !line.moves[ply].promotion()) continue;
    std::size_t end = ply + 1;
    while (end < line.moves.size() && continues_trade(line, end)) ++end;
    const int so_far = material_lead(line.after(end), line.start.turn()) - even_lead;
    if (2 * so_far >= gain && so_far <= gain + (gain >= 3 ? 2 : 0)) return end;
  }
  return line.moves.size();
}

/// The position in which the gain is counted. A recapture that the line puts off, or passes over, is made first.
Position counting_position(const Outcome& outcome) {
  const PlayedLine& line = outcome.line;
  for (std::size_t ply = 0; ply < outcome.collected; ply += 2) {
    const Position before = line.after(ply);
    const Move capture = line.moves[ply];
    const auto victim = before.victim(capture);
    const int net = tactics::exchange_value(before, capture);
    const bool is_taken_back = ply + 1 < line.moves.size() && line.moves[ply + 1].to() == capture.to();
    if (!victim || !outcome.victim || *victim != outcome.victim->role || is_taken_back || net <= 0 ||
        net >= value(*victim))
      continue;
    const auto recaptures = legal_moves(before.after(capture), ~Bitboard(), capture.to());
    if (!recaptures.empty()) return before.after(capture).after(recaptures[0]);
  }
  return line.after(outcome.collected);
}

}  // namespace

Outcome outcome_of(const History& history, const analysis::Line& line, const Position& counted_from, LineGoal goal,
                   const Searcher& searcher) {
  const Position& start = history.current();
  const int even_lead = goal.even_lead = material_lead(counted_from, start.turn());
  Outcome outcome{.line = play_out(history, line, goal, searcher)};
  const int gain = material_lead(outcome.line.end(), start.turn()) - even_lead;
  if (outcome.line.is_draw()) {
    outcome.kind = Outcome::Kind::Draw;
  } else if (outcome.line.mates()) {
    outcome.kind = Outcome::Kind::Mate;
    outcome.mate_in = line.score.mate();
  } else if (gain > 0 && outcome.line.ending == Ending::Quiet) {
    const bool takes_back = counted_from.repeats(start) && only_takes_back(history, outcome.line, gain);
    outcome.kind = takes_back ? Outcome::Kind::TakesBack : Outcome::Kind::Material;
    outcome.gain = gain;
  }
  if (outcome.wins()) {
    outcome.tactic = tactic_of(history, outcome.line, even_lead);
    const bool takes_back = history.plies() > 0 && history.moves().back().to() == outcome.line.moves[0].to();
    outcome.victim = chief_victim(outcome.line, takes_back ? even_lead - material_lead(start, start.turn()) : 0);
  }
  if (outcome.kind == Outcome::Kind::Material) {
    outcome.collected = plies_to_collect(outcome, even_lead, gain);
    const Position counted_at = counting_position(outcome);
    const Position collected = outcome.line.after(outcome.collected);
    // Where the opponent puts a recapture off to take something else, making it at once would flatter the gain.
    const int lead = material_lead(counted_at, start.turn());
    const bool is_fair = lead > even_lead && lead <= material_lead(collected, start.turn());
    outcome.spoils = spoils_of(counted_from, is_fair ? counted_at : collected, start.turn());
  }
  return outcome;
}

}  // namespace blindspot::explain
