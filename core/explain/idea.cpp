#include "core/explain/idea.hpp"

#include <optional>

#include "core/chess/attacks.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/explain/fault.hpp"
#include "core/tactics/exchange.hpp"

namespace blindspot::explain {
namespace {

/// Whether the move takes the man that has just captured.
bool takes_back(const History& history, Move move) {
  const History last = history.last(1);
  return last.plies() == 1 && last.start().victim(last.moves()[0]) && last.moves()[0].to() == move.to();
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
std::size_t plies_to_collect(const Idea& idea, int even_lead, int gain) {
  const PlayedLine& line = idea.line;
  const bool has_device = !idea.tactic.men.empty();
  for (std::size_t ply = has_device ? idea.tactic.ply + 2 : 0; ply < line.moves.size(); ply += 2) {
    if (!line.after(ply).victim(line.moves[ply]) && !line.moves[ply].promotion()) continue;
    std::size_t end = ply + 1;
    while (end < line.moves.size() && continues_trade(line, end)) ++end;
    const int so_far = material_lead(line.after(end), line.start.turn()) - even_lead;
    if (2 * so_far >= gain && so_far <= gain + (gain >= 3 ? 2 : 0)) return end;
  }
  return line.moves.size();
}

bool mates_at_once(const Position& position, Move move) {
  return is_legal(position, move) && is_checkmate(position.after(move));
}

}  // namespace

Idea forcing_idea(const History& history, const analysis::Line& line, const Position& counted_from, LineGoal goal,
                  const Searcher& searcher) {
  const Position& start = history.current();
  const int even_lead = goal.even_lead = material_lead(counted_from, start.turn());
  Idea idea{.line = play_out(history, line, goal, searcher), .counted_from = counted_from};
  const int gain = material_lead(idea.line.end(), start.turn()) - even_lead;
  if (idea.line.is_draw()) {
    idea.aim = Idea::Aim::Draw;
  } else if (idea.line.mates()) {
    idea.aim = Idea::Aim::Mate;
    idea.mate_in = line.score.mate();
  } else if (gain > 0 && idea.line.ending == Ending::Quiet) {
    const Move first = idea.line.moves[0];
    const auto victim = start.victim(first);
    const bool only_takes_back = counted_from.repeats(start) && victim && takes_back(history, first) &&
                                 gain <= value(*victim) &&
                                 value(*victim) <= value(*history.last(1).start().victim(history.moves().back()));
    idea.aim = only_takes_back ? Idea::Aim::TakesBack : Idea::Aim::Material;
    if (only_takes_back) idea.man = {*victim, first.to()};
  }
  if (idea.wins()) idea.tactic = tactic_of(history, idea.line);
  if (idea.aim == Idea::Aim::Material) idea.collected = plies_to_collect(idea, even_lead, gain);
  return idea;
}

void add_defence(Idea& idea, Move danger, std::optional<Man> at_stake) {
  const Position& start = idea.line.start;
  if (idea.aim != Idea::Aim::None || start.in_check()) return;
  const Move move = idea.line.moves[0];
  const Position after = start.after(move);
  const Board& board = start.board();
  const auto answer = [&](Idea::Aim aim, std::optional<Man> man) {
    idea.aim = aim;
    idea.man = man;
  };
  const Man target{board.at(danger.to()) ? board.role_on(danger.to()) : Role::Pawn, danger.to()};
  if (mates_at_once(start.after(Move()), danger) && !after.in_check()) {
    answer(Idea::Aim::StopsMate, std::nullopt);
  } else if (at_stake && move.from() == at_stake->square && !start.victim(move) &&
             tactics::exchange_value(start, move) == 0) {
    answer(Idea::Aim::Rescue, at_stake);
  } else if (move.to() == danger.from()) {
    answer(Idea::Aim::TakesAttacker, Man{board.role_on(danger.from()), danger.from()});
  } else if (between(danger.from(), danger.to()).contains(move.destination()) && board.at(danger.to())) {
    answer(Idea::Aim::Blocks, target);
  } else if (after.board().attackers(danger.to(), start.turn()).count() >
                 board.attackers(danger.to(), start.turn()).count() &&
             move.from() != danger.to() && !start.victim(move)) {
    answer(Idea::Aim::Guards, target);
  }
}

void add_plain_aim(Idea& idea) {
  if (idea.aim != Idea::Aim::None || idea.line.moves.empty()) return;
  const Position& start = idea.line.start;
  const Move move = idea.line.moves[0];
  const Role role = start.board().role_on(move.from());
  const Position after = start.after(move);
  const int outright = tactics::exchange_value(start, move);
  const auto threat = outright < 0 ? std::nullopt : plain_threat(after);
  const Role target = threat ? after.after(Move()).victim(*threat).value_or(Role::Pawn) : Role::Pawn;
  if (threat && mates_at_once(after.after(Move()), *threat)) {
    idea.aim = Idea::Aim::ThreatensMate;
  } else if (outright > 0 && start.victim(move)) {
    idea.aim = Idea::Aim::Captures;
    idea.man = {*start.victim(move), move.victim_square()};
  } else if (threat && !start.victim(move) && threat->from() == move.destination() && value(target) > value(role)) {
    idea.aim = Idea::Aim::Attacks;
    idea.man = {target, threat->to()};
  } else if (move.is_castling()) {
    idea.aim = Idea::Aim::Castles;
  } else if ((role == Role::Knight || role == Role::Bishop) &&
             move.from().rank() == relative(start.turn(), Rank::First) && !start.victim(move) &&
             start.move_number() <= 15) {
    idea.aim = Idea::Aim::Develops;
  }
}

Idea idea_of(const History& history, const analysis::Line& best, const Searcher& searcher) {
  const Position& position = history.current();
  Idea idea = forcing_idea(history, best, position, {.draw_matters = !is_drawn_already(history)}, searcher);
  if (const auto threat = plain_threat(position)) {
    const auto victim = position.after(Move()).victim(*threat);
    add_defence(idea, *threat, victim ? std::optional(Man{*victim, threat->victim_square()}) : std::nullopt);
  }
  add_plain_aim(idea);
  return idea;
}

}  // namespace blindspot::explain
