#pragma once

#include "core/analysis/search.hpp"
#include "core/features/player.hpp"
#include "core/features/scene.hpp"
#include "core/learn/dataset.hpp"

// Groups of features that several models share.
namespace blindspot {

/// "player": the rating, the time control and the clock.
void add_player(const Player& player, Features& features);

/// "position": the phase, the material and what hangs.
void add_position(const Scene& scene, Features& features);

/// "move": what a player would say of a move, such as whether it recaptures or gives up material.
void add_move_character(const Scene& scene, Move move, Features& features);

/// The start of a trace that the human models read. It is the same however deep the search went on, so that a
/// chance does not depend on the depth, or on what made a search go deeper.
Trace shallow_part(Trace trace);

/// "search": how the score and the lead of the first line developed. An empty trace gives missing values.
void add_search(Trace shallow, Features& features);

/// How one move fared in a shallow search, under the given group name.
void add_move_in_search(std::string_view group, Trace shallow, Move move, Features& features);

}  // namespace blindspot
