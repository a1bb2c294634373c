#include "core/review/move_review.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/analysis/judgement.hpp"
#include "core/analysis/search.hpp"
#include "core/chess/game.hpp"
#include "core/chess/history.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/position.hpp"
#include "core/explain/idea.hpp"
#include "core/review/trap.hpp"
#include "core/tactics/position_context.hpp"

namespace blindspot::review {
namespace {

std::optional<Glyph> glyph_for(const MoveReview& review) {
  if (review.labels.judgement) return glyph_of(*review.labels.judgement);
  // To take what is plainly there earns no praise, however many overlook it.
  const bool is_hard = review.real_miss_chance() >= kHardMove && !review.peers->forecast.has_plain_tactic;
  return review.found && review.labels.only_move && is_hard ? std::optional(Glyph::Good) : std::nullopt;
}

/// On the scale of Win% points lost: the hardest find ranks with a large blunder, and a sure trap with a small one.
double weight_of(const MoveReview& review) {
  double weight = review.is_mistake() ? review.loss() : 0;
  if (review.labels.missed || review.labels.missed_mate) weight = std::max(weight, analysis::kMistakeDrop);
  if (review.glyph == Glyph::Good) weight = 25 * review.real_miss_chance().value_or(0);
  return review.trap ? std::max(weight, 15 * review.trap->chance) : weight;
}

/// One that nearly everyone finds, such as a recapture, needs no remark.
bool is_notable_find(const MoveReview& review, const History& history) {
  constexpr double kSomeMissIt = 0.15;
  return review.labels.only_move && !review.labels.missed && review.real_miss_chance() >= kSomeMissIt &&
         !tactics::PositionContext(history).is_recapture(review.played);
}

void explain_good_move(MoveReview& review, const History& history, const explain::Searcher& searcher) {
  if (review.peers && review.played == review.best().move())
    review.found = explain::explain_sacrifice(history, review.best(), searcher);
  review.is_sacrifice = review.found.has_value();
  if (review.is_sacrifice || !is_notable_find(review, history)) return;
  review.found = explain::explain_best(history, review.best(), searcher);
  const auto& idea = review.found->idea;
  const bool is_clear = idea && (explain::is_concrete(*idea) || explain::topic_of(idea->id) == explain::Topic::Defence);
  if (!is_clear && !review.trap)
    review.rival = explain::explain_line(history, review.lines[1], review.best(), searcher);
}

}  // namespace

Glyph glyph_of(analysis::Judgement judgement) {
  constexpr std::array kGlyphs{Glyph::Dubious, Glyph::Mistake, Glyph::Blunder};
  return kGlyphs[static_cast<std::size_t>(judgement)];
}

std::optional<Move> expected_reply(const History& history, Move move, const Player& mover,
                                   const human::Policy& people) {
  constexpr float kNatural = 0.4F;
  const History next = history.after(move);
  if (!has_legal_move(next.current())) return std::nullopt;
  const human::Policy::View view = people.view(next);
  const human::MoveOdds odds = view.odds(mover);
  const std::size_t likeliest = odds.ranking().front();
  return odds.played[likeliest] >= kNatural ? std::optional(view.moves()[likeliest]) : std::nullopt;
}

bool MoveTime::is_hasty() const {
  constexpr double kAGlance = 2;  // seconds
  return spent && usual && *usual >= kAGlance && *spent <= *usual / 2;
}

double MoveTime::overtime() const { return spent && usual ? std::max(*spent - 2 * *usual, 0.0) : 0; }

std::optional<double> Peers::miss_chance() const {
  return forecast.miss ? std::optional(forecast.miss->at(rating.on_lichess())) : std::nullopt;
}

std::optional<double> Peers::real_miss_chance() const {
  const auto chance = miss_chance();
  return chance ? std::optional(std::max(0.0, *chance - forecast.equal_mates)) : std::nullopt;
}

double Peers::mistake_chance_with(Move mistake) const {
  double known = 0;
  for (const human::HumanMove& human : forecast.moves)
    known += human.move == mistake || human.loses == true ? human.chance : 0;
  return std::max(known, forecast.mistake_chance);
}

std::optional<int> Peers::found_by_most_from() const {
  const auto from = forecast.miss ? forecast.miss->found_by_most_from() : std::nullopt;
  if (!from) return std::nullopt;
  return (std::max(rating.from_lichess(*from), 100) + 25) / 50 * 50;
}

MoveReview review_move(SearchedMove move, const explain::Searcher& searcher) {
  const Position& position = move.history.current();
  const analysis::Iteration& deepest = move.before.back();
  MoveReview review{.ply = move.history.plies(),
                    .position = position,
                    .variant = move.history.variant(),
                    .played = move.played,
                    .before = {deepest.best().score, position.turn()},
                    .after = {move.score_after, !position.turn()},
                    .lines = deepest.lines,
                    .reply = move.replies.empty() ? std::nullopt : std::optional(move.replies.front()),
                    .depth = deepest.depth,
                    .settled_depth = analysis::depth_held_from(move.before, deepest.best().move()).value_or(0),
                    .nodes = move.nodes,
                    .labels = move.labels,
                    .peers = std::move(move.peers),
                    .trap = std::move(move.trap),
                    .book = analysis::is_book_move(move.history, move.played)};
  if (review.is_error() && !is_checkmate(position.after(move.played)))
    review.why =
        explain::explain_move(move.history, move.played, review.best(), move.replies, searcher, move.expected_reply);
  for (human::HumanMove& human :
       review.peers ? std::span(review.peers->forecast.moves) : std::span<human::HumanMove>()) {
    if (human.move == move.played && human.loses == true) human.loses = review.is_mistake();
  }
  if (!review.is_error()) explain_good_move(review, move.history, searcher);
  review.glyph = glyph_for(review);
  review.weight = weight_of(review);
  return review;
}

}  // namespace blindspot::review
