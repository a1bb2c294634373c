#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/chess/game.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/time_control.hpp"

// What a game's tags and comments say about its players, clocks and evaluations.
namespace blindspot::inline chess {

std::string_view player_name(const Game& game, Color side);
/// Played on Lichess, and not just shown in a broadcast or a study there.
bool is_lichess_game(const Game& game);
/// Whether the tags show any sign of a server. A game without one was played over the board.
bool is_online_game(const Game& game);

/// Also from "900 (FIDE)", "1850P" and the like; of two, the first. Absent for "?", "-", 0 and anything else that is no
/// rating.
std::optional<int> tagged_rating(const Game& game, Color side);
/// The words beside that rating, in small letters: "fide" for "900 (FIDE)".
std::vector<std::string> rating_remarks(const Game& game, Color side);

/// From the tag. A small base without a unit, as in "90+30", is minutes unless the site or the clocks show otherwise.
std::optional<TimeControl> time_control_of(const Game& game);
/// From the time control or, without one, from a word such as "blitz" in the Event tag.
std::optional<Speed> speed(const Game& game);

/// The tag that best gives the day of the game: `Date`, unless only `UTCDate` can be read without doubt.
std::string_view written_date(const Game& game);
/// The day of the game, as a sortable date.
std::optional<std::string> date_of(const Game& game);

/// 1, one half or 0; absent for an unfinished game.
std::optional<double> points_of(const Game& game, Color side);

/// The argument of a comment command such as `[%clk 0:05:00]`.
std::optional<std::string_view> comment_command(const GameMove& node, std::string_view command);
/// The same as a time, such as "0:05:00" or "12.5".
std::optional<double> commented_seconds(const GameMove& node, std::string_view command);

}  // namespace blindspot::inline chess
