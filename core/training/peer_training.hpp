#pragma once

#include <optional>
#include <span>

#include "core/study/plan/game_costs.hpp"
#include "core/study/plan/peer_costs.hpp"

namespace blindspot::training {

/// One side of a game, searched to `PeerCosts::kShallowDepth` and perhaps to `kFullDepth` too.
struct CostedGame {
  study::GameCosts shallow;
  std::optional<study::GameCosts> deep;
};

study::PeerCosts fit_peer_costs(std::span<const CostedGame> games);

/// What one side of a game lost by the fall of its flag; mostly nothing.
struct FlagFall {
  study::Circumstances circumstances;
  double points = 0;
  bool is_regular = false;  ///< the player has many of these games
};

/// Fits losing on time again, on games that tell it apart from leaving. Lichess calls both a time forfeit, so its games
/// without clock times give too high a cost. Regular players, such as our users, lose on time less than those whom they
/// meet, so they set the level.
void refit_losing_on_time(study::PeerCosts& peers, std::span<const FlagFall> sides);

}  // namespace blindspot::training
