#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/chess/game.hpp"
#include "core/chess/piece.hpp"

// What a game's tags and comments say about its players, clocks and evaluations.
namespace blindspot::inline chess {

/// Lichess's classes.
enum class Speed : std::uint8_t { Bullet, Blitz, Rapid, Classical, Correspondence };

inline constexpr std::array kSpeeds{Speed::Bullet, Speed::Blitz, Speed::Rapid, Speed::Classical, Speed::Correspondence};

std::string_view name(Speed speed);

/// In seconds.
struct TimeControl {
  int base = 0;
  int increment = 0;

  /// Reads "600+5", "600", "40/7200:3600" (its first period), and "-" or "1/86400" for correspondence.
  static std::optional<TimeControl> parse(std::string_view text);
  /// One player's time for a game of 40 moves.
  int expected_duration() const { return base + 40 * increment; }
  Speed speed() const;
};

std::string_view player_name(const Game& game, Color side);
/// Absent for "?", "-", 0 and anything else that is no rating.
std::optional<int> tagged_rating(const Game& game, Color side);
/// From the time control or, without one, from a word such as "blitz" in the Event tag.
std::optional<Speed> speed(const Game& game);

/// A date that sorts as text, "2024.05.17", with 0 for unknown digits. Also reads 2024-05-17, 2024-05 and 2024.
std::optional<std::string> sortable_date(std::string_view text);

/// The day of the game, as a sortable date.
std::optional<std::string> date_of(const Game& game);

/// 1, one half or 0; absent for an unfinished game.
std::optional<double> points_of(const Game& game, Color side);

/// The argument of a comment command such as `[%clk 0:05:00]`.
std::optional<std::string_view> comment_command(const GameMove& node, std::string_view command);
/// The seconds on the mover's clock before move `ply` (from 0), as of that player's move before.
std::optional<double> clock_before(const Game& game, std::size_t ply);

}  // namespace blindspot::inline chess
