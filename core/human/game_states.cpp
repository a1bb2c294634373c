#include "core/human/game_states.hpp"

#include <cstddef>
#include <numeric>
#include <span>
#include <vector>

#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"
#include "core/chess/piece.hpp"
#include "core/human/outcome_model.hpp"
#include "core/human/policy.hpp"

namespace blindspot::human {

std::vector<SampledState> sample_states(const History& game, ByColor<int> ratings, std::span<const std::size_t> plies,
                                        const Policy& policy, analysis::SearchLimits limits,
                                        analysis::Evaluator* evaluator) {
  std::vector<SampledState> states;
  std::vector<analysis::SearchRequest> requests;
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

std::vector<OutcomeChances> chances_over_game(const History& game, ByColor<int> ratings, const Policy& policy,
                                              const OutcomeModel& model, analysis::SearchLimits limits,
                                              analysis::Evaluator* evaluator) {
  std::vector<std::size_t> plies(game.plies());
  std::iota(plies.begin(), plies.end(), 1);
  std::vector<OutcomeChances> chances;
  for (const auto& [so_far, score] : sample_states(game, ratings, plies, policy, limits, evaluator))
    chances.push_back(model.chances(so_far, score));
  return chances;
}

}  // namespace blindspot::human
