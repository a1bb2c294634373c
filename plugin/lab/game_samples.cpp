#include "plugin/lab/game_samples.hpp"

#include <string>
#include <utility>

#include "core/human/forecaster.hpp"
#include "core/human/tempting_moves.hpp"

namespace blindspot::lab {

std::optional<RatedGame> next_rated_game(api::GameInput& input, const human::RatingSettings& ratings,
                                         const std::function<bool(const training::PlayedGame&)>& wanted) {
  while (auto record = input.next()) {
    auto played = training::PlayedGame::from(record->game, ratings);
    if (played && (!wanted || wanted(*played))) return RatedGame{std::move(record->origin), std::move(*played)};
  }
  return std::nullopt;
}

std::vector<training::PlayedGame> read_rated_games(api::GameInput& input, const human::RatingSettings& ratings) {
  std::vector<training::PlayedGame> games;
  while (auto game = next_rated_game(input, ratings)) games.push_back(std::move(game->played));
  return games;
}

std::vector<cli::Flag> Sampling::flags() {
  return {selection.first_flag(),
          cli::number_flag("--every", "Use one ply in N (" + std::to_string(every) + ")", 1, 1000, every)};
}

std::vector<SampledMove> sample_moves(const training::PlayedGame& game, std::span<const std::size_t> plies,
                                      const human::Policy& policy, const api::Config& settings,
                                      analysis::Evaluator* evaluator) {
  std::vector<SampledMove> samples;
  std::vector<analysis::SearchRequest> requests;
  for (const std::size_t ply : plies) {
    requests.push_back(human::shallow_search(game.history().first(ply), settings.analysis.limits));
    samples.push_back({ply, policy.view(requests.back().history)});
  }
  if (evaluator == nullptr) return samples;

  auto searches = evaluator->search_all(requests);
  std::vector<analysis::SearchRequest> tempting_searches;
  std::vector<SampledMove*> looked_at;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    SampledMove& sample = samples[i];
    sample.shallow = std::move(searches[i]);
    if (auto tempting = human::tempting_moves_request(requests[i].history, sample.view, game.player(sample.ply),
                                                      sample.shallow.iterations, settings.review_options().tempting)) {
      tempting_searches.push_back(std::move(*tempting));
      looked_at.push_back(&sample);
    }
  }
  searches = evaluator->search_all(tempting_searches);
  for (std::size_t i = 0; i < tempting_searches.size(); ++i) looked_at[i]->tempting = std::move(searches[i]);
  return samples;
}

}  // namespace blindspot::lab
