#pragma once

#include "core/human/outcome_model.hpp"
#include "core/human/played_games.hpp"
#include "plugin/cli/game_input.hpp"
#include "plugin/cli/model_job.hpp"

// Positions of rated games with their shallow searches, for training and for measuring models alike.
namespace blindspot {

struct RatedGame {
  Origin origin;
  PlayedGame played;
};

/// The next game that both has ratings and is wanted.
std::optional<RatedGame> next_rated_game(GameInput& input, const std::function<bool(const PlayedGame&)>& wanted);

/// Which plies of the games are used.
struct Sampling {
  GameSelection selection;
  std::size_t every = 1;

  std::vector<Flag> flags();
  /// The first ply taken moves on from game to game, so that all plies and both colours get their turn.
  bool takes(const RatedGame& game, std::size_t ply) const { return (ply + game.origin.index) % every == 0; }
};

struct SampledMove {
  std::size_t ply;
  Policy::View view;
  Search shallow;  ///< empty without an engine
  std::optional<Iteration> look;

  Evidence evidence() const { return {view, shallow.iterations, look ? &*look : nullptr}; }
};

/// Tempting moves get a look only where the game's evaluations say whether a mistake followed.
std::vector<SampledMove> sample_moves(const PlayedGame& game, std::span<const std::size_t> plies, const Policy& policy,
                                      const Settings& settings, Evaluator* evaluator);

struct SampledState {
  GameSoFar so_far;
  std::optional<Score> score;  ///< for the side to move; absent without an engine and once the rules have decided
};

/// The game after each of the given numbers of plies, which must rise.
std::vector<SampledState> sample_states(const History& game, ByColor<int> ratings, std::span<const std::size_t> plies,
                                        const Policy& policy, SearchLimits limits, Evaluator* evaluator);

/// The outcome model learns from, and by default is given, searches of this depth.
inline constexpr std::string_view kOutcomeDefaults = "engine.depth = 8";

}  // namespace blindspot
