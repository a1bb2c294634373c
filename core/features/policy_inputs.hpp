#pragma once

#include <span>

#include "core/features/player.hpp"
#include "core/features/scene.hpp"
#include "core/learn/choice_network.hpp"

// The human move policy's view of chess. A change here needs a newly trained policy.
namespace blindspot {

/// Appends the position and each of `moves`, all from the mover's side of the board.
void add_policy_inputs(const Scene& scene, std::span<const Move> moves, ChoiceInputs& inputs);

Chooser policy_chooser(const Player& player);

ChoiceShape policy_shape();

}  // namespace blindspot
