#include "core/human/forecaster.hpp"

#include <algorithm>
#include <cstddef>
#include <deque>
#include <numeric>
#include <utility>

#include "core/analysis/endings.hpp"
#include "core/analysis/judgement.hpp"
#include "core/analysis/stopping_rule.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/features/situation.hpp"
#include "core/human/miss_inputs.hpp"

namespace blindspot::human {

Forecaster::Forecaster(const HumanModels& models, const History& history, const Player& player,
                       analysis::Iterations iterations, analysis::OnlyMoveRule rule)
    : models_(models),
      history_(history),
      player_(player),
      iterations_(iterations),
      only_move_(!iterations.empty() && rule.holds(iterations.back())),
      view_(models.policy.view(history)),
      plain_(models.miss.uses_policy() ? PlainTactic::in(history) : std::nullopt) {
  if (plain_ && (plain_->moves.size() == view_.moves().size() || !is_sound(*plain_))) plain_.reset();
  if (plain_) plain_miss_ = models.plain.curve({models.policy, history, *plain_}, player_);
}

bool Forecaster::is_sound(const PlainTactic& tactic) const {
  constexpr float kLooksPoisoned = 0.25F;
  if (tactic.is_mate) return true;
  if (!iterations_.empty()) return tactic.is_played_by(features::shallow_part(iterations_).back().best().move());
  return view_.odds(player_).mistaken[view_.index_of(tactic.moves[0])] < kLooksPoisoned;
}

std::vector<float> Forecaster::move_chances(analysis::Iterations tempting, int rating) const {
  std::vector<float> chances = models_.mistakes.move_chances(evidence(tempting), player_.rated(rating));
  if (!plain_) return chances;
  double found = 1e-12;
  double missed = 1e-12;
  for (std::size_t at = 0; at < chances.size(); ++at)
    (plain_->is_played_by(view_.moves()[at]) ? found : missed) += chances[at];
  const double miss = plain_miss_->at(rating);
  for (std::size_t at = 0; at < chances.size(); ++at)
    chances[at] *= static_cast<float>(plain_->is_played_by(view_.moves()[at]) ? (1 - miss) / found : miss / missed);
  return chances;
}

Evidence Forecaster::evidence(analysis::Iterations tempting) const {
  return {view_, features::shallow_part(iterations_), tempting};
}

std::optional<analysis::SearchRequest> Forecaster::tempting_request(TemptingOptions options) const {
  return iterations_.empty()
             ? std::nullopt
             : tempting_moves_request(history_, view_, player_, features::shallow_part(iterations_), options);
}

analysis::Search Forecaster::search_tempting(TemptingOptions options, analysis::Evaluator& evaluator) const {
  const auto request = tempting_request(options);
  return request ? evaluator.search(*request) : analysis::Search();
}

MissCurve Forecaster::miss_curve(Move move) const {
  if (view_.moves().size() == 1) return MissCurve([](int /*rating*/) { return 0.0; });
  const auto not_played = [&](int rating) { return 1 - move_chances({}, rating)[view_.index_of(move)]; };
  if (plain_) return MissCurve(not_played);
  MissCase subject{{history_, player_, move}};
  if (iterations_.empty()) return models_.miss.curve(models_.policy, subject);
  const analysis::Iteration& deepest = iterations_.back();
  // The miss model has seen only moves alone. One with no policy is all there is to ask, so it is asked regardless.
  if (models_.miss.uses_policy() && !(only_move_ && move == deepest.best().move())) return MissCurve(not_played);
  if (const analysis::Line* line = deepest.line_of(move)) {
    subject.deep = {line->pv, line->score, deepest.lines[line == &deepest.best() ? 1 : 0].score};
    const analysis::Iterations shallow = features::shallow_part(iterations_);
    subject.shallow.assign(shallow.begin(), shallow.end());
  }
  return models_.miss.curve(models_.policy, subject);
}

Move Forecaster::likeliest_move(analysis::Iterations tempting) const {
  const auto chances = move_chances(tempting, player_.rating);
  return view_.moves()[std::max_element(chances.begin(), chances.end()) - chances.begin()];
}

void Forecaster::add_search_results(HumanMove& human, analysis::Iterations tempting) const {
  const analysis::Iteration& deepest = iterations_.back();
  const auto loses = [](const analysis::Iteration& against, const analysis::Line& line) {
    return analysis::drop(against.best().score, line.score) >= analysis::kMistakeDrop;
  };
  if (const analysis::Line* line = deepest.line_of(human.move)) {
    human.line = *line;
    human.loses = loses(deepest, *line);
    return;
  }
  if (analysis::is_book_win(history_.current().after(human.move), history_.current().turn())) {
    human.loses = false;
    return;
  }
  // A move without a line is no better than the last line.
  if (loses(deepest, deepest.lines.back())) human.loses = true;
  const analysis::Line* seen = tempting.empty() ? nullptr : tempting.back().line_of(human.move);
  if (seen == nullptr) return;
  // The look is shallower than the search, so its loss has to show against the best move at both depths.
  const bool shown =
      loses(deepest, *seen) && loses(analysis::up_to_depth(iterations_, tempting.back().depth).back(), *seen);
  if (shown || !human.loses) {
    human.line = *seen;
    human.loses = shown;
  }
}

PositionForecast Forecaster::forecast(analysis::Iterations tempting, bool always_miss) const {
  PositionForecast result{.has_plain_tactic = plain_.has_value()};
  result.mistake_chance = models_.mistakes.mistake_chance(evidence(tempting), player_);
  auto chances = move_chances(tempting, player_.rating);
  if (!iterations_.empty() && (only_move_ || always_miss)) {
    // The best move's share is the one from the miss chance, so that the two never contradict each other.
    const std::size_t best = view_.index_of(iterations_.back().best().move());
    result.miss = miss_curve(iterations_.back().best().move());
    const auto miss = static_cast<float>(result.miss->at(player_.rating));
    chances[best] = 0;
    const float others = std::max(std::accumulate(chances.begin(), chances.end(), 0.0F), 1e-12F);
    for (float& chance : chances) chance *= miss / others;
    chances[best] = 1 - miss;
  }
  for (std::size_t at = 0; at < chances.size(); ++at) {
    HumanMove& human = result.moves.emplace_back(HumanMove{view_.moves()[at], chances[at]});
    if (iterations_.empty()) continue;
    add_search_results(human, tempting);
    const analysis::Line& best = iterations_.back().best();
    if (!best.score.mates() || human.move == best.move()) continue;
    if ((human.line && human.line->score == best.score) || is_checkmate(history_.current().after(human.move)))
      result.equal_mates += human.chance;
  }
  std::stable_sort(result.moves.begin(), result.moves.end(),
                   [](const HumanMove& a, const HumanMove& b) { return a.chance > b.chance; });
  return result;
}

namespace {

bool needs_miss_curve(const analysis::MoveLabels& labels) { return labels.judgement || labels.missed_mate; }

/// Every position that the forecasts of a game will ask the policy about, so that it can take them as one batch.
std::vector<History> positions_read(const analysis::GameAnalysis& game) {
  std::vector<History> histories;
  History history = game.history.first(0);
  for (std::size_t ply = 0; ply < game.plies(); history.play(game.played(ply++))) {
    histories.push_back(history);
    if (!game.labels[ply].only_move && !needs_miss_curve(game.labels[ply])) continue;
    const auto& line = game.searches[ply].deepest().best().pv;
    History ahead = history;
    for (std::size_t step = 1; step < std::min(line.size(), MissInputs::kPliesWithPolicy); ++step) {
      ahead.play(line[step - 1]);
      histories.push_back(ahead);
    }
  }
  return histories;
}

}  // namespace

std::vector<std::optional<PositionForecast>> forecast_game(const HumanModels& models, analysis::GameAnalysis& analysis,
                                                           ByColor<bool> judged, std::span<const Player> players,
                                                           analysis::OnlyMoveRule rule, TemptingOptions tempting,
                                                           analysis::Evaluator& evaluator) {
  struct Pending {
    std::size_t ply;
    Forecaster forecaster;
    std::optional<std::size_t> request;
  };
  const auto read = positions_read(analysis);
  models.policy.views(read);
  std::deque<History> histories;
  std::vector<Pending> pending;
  std::vector<analysis::SearchRequest> requests;
  for (std::size_t ply = 0; ply < analysis.plies(); ++ply) {
    if (!judged[analysis.mover(ply)] || analysis.played(ply).is_null()) continue;
    const History& history = histories.emplace_back(analysis.history.first(ply));
    Pending& added =
        pending.emplace_back(Pending{ply, {models, history, players[ply], analysis.searches[ply].iterations, rule}});
    if (auto request = added.forecaster.tempting_request(tempting)) {
      added.request = requests.size();
      requests.push_back(std::move(*request));
    }
  }
  const auto tempting_searches = evaluator.search_all(requests);
  models.policy.views(read);  // other games may have pushed them out of the cache meanwhile
  std::vector<std::optional<PositionForecast>> forecasts(analysis.plies());
  for (const auto& [ply, forecaster, request] : pending) {
    if (request) analysis.searches[ply].nodes_spent += tempting_searches[*request].nodes_spent;
    forecasts[ply] = forecaster.forecast(request ? tempting_searches[*request].iterations : analysis::Iterations(),
                                         needs_miss_curve(analysis.labels[ply]));
  }
  return forecasts;
}

Prediction predict(const analysis::MoveQuery& query, const HumanModels& models,
                   const analysis::AnalysisOptions& options, TemptingOptions tempting, analysis::Evaluator* evaluator) {
  analysis::SearchRequest request{query.history, options.limits};
  request.is_enough = [&options, move = query.best](analysis::Iterations iterations) {
    if (options.exact) return false;
    if (iterations.back().depth < analysis::StoppingRule::kLeastDepth) return false;
    const bool has_been_shown = std::any_of(iterations.begin(), iterations.end(),
                                            [&](const analysis::Iteration& i) { return i.line_of(move) != nullptr; });
    return !has_been_shown || !options.stopping.only_move_in_doubt(iterations, options.only_move, options.limits.depth);
  };
  const analysis::Search search = evaluator != nullptr ? evaluator->search(request) : analysis::Search();
  const Forecaster forecaster(models, query.history, query.player, search.iterations, options.only_move);
  const double miss_chance = forecaster.miss_curve(query.best).at(query.player.rating);
  if (!models.miss.uses_policy()) return {miss_chance};
  const analysis::Search look =
      evaluator != nullptr ? forecaster.search_tempting(tempting, *evaluator) : analysis::Search();
  return {miss_chance, forecaster.likeliest_move(look.iterations)};
}

analysis::SearchRequest shallow_search(const History& history, analysis::SearchLimits limits) {
  limits.depth = std::min(limits.depth, analysis::StoppingRule::kLeastDepth);
  return {history, limits};
}

}  // namespace blindspot::human
