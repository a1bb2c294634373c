#pragma once

#include <string_view>

#include "core/analysis/search.hpp"
#include "core/chess/move.hpp"
#include "core/chess/player.hpp"
#include "core/learn/dataset.hpp"
#include "core/tactics/position_context.hpp"

// Groups of features that several models share.
namespace blindspot::features {

/// "player": the rating, the time control and the clock.
void add_player(const Player& player, learn::Features& features);

/// "position": the phase, the material and what hangs.
void add_position(const tactics::PositionContext& context, learn::Features& features);

/// "move": what a player would say of a move, such as whether it recaptures or gives up material.
void add_move_character(const tactics::PositionContext& context, Move move, learn::Features& features);

/// The start of a search that the human models read. It is the same however deep the search went on, so that a
/// chance does not depend on the depth, or on what made a search go deeper.
analysis::Iterations shallow_part(analysis::Iterations iterations);

/// "search": how the score and the lead of the first line developed. An empty search gives missing values.
void add_search(analysis::Iterations shallow, learn::Features& features);

/// How one move fared in a shallow search, under the given group name.
void add_move_in_search(std::string_view group, analysis::Iterations shallow, Move move, learn::Features& features);

}  // namespace blindspot::features
