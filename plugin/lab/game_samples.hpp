#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/analysis/search.hpp"
#include "core/human/mistake_model.hpp"
#include "core/human/policy.hpp"
#include "core/training/played_games.hpp"
#include "plugin/api/config.hpp"
#include "plugin/api/sources/game_input.hpp"
#include "plugin/api/sources/origin.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/game_selection.hpp"

// Positions of rated games with their shallow searches, for training and for measuring models alike.
namespace blindspot::lab {

struct RatedGame {
  api::Origin origin;
  training::PlayedGame played;
};

/// The next game that both has ratings and is wanted. `wanted` may be empty, for all.
std::optional<RatedGame> next_rated_game(api::GameInput& input, const human::RatingSettings& ratings,
                                         const std::function<bool(const training::PlayedGame&)>& wanted = {});
std::vector<training::PlayedGame> read_rated_games(api::GameInput& input, const human::RatingSettings& ratings);

/// Which plies of the games are used.
struct Sampling {
  cli::GameSelection selection;
  std::size_t every = 1;

  std::vector<cli::Flag> flags();
  /// The first ply taken moves on from game to game, so that all plies and both colours get their turn.
  bool takes(const RatedGame& game, std::size_t ply) const { return (ply + game.origin.index) % every == 0; }
};

struct SampledMove {
  std::size_t ply;
  human::Policy::View view;
  analysis::Search shallow;   ///< empty without an engine
  analysis::Search tempting;  ///< likewise, and if no move tempts

  human::Evidence evidence() const { return {view, shallow.iterations, tempting.iterations}; }
};

std::vector<SampledMove> sample_moves(const training::PlayedGame& game, std::span<const std::size_t> plies,
                                      const human::Policy& policy, const api::Config& settings,
                                      analysis::Evaluator* evaluator);

}  // namespace blindspot::lab
