#include "core/study/plan/player_error.hpp"

#include <algorithm>

#include "core/analysis/judgement.hpp"
#include "core/chess/piece.hpp"
#include "core/explain/spoils.hpp"
#include "core/explain/wording.hpp"
#include "core/review/note.hpp"

namespace blindspot::study {
namespace {

bool wins_queen(const explain::Idea& idea) {
  if (idea.aim != explain::Idea::Aim::Material) return false;
  const auto won = explain::spoils_of(idea.counted_from, idea.line.after(idea.collected), idea.line.start.turn()).won;
  return std::find(won.begin(), won.end(), Role::Queen) != won.end();
}

}  // namespace

std::vector<Move> moves_to_find(const explain::Idea& idea) {
  // A longer line is one of many, and no person could be asked for the engine's.
  constexpr std::size_t kMostPlies = 7;
  using Aim = explain::Idea::Aim;
  const std::vector<Move>& moves = idea.line.moves;
  std::size_t plies = idea.aim == Aim::Mate || idea.aim == Aim::Draw ? moves.size() : 1;
  if (idea.aim == Aim::Material && !idea.tactic.is_plain_capture) plies = idea.collected;
  plies = plies > kMostPlies + 1 || plies == 0 ? 1 : plies - (plies + 1) % 2;
  return {moves.begin(), moves.begin() + static_cast<std::ptrdiff_t>(std::min(plies, moves.size()))};
}

PlayerError::PlayerError(std::size_t game_number, const History& history, const review::MoveReview& move)
    : game(game_number),
      ply(move.ply),
      played(move.played),
      better{history.recent(), moves_to_find(move.why->better)},
      loss(std::max(move.loss(), 0.0)),
      miss_chance(move.real_miss_chance().value_or(0.5)),
      is_serious(move.is_mistake() || move.labels.missed || move.labels.missed_mate),
      was_lost(move.best().score.clamped() <= -analysis::kDecisiveLead),
      loses_queen(wins_queen(move.why->refutation)),
      title(review::move_title(move)),
      reason(explain::reason_in_words(*move.why)),
      better_text(explain::move_with_aim("Best is", move.why->better)) {
  if (better.solution.empty()) better.solution = {move.best().move()};
  if (move.why->refutation.wins() && move.why->leads_with_refutation())
    refutation = moves_to_find(move.why->refutation);
}

}  // namespace blindspot::study
