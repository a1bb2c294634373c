// Lines that end the game.

#include <cstddef>
#include <optional>

#include "core/analysis/endings.hpp"
#include "core/explain/idea_id.hpp"
#include "core/explain/ideas/detectors.hpp"
#include "core/explain/played_line.hpp"

namespace blindspot::explain::detect {
namespace {

constexpr int kShortMate = 5;  // moves

Offer mate_of(const Continuation& line) {
  constexpr int kCountedMate = 7;  // moves; a longer one is seldom the shortest
  const Outcome& outcome = line.outcome;
  const int moves = outcome.mate_in.value_or(static_cast<int>(outcome.line.moves.size() + 1) / 2);
  // The rarer patterns would teach a club player nothing.
  const IdeaId id = moves > kCountedMate                      ? IdeaId::LongMate
                    : outcome.tactic.theme == "backRankMate"  ? IdeaId::BackRankMate
                    : outcome.tactic.theme == "smotheredMate" ? IdeaId::SmotheredMate
                                                              : IdeaId::Mate;
  return Proposal{{.id = id, .mate_in = moves}, {.is_decisive = true}};
}

bool is_short_mate(const Outcome& outcome) {
  return outcome.kind == Outcome::Kind::Mate && outcome.mate_in.value_or(1) <= kShortMate;
}

/// Otherwise an engine has merely found nothing better than to repeat, and the reason lies elsewhere.
bool is_forced(const Continuation& line) {
  constexpr std::size_t kAtOnce = 4;  // plies
  const PlayedLine& drawn = line.outcome.line;
  if (drawn.ending == Ending::Perpetual) return line.first().checks || (line.at(2) && line.at(2)->checks);
  return drawn.ending != Ending::Repetition || drawn.moves.size() <= kAtOnce;
}

}  // namespace

Offer short_mate(const Continuation& line) { return is_short_mate(line.outcome) ? mate_of(line) : std::nullopt; }

Offer long_mate(const Continuation& line) {
  return line.outcome.kind == Outcome::Kind::Mate && !is_short_mate(line.outcome) ? mate_of(line) : std::nullopt;
}

Offer forced_draw(const Continuation& line) {
  if (line.outcome.kind != Outcome::Kind::Draw || !is_forced(line)) return std::nullopt;
  return Proposal{draw_by(line.outcome.line), {.is_decisive = true}};
}

Offer distant_draw(const Continuation& line) {
  if (line.outcome.kind != Outcome::Kind::Draw || is_forced(line)) return std::nullopt;
  return by_first_move(draw_by(line.outcome.line), line);
}

}  // namespace blindspot::explain::detect

namespace blindspot::explain {

Idea draw_by(const PlayedLine& line) {
  switch (line.ending) {
    case Ending::Stalemate: return {IdeaId::Stalemate};
    case Ending::Perpetual: return {IdeaId::PerpetualCheck};
    case Ending::Repetition: return {IdeaId::Repetition};
    case Ending::FiftyMoves: return {IdeaId::FiftyMoves};
    case Ending::TheoreticalDraw: break;
    default: return {IdeaId::DeadDraw};
  }
  switch (analysis::book_draw(line.end()).value_or(analysis::BookDraw::Plain)) {
    case analysis::BookDraw::RookPawn: return {IdeaId::RookPawn};
    case analysis::BookDraw::WrongBishop: return {IdeaId::WrongBishop};
    case analysis::BookDraw::TwoKnights: return {IdeaId::TwoKnights};
    default: return {IdeaId::TheoreticalDraw};
  }
}

}  // namespace blindspot::explain
