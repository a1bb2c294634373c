#include "core/review/review.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/analysis/game_analysis.hpp"
#include "core/analysis/judgement.hpp"
#include "core/analysis/score.hpp"
#include "core/analysis/search.hpp"
#include "core/analysis/search_memo.hpp"
#include "core/analysis/verdict.hpp"
#include "core/chess/clocks.hpp"
#include "core/chess/game.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/player.hpp"
#include "core/chess/position.hpp"
#include "core/explain/explanation.hpp"
#include "core/human/forecaster.hpp"
#include "core/review/trap.hpp"

namespace blindspot::review {
namespace {

void count(const MoveReview& move, SideReview& side) {
  side.inaccuracies += move.labels.judgement == analysis::Judgement::Inaccuracy ? 1 : 0;
  side.mistakes += move.labels.judgement == analysis::Judgement::Mistake ? 1 : 0;
  side.blunders += move.labels.judgement == analysis::Judgement::Blunder ? 1 : 0;
  if (!move.labels.only_move) return;
  ++side.only_moves;
  side.only_moves_found += move.labels.missed ? 0 : 1;
  side.found_by_peers += 1 - move.miss_chance().value_or(0);
}

std::vector<MoveTime> times_of(const Game& game, const analysis::GameAnalysis& analysed,
                               std::span<const Player> players, const human::HumanModels& models) {
  const GameClocks clocks(game);
  std::vector<MoveTime> times;
  for (std::size_t ply = 0; ply < analysed.plies(); ++ply) {
    const auto [before, after, spent] = clocks.moves[ply];
    MoveTime& time = times.emplace_back(MoveTime{before, after, spent});
    if (const auto clock = human::ClockFace::at(clocks, ply, analysed.mover(ply)))
      time.usual = models.thinking.usual_seconds(
          {models.crowd, analysed.history.first(ply), players[ply], *clock, analysed.searches[ply].iterations});
  }
  return times;
}

std::vector<std::size_t> key_moments(std::span<const MoveReview> moves) {
  constexpr std::size_t kMost = 5;
  std::vector<std::size_t> plies;
  for (const MoveReview& move : moves) {
    if (move.weight > 0) plies.push_back(move.ply);
  }
  std::stable_sort(plies.begin(), plies.end(),
                   [&](std::size_t a, std::size_t b) { return moves[a].weight > moves[b].weight; });
  plies.resize(std::min(plies.size(), kMost));
  std::sort(plies.begin(), plies.end());
  return plies;
}

void add_performances(const Game& game, const human::HumanModels& models, GameReview& review) {
  constexpr int kFewestMoves = 10;
  const ByColor<human::Performance> performances = models.strength.performances(models.crowd, game);
  ByColor<int> ratings;
  for (const Color color : kColors) {
    // An opponent of unknown rating is most likely an equal.
    ratings[color] = review.sides[review.sides[color].rating.assumed ? !color : color].rating.on_lichess();
  }
  const ByColor<int> played_like = models.strength.played_like(performances, ratings);
  for (const Color color : kColors) {
    SideReview& side = review.sides[color];
    side.performance = performances[color];
    if (side.performance.moves < kFewestMoves) continue;
    side.played_like = side.rating.roughly_from_lichess(
        side.rating.assumed ? models.strength.estimate({&side.performance, 1}).rating : played_like[color]);
  }
}

std::optional<Color> player_of(ByColor<bool> judged) {
  if (judged[Color::White] == judged[Color::Black]) return std::nullopt;
  return judged[Color::White] ? Color::White : Color::Black;
}

std::optional<StoryError> confirmed_error(const analysis::MoveToJudge& move, const analysis::AnalysisOptions& options,
                                          analysis::SearchMemo& engine) {
  if (move.move.is_null()) return std::nullopt;
  const analysis::Verdict verdict = analysis::verdict_on(move, options, engine);
  if (!verdict.labels.judgement) return std::nullopt;
  return StoryError{move.history.plies(), *verdict.labels.judgement,
                    explain::explain_verdict(move, verdict, {engine, options.limits})};
}

}  // namespace

GameReview review_game(const Game& game, const analysis::AnalysisTask& asked, const ReviewOptions& options,
                       const human::HumanModels& models, analysis::Evaluator& evaluator) {
  analysis::AnalysisTask task = asked;
  if (options.both_sides) task.judged = {{true, true}};
  analysis::SearchMemo engine(evaluator);
  analysis::GameAnalysis analysed = analysis::analyse_game(task, options.analysis, engine);
  GameReview review{task.history, analysed.scores.front()};
  for (const Color side : kColors)
    review.sides[side] = {options.rating.rating_of(game, side), asked.judged[side], task.judged[side],
                          analysed.accuracy(side)};

  std::vector<Player> players;
  for (std::size_t ply = 0; ply < analysed.plies(); ++ply)
    players.push_back(player_at(game, ply, review.sides[analysed.mover(ply)].rating.on_lichess()));
  auto forecasts = human::forecast_game(models, analysed, task.judged, players, options.analysis.only_move,
                                        options.tempting, evaluator);

  // While the policy has the positions at hand.
  add_performances(game, models, review);
  const std::vector<MoveTime> times = times_of(game, analysed, players, models);

  for (std::size_t ply = 0; ply < analysed.plies(); ++ply) {
    SideReview& side = review.sides[analysed.mover(ply)];
    SearchedMove move{.history = task.history.first(ply),
                      .played = analysed.played(ply),
                      .before = analysed.searches[ply].iterations,
                      .replies = analysed.replies[ply],
                      .score_after = analysed.scores[ply + 1].seen_by(!analysed.mover(ply)),
                      .labels = analysed.labels[ply],
                      .nodes = analysed.searches[ply].nodes_spent};
    if (auto& forecast = forecasts[ply]) move.peers = Peers{side.rating, std::move(*forecast)};
    if (move.peers && move.labels.judgement < analysis::Judgement::Mistake)
      move.trap =
          find_trap(move.history, move.before.back(), move.played, move.peers->forecast, options.analysis, engine);
    if (move.labels.is_error())
      move.expected_reply = expected_reply(move.history, move.played, players[ply], models.crowd);
    MoveReview& reviewed = review.moves.emplace_back(review_move(std::move(move), {engine, options.analysis.limits}));
    reviewed.time = times[ply];
    count(reviewed, side);
  }
  review.opening = openings::opening_of(task.history);
  review.key_moments = key_moments(review.moves);
  const auto confirm = [&](std::size_t ply) {
    return confirmed_error({task.history.first(ply), analysed.played(ply)}, options.analysis, engine);
  };
  const auto by_reply = [&](const StoryError& error) {
    const MoveReview& next = review.moves[error.ply + 1];
    const analysis::Line best{error.why.before, error.why.better.line.moves};
    analysis::Line line{error.why.after, {error.why.played, next.played}};
    if (next.reply) line.pv.insert(line.pv.end(), next.reply->pv.begin(), next.reply->pv.end());
    return explain::explain_line(task.history.first(error.ply), line, best, {engine, options.analysis.limits});
  };
  review.story = story_of(game, review.moves, player_of(asked.judged), {confirm, by_reply});
  return review;
}

}  // namespace blindspot::review
