#include "core/human/forecaster.hpp"

#include <deque>
#include <numeric>

#include "core/chess/legal_moves.hpp"
#include "core/features/situation.hpp"
#include "core/human/played_games.hpp"

namespace blindspot {

Forecaster::Forecaster(const HumanModels& models, const History& history, const Player& player, Trace trace,
                       OnlyMoveRule rule)
    : models_(models),
      history_(history),
      player_(player),
      trace_(trace),
      only_move_(!trace.empty() && rule.holds(trace.back())),
      view_(models.policy.view(history)) {}

Evidence Forecaster::evidence(const Iteration* look) const { return {view_, shallow_part(trace_), look}; }

std::optional<SearchRequest> Forecaster::wanted_look(TemptingOptions options) const {
  return trace_.empty() ? std::nullopt
                        : look_at_tempting_moves(history_, view_, player_, shallow_part(trace_), options);
}

MissCurve Forecaster::miss_curve(Move move) const {
  if (view_.moves().size() == 1) return MissCurve([](int /*rating*/) { return 0.0; });
  MissCase subject{{history_, player_, move}};
  if (trace_.empty()) return models_.miss.curve(models_.policy, subject);
  const Iteration& deepest = trace_.back();
  // The miss model has seen only moves alone. One with no policy is all there is to ask, so it is asked regardless.
  if (models_.miss.uses_policy() && !(only_move_ && move == deepest.best().move())) {
    return MissCurve([&](int rating) {
      return 1 - models_.mistakes.move_chances(evidence(), player_.rated(rating))[view_.place_of(move)];
    });
  }
  if (const Line* line = deepest.line_of(move)) {
    subject.deep = {line->pv, line->score, deepest.lines[line == &deepest.best() ? 1 : 0].score};
    const Trace shallow = shallow_part(trace_);
    subject.shallow.assign(shallow.begin(), shallow.end());
  }
  return models_.miss.curve(models_.policy, subject);
}

Move Forecaster::likeliest_move() const {
  const auto chances = models_.mistakes.move_chances(evidence(), player_);
  return view_.moves()[std::max_element(chances.begin(), chances.end()) - chances.begin()];
}

void Forecaster::add_search_results(HumanMove& human, const Iteration* look) const {
  const Iteration& deepest = trace_.back();
  const auto loses = [](const Iteration& against, const Line& line) {
    return drop(against.best().score, line.score) >= kMistakeDrop;
  };
  if (const Line* line = deepest.line_of(human.move)) {
    human.line = *line;
    human.loses = loses(deepest, *line);
    return;
  }
  // A move without a line is no better than the last line.
  if (loses(deepest, deepest.lines.back())) human.loses = true;
  const Line* seen = look != nullptr ? look->line_of(human.move) : nullptr;
  if (seen == nullptr) return;
  // The look is shallower than the search, so its loss has to show against the best move at both depths.
  const bool shown = loses(deepest, *seen) && loses(up_to_depth(trace_, look->depth).back(), *seen);
  if (shown || !human.loses) {
    human.line = *seen;
    human.loses = shown;
  }
}

PositionForecast Forecaster::forecast(const Iteration* look, bool always_miss) const {
  PositionForecast result;
  result.mistake_chance = models_.mistakes.mistake_chance(evidence(look), player_);
  auto chances = models_.mistakes.move_chances(evidence(), player_);
  if (!trace_.empty() && (only_move_ || always_miss)) {
    // The best move's share is the one from the miss chance, so that the two never contradict each other.
    const std::size_t best = view_.place_of(trace_.back().best().move());
    result.miss = miss_curve(trace_.back().best().move());
    const auto miss = static_cast<float>(result.miss->at(player_.rating));
    chances[best] = 0;
    const float others = std::max(std::accumulate(chances.begin(), chances.end(), 0.0F), 1e-12F);
    for (float& chance : chances) chance *= miss / others;
    chances[best] = 1 - miss;
  }
  for (std::size_t place = 0; place < chances.size(); ++place) {
    HumanMove& human = result.moves.emplace_back(HumanMove{view_.moves()[place], chances[place]});
    if (trace_.empty()) continue;
    add_search_results(human, look);
    const Line& best = trace_.back().best();
    if (!best.score.mates() || human.move == best.move()) continue;
    if ((human.line && human.line->score == best.score) || is_checkmate(history_.current().after(human.move)))
      result.equal_mates += human.chance;
  }
  std::stable_sort(result.moves.begin(), result.moves.end(),
                   [](const HumanMove& a, const HumanMove& b) { return a.chance > b.chance; });
  return result;
}

std::vector<std::optional<PositionForecast>> forecast_game(const HumanModels& models, GameAnalysis& analysis,
                                                           ByColor<bool> judged, std::span<const Player> players,
                                                           OnlyMoveRule rule, TemptingOptions tempting,
                                                           Evaluator& evaluator) {
  struct Pending {
    std::size_t ply;
    Forecaster forecaster;
    std::optional<std::size_t> request;
  };
  std::deque<History> histories;
  std::vector<Pending> pending;
  std::vector<SearchRequest> requests;
  for (std::size_t ply = 0; ply < analysis.plies(); ++ply) {
    if (!judged[analysis.mover(ply)] || analysis.played(ply).is_null()) continue;
    const History& history = histories.emplace_back(analysis.history.first(ply));
    Pending& added =
        pending.emplace_back(Pending{ply, {models, history, players[ply], analysis.searches[ply].iterations, rule}});
    if (auto request = added.forecaster.wanted_look(tempting)) {
      added.request = requests.size();
      requests.push_back(std::move(*request));
    }
  }
  const auto looks = evaluator.search_all(requests);
  std::vector<std::optional<PositionForecast>> forecasts(analysis.plies());
  for (const auto& [ply, forecaster, request] : pending) {
    if (request) analysis.searches[ply].nodes_spent += looks[*request].nodes_spent;
    const MoveVerdict& verdict = analysis.verdicts[ply];
    forecasts[ply] =
        forecaster.forecast(request ? &looks[*request].deepest() : nullptr, verdict.judgement || verdict.missed_mate);
  }
  return forecasts;
}

Prediction predict(const Question& question, const HumanModels& models, const AnalysisOptions& options,
                   Evaluator* evaluator) {
  SearchRequest request{question.history, options.limits};
  request.is_enough = [&options, move = question.best](Trace trace) {
    if (options.exact) return false;
    if (trace.back().depth < StoppingRule::kLeastDepth) return false;
    const bool has_been_shown =
        std::any_of(trace.begin(), trace.end(), [&](const Iteration& i) { return i.line_of(move) != nullptr; });
    return !has_been_shown || !options.stopping.only_move_in_doubt(trace, options.only_move, options.limits.depth);
  };
  const Search search = evaluator != nullptr ? evaluator->search(request) : Search();
  const Forecaster forecaster(models, question.history, question.player, search.iterations, options.only_move);
  return {forecaster.miss_curve(question.best).at(question.player.rating),
          models.miss.uses_policy() ? std::optional(forecaster.likeliest_move()) : std::nullopt};
}

SearchRequest shallow_search(const History& history, SearchLimits limits) {
  limits.depth = std::min(limits.depth, StoppingRule::kLeastDepth);
  return {history, limits};
}

}  // namespace blindspot
