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

}  // namespace blindspot::training
