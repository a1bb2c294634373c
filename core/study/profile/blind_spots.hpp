#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/human/miss_curve.hpp"
#include "core/study/profile/categories.hpp"

// A player's misses against those expected of their peers in the very same positions.

namespace blindspot::study {

/// An only move that a player met.
struct OnlyMoveAttempt {
  human::MissCurve curve;
  int rating;  ///< on Lichess's scale
  bool missed;
  std::vector<PositionKind> kinds;
};

/// Misses among some attempts, against a forecast of them.
struct MissTally {
  std::vector<std::size_t> attempts;
  std::size_t missed = 0;
  double expected = 0;
  /// The 95% interval of missed over expected.
  double low = 0;
  double high = 0;

  /// `chances` has one for each of `all`.
  MissTally(std::span<const OnlyMoveAttempt> all, std::span<const double> chances, std::vector<std::size_t> members);
  double ratio() const { return static_cast<double>(missed) / expected; }
};

struct Finding {
  enum class Status : std::uint8_t { Usual, BlindSpot, Strength };

  PositionKind kind;
  MissTally tally;  ///< against the player's own level
  double z = 0;     ///< standard deviations from the player's other positions; positive for more misses
  Status status = Status::Usual;
};

class BlindSpots {
 public:
  /// With fewer only moves than this, even a large weakness is unlikely to show.
  static constexpr std::size_t kEnough = 200;

  explicit BlindSpots(std::span<const OnlyMoveAttempt> attempts);

  /// Each attempt's miss chance at the player's rating, and at the level that fits all their misses.
  std::vector<double> at_rating;
  std::vector<double> at_level;
  /// Lichess points from the rating to that level.
  int level_shift = 0;
  /// By group. Of players who miss just as predicted, at most one in twenty gets any blind spot, and as few any
  /// strength.
  std::vector<Finding> findings;
};

}  // namespace blindspot::study
