#include "core/explain/continuation.hpp"

#include <algorithm>
#include <utility>

#include "core/chess/legal_moves.hpp"
#include "core/explain/played_line.hpp"
#include "core/tactics/exchange.hpp"

namespace blindspot::explain {

constexpr int kProbingDepth = 8;

Continuation::Continuation(History game, const analysis::Line& line, Outcome result)
    : history(std::move(game)), score(line.score), outcome(std::move(result)) {
  const std::vector<Move>& shown = outcome.line.moves;
  const bool agree = shown.size() < line.pv.size() && std::equal(shown.begin(), shown.end(), line.pv.begin());
  for (const Move move : agree ? line.pv : shown) {
    const Position before = after(moves.size());
    moves.emplace_back(before, move);
  }
}

const Position& Continuation::after(std::size_t plies) const {
  return plies == 0 || moves.empty() ? start() : moves[std::min(plies, moves.size()) - 1].after;
}

std::vector<std::size_t> Continuation::our_plies(std::size_t plies) const {
  std::vector<std::size_t> ours;
  for (std::size_t ply = 0; ply < std::min(plies, moves.size()); ply += 2) ours.push_back(ply);
  return ours;
}

std::vector<std::size_t> Continuation::shown_plies(std::size_t plies) const {
  return our_plies(std::min(plies, outcome.line.moves.size()));
}

std::optional<Square> Continuation::follow(Square square, std::size_t from, std::size_t to) const {
  for (std::size_t ply = from; ply < std::min(to, moves.size()); ++ply) {
    const PlayedMove& step = moves[ply];
    if (step.victim && step.move.victim_square() == square) return std::nullopt;
    if (step.from() == square) {
      square = step.to();
    } else if (step.move.is_castling() && step.move.to() == square) {
      square = step.move.rook_destination();
    }
  }
  return square;
}

bool Continuation::is_taken_at_once(std::size_t ply) const { return !follow(moves[ply].to(), ply + 1, ply + 2); }

bool Continuation::stands(std::size_t ply) const {
  return !is_taken_at_once(ply) || tactics::exchange_value(moves[ply + 1].before, moves[ply + 1].move) < 0;
}

std::size_t Continuation::plies_of_trades() const {
  std::size_t plies = 1;
  while (plies < moves.size() && moves[plies].to() == first().to()) ++plies;
  return plies;
}

int Continuation::gain_by_trades() const {
  return material_lead(after(plies_of_trades()), us()) - material_lead(start(), us());
}

std::optional<PlayedMove> last_move_of(const History& history) {
  const History last = history.last(1);
  if (last.plies() == 0 || last.moves()[0].is_null()) return std::nullopt;
  return PlayedMove(last.start(), last.moves()[0]);
}

std::optional<Outcome> threat_in(const History& history, analysis::Score score, const Searcher& searcher) {
  constexpr int kLongestMate = 4;   // moves
  constexpr int kLeastWorth = 60;   // centipawns: more than a free move is worth anyway
  constexpr std::size_t kSoon = 5;  // plies
  if (history.current().in_check() || !has_legal_move(history.current())) return std::nullopt;
  const History passed = history.after(Move());
  const auto line = searcher.best_line(passed, kProbingDepth);
  if (!line || (!line->score.mates() && line->score.clamped() < score.clamped() + kLeastWorth)) return std::nullopt;
  Outcome threat = outcome_of(passed, *line, passed.current(), {.is_shown = false}, Searcher());
  const bool is_plain = threat.kind == Outcome::Kind::Mate
                            ? threat.mate_in <= kLongestMate
                            : threat.wins() && threat.collected <= (threat.gain > 1 ? kSoon + 2 : kSoon - 2);
  return is_plain ? std::optional(std::move(threat)) : std::nullopt;
}

void look_beside(Continuation& line, const Searcher& searcher) {
  const Outcome& outcome = line.outcome;
  const PlayedMove& first = line.first();
  const History next = line.history.after(first.move);
  const bool looks_like_a_trade = first.victim && tactics::exchange_value(first.before, first.move) <= 0;
  const auto recaptures = legal_moves(first.after, ~Bitboard(), first.to());
  if (looks_like_a_trade && !recaptures.empty() && line.at(1) != nullptr && !line.is_taken_at_once(0)) {
    const auto is_cheaper = [&](Move a, Move b) {
      return first.after.board().role_on(a.from()) < first.after.board().role_on(b.from());
    };
    const History taken = next.after(*std::min_element(recaptures.begin(), recaptures.end(), is_cheaper));
    if (const auto answer = searcher.best_line(taken, kProbingDepth))
      line.if_taken_back = outcome_of(taken, *answer, first.before, {.is_shown = false}, Searcher());
  }
  const bool is_short_mate = outcome.mate_in && *outcome.mate_in <= 3;
  const bool speaks_for_itself = is_short_mate || (outcome.tactic.is_plain_capture && outcome.gain > 1);
  if (!speaks_for_itself && line.stands(0)) line.threat = threat_in(next, line.score, searcher);
}

}  // namespace blindspot::explain
