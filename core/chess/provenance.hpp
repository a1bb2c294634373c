#pragma once

#include <string>
#include <string_view>

#include "core/chess/game.hpp"

// Where, when and how seriously a game was played.
namespace blindspot::inline chess {

/// "lichess" or "chess.com", where the players' names are accounts of that site; otherwise empty.
std::string_view site_of(const Game& game);

/// The site's own id of the game that an address leads to, as in "lichess:q7ZvsdUF". Empty for any other text.
std::string site_id_in(std::string_view address);
/// Empty if the game has none.
std::string site_id_of(const Game& game);

/// The day and, if a tag gives it, the time, so that games sort by it. An ambiguous date counts as the earlier day.
std::string time_played(const Game& game);

/// Unrated, or against a computer or a coach. People do not play those as they do their other games.
bool is_casual(const Game& game);

/// PGN writes question marks and dashes for what is not known.
bool is_blank_tag(std::string_view value);

}  // namespace blindspot::inline chess
