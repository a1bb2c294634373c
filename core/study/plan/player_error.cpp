#include "core/study/plan/player_error.hpp"

#include <algorithm>

#include "core/chess/piece.hpp"

namespace blindspot::study {
namespace {

constexpr int kLost = -250;  // centipawns

double stronger_miss_chance(const review::Peers& peers) {
  constexpr int kLittleStronger = 300;
  const auto& curve = peers.forecast.miss;
  return curve ? std::min(curve->at(peers.rating.on_lichess() + kLittleStronger), *peers.real_miss_chance()) : 0.5;
}

bool wins_queen(const explain::Outcome& outcome) {
  const std::vector<Role>& won = outcome.spoils.won;
  return std::find(won.begin(), won.end(), Role::Queen) != won.end();
}

}  // namespace

std::vector<Move> moves_to_find(const explain::Outcome& outcome) {
  // A longer line is one of many, and no person could be asked for the engine's.
  constexpr std::size_t kMostPlies = 7;
  using Kind = explain::Outcome::Kind;
  const std::vector<Move>& moves = outcome.line.moves;
  std::size_t plies = outcome.kind == Kind::Mate || outcome.kind == Kind::Draw ? moves.size() : 1;
  if (outcome.kind == Kind::Material && !outcome.tactic.is_plain_capture) plies = outcome.collected;
  plies = plies > kMostPlies + 1 || plies == 0 ? 1 : plies - (plies + 1) % 2;
  return {moves.begin(), moves.begin() + static_cast<std::ptrdiff_t>(std::min(plies, moves.size()))};
}

bool PlayerError::has_cause(Cause cause) const {
  return std::find(causes.begin(), causes.end(), cause) != causes.end();
}

PlayerError::PlayerError(std::size_t game_number, const History& history, const review::MoveReview& move)
    : game(game_number),
      ply(move.ply),
      played(move.played),
      better{history.recent(), moves_to_find(move.why->better)},
      loss(std::max(move.loss(), 0.0)),
      miss_chance(move.real_miss_chance().value_or(0.5)),
      miss_chance_if_stronger(stronger_miss_chance(*move.peers)),
      mistake_chance(move.peers->forecast.mistake_chance),
      // A drill accepts a slower mate, so one that was played is nothing to drill.
      is_serious(!move.why->after.mates() && (move.is_mistake() || move.labels.missed || move.labels.missed_mate)),
      was_lost(move.best().score.clamped() <= kLost),
      loses_queen(wins_queen(move.why->refutation)),
      glyph(move.glyph),
      time(move.time),
      why(std::make_shared<const explain::Explanation>(*move.why)) {
  if (better.solution.empty()) better.solution = {move.best().move()};
  if (move.why->refutation.wins() && !move.why->turns_on_better_move())
    refutation = moves_to_find(move.why->refutation);
}

}  // namespace blindspot::study
