#include "core/review/move_review.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/analysis/judgement.hpp"
#include "core/analysis/search.hpp"
#include "core/base/text.hpp"
#include "core/chess/game.hpp"
#include "core/chess/history.hpp"
#include "core/chess/position.hpp"
#include "core/explain/reason.hpp"
#include "core/tactics/position_context.hpp"

namespace blindspot::review {
namespace {

std::optional<human::HumanMove> trap_of(const MoveReview& review) {
  constexpr double kTempting = 0.25;
  if (!review.peers || review.is_mistake() || review.best().score <= kLostAnyway) return std::nullopt;
  for (const human::HumanMove& human : review.peers->forecast.moves) {
    if (human.chance < kTempting) break;
    if (human.move != review.played && human.loses == true) return human;
  }
  return std::nullopt;
}

bool is_hard_find(const MoveReview& review, const History& history) {
  return review.labels.only_move && !review.labels.missed && review.real_miss_chance() >= kHardMove &&
         !tactics::PositionContext(history).is_recapture(review.played);
}

std::optional<Glyph> glyph_of(const MoveReview& review, const History& history) {
  constexpr std::array kGlyphs{Glyph::Dubious, Glyph::Mistake, Glyph::Blunder};
  if (review.labels.judgement) return kGlyphs[static_cast<std::size_t>(*review.labels.judgement)];
  return is_hard_find(review, history) ? std::optional(Glyph::Good) : std::nullopt;
}

/// On the scale of Win% points lost: the hardest find ranks with a large blunder, and a sure trap with a small one.
double weight_of(const MoveReview& review) {
  double weight = review.is_mistake() ? review.loss() : 0;
  if (review.labels.missed || review.labels.missed_mate) weight = std::max(weight, analysis::kMistakeDrop);
  if (review.glyph == Glyph::Good) weight = 25 * review.real_miss_chance().value_or(0);
  return review.trap ? std::max(weight, 15 * review.trap->chance) : weight;
}

std::string reason_of(const MoveReview& review, History history) {
  std::vector<std::string> reasons;
  if (!review.labels.missed_mate) reasons.push_back(explain::what_is_missed(history, review.best()));
  history.play(review.played);
  if (review.reply) reasons.push_back(explain::what_is_allowed(history, *review.reply));
  std::erase(reasons, "");
  return join(reasons, " and ");
}

}  // namespace

std::optional<double> MoveReview::miss_chance() const {
  if (!peers || !peers->forecast.miss) return std::nullopt;
  return peers->forecast.miss->at(peers->rating.on_lichess());
}

std::optional<double> MoveReview::real_miss_chance() const {
  const auto chance = miss_chance();
  return chance ? std::optional(std::max(0.0, *chance - peers->forecast.equal_mates)) : std::nullopt;
}

std::optional<int> MoveReview::found_by_most_from() const {
  const auto from = miss_chance() ? peers->forecast.miss->found_by_most_from() : std::nullopt;
  if (!from) return std::nullopt;
  return (std::max(peers->rating.from_lichess(*from), 100) + 25) / 50 * 50;
}

MoveReview review_move(SearchedMove move, analysis::Evaluator* /*evaluator*/) {
  const Position& position = move.history.current();
  const analysis::Iteration& deepest = move.before.back();
  MoveReview review{.ply = move.history.plies(),
                    .position = position,
                    .variant = move.history.variant(),
                    .played = move.played,
                    .before = {deepest.best().score, position.turn()},
                    .after = {move.score_after, !position.turn()},
                    .lines = deepest.lines,
                    .reply = move.after.empty() ? std::nullopt : std::optional(move.after.back().best()),
                    .depth = deepest.depth,
                    .settled_depth = analysis::depth_held_from(move.before, deepest.best().move()).value_or(0),
                    .nodes = move.nodes,
                    .labels = move.labels,
                    .peers = std::move(move.peers)};
  review.trap = trap_of(review);
  review.glyph = glyph_of(review, move.history);
  review.weight = weight_of(review);
  if (review.is_mistake() || review.labels.missed) review.reason = reason_of(review, move.history);
  return review;
}

}  // namespace blindspot::review
