#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace blindspot::inline chess {

/// Lichess's classes.
enum class Speed : std::uint8_t { Bullet, Blitz, Rapid, Classical, Correspondence };

inline constexpr std::array kSpeeds{Speed::Bullet, Speed::Blitz, Speed::Rapid, Speed::Classical, Speed::Correspondence};

std::string_view name(Speed speed);

/// In seconds.
struct TimeControl {
  int base = 0;
  int increment = 0;

  /// As `WrittenTimeControl` reads it, with a bare number as seconds.
  static std::optional<TimeControl> parse(std::string_view text);
  /// One player's time for a game of 40 moves.
  int expected_duration() const { return base + 40 * increment; }
  Speed speed() const;
  friend bool operator==(const TimeControl&, const TimeControl&) = default;
};

/// The first period of a time control, as a tag states it.
struct WrittenTimeControl {
  double base = 0;  ///< in seconds if `has_unit`, else as written
  double increment = 0;
  bool has_unit = false;
  std::optional<int> moves;  ///< absent if the period is the whole game

  /// Reads the standard's "600+5", "40/7200:3600", "*180" and "-", and what people write: "90 min + 30 sec", 90'+30",
  /// "1h30", "G/60 d5", "40 moves in 2 hours", "3 days per move".
  static std::optional<WrittenTimeControl> parse(std::string_view text);
  /// `bare_unit` is the seconds that 1 stands for in a base without a unit.
  TimeControl in_seconds(int bare_unit) const;
};

}  // namespace blindspot::inline chess
