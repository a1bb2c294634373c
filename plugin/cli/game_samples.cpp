#include "plugin/cli/game_samples.hpp"

namespace blindspot {

std::optional<RatedGame> next_rated_game(GameInput& input, const std::function<bool(const PlayedGame&)>& wanted) {
  while (auto record = input.next()) {
    auto played = PlayedGame::from(record->game);
    if (played && wanted(*played)) return RatedGame{std::move(record->origin), std::move(*played)};
  }
  return std::nullopt;
}

std::vector<Flag> Sampling::flags() {
  return {selection.first_flag(),
          number_flag("--every", "Use one ply in N (" + std::to_string(every) + ")", 1, 1000, every)};
}

std::vector<SampledMove> sample_moves(const PlayedGame& game, std::span<const std::size_t> plies, const Policy& policy,
                                      const Settings& settings, Evaluator* evaluator) {
  std::vector<SampledMove> samples;
  std::vector<SearchRequest> requests;
  for (const std::size_t ply : plies) {
    requests.push_back(shallow_search(game.history().first(ply), settings.analysis.limits));
    samples.push_back({ply, policy.view(requests.back().history)});
  }
  if (evaluator == nullptr) return samples;

  auto searches = evaluator->search_all(requests);
  std::vector<SearchRequest> looks;
  std::vector<SampledMove*> looked_at;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    SampledMove& sample = samples[i];
    sample.shallow = std::move(searches[i]);
    if (!game.was_mistake(sample.ply).has_value()) continue;
    if (auto look = look_at_tempting_moves(requests[i].history, sample.view, game.player(sample.ply),
                                           sample.shallow.iterations, settings.tempting)) {
      looks.push_back(std::move(*look));
      looked_at.push_back(&sample);
    }
  }
  searches = evaluator->search_all(looks);
  for (std::size_t i = 0; i < looks.size(); ++i) looked_at[i]->look = searches[i].deepest();
  return samples;
}

std::vector<SampledState> sample_states(const History& game, ByColor<int> ratings, std::span<const std::size_t> plies,
                                        const Policy& policy, SearchLimits limits, Evaluator* evaluator) {
  std::vector<SampledState> states;
  std::vector<SearchRequest> requests;
  GameSoFar so_far(policy, game.first(0), ratings);
  for (const std::size_t ply : plies) {
    while (so_far.history().plies() < ply) so_far.play(game.moves()[so_far.history().plies()]);
    states.push_back({so_far});
    if (!so_far.decided()) requests.push_back({so_far.history(), limits});
  }
  if (evaluator == nullptr) return states;
  const auto searches = evaluator->search_all(requests);
  auto search = searches.begin();
  for (SampledState& state : states) {
    if (!state.so_far.decided()) state.score = (search++)->deepest().best().score;
  }
  return states;
}

}  // namespace blindspot
