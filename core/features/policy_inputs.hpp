#pragma once

#include <span>

#include "core/chess/move.hpp"
#include "core/chess/player.hpp"
#include "core/learn/choice_network.hpp"
#include "core/learn/sparse_rows.hpp"
#include "core/tactics/position_context.hpp"

// The human move policy's view of chess. A change here needs a newly trained policy.
namespace blindspot::features {

/// Appends the position and each of `moves`, all from the mover's side of the board.
void add_policy_inputs(const tactics::PositionContext& context, std::span<const Move> moves,
                       learn::ChoiceInputs& inputs);

learn::Conditioning policy_conditioning(const Player& player);

learn::ChoiceShape policy_shape();

}  // namespace blindspot::features
