#pragma once

#include <optional>
#include <string_view>

#include "core/formats/game.hpp"

namespace blindspot {

enum class RatingScale : std::uint8_t { Lichess, ChessCom, Fide };

std::string_view name(RatingScale scale);
std::optional<RatingScale> parse_rating_scale(std::string_view text);

/// Lichess rating = slope × other rating + offset.
struct RatingConversion {
  double slope = 1;
  double offset = 0;
};

/// A rating as the player knows it, and as the models do.
struct Rating {
  int own = 1500;
  RatingScale scale = RatingScale::Lichess;
  RatingConversion conversion;
  bool assumed = false;  ///< neither given nor in the tags

  int on_lichess() const;
  /// A Lichess rating in this player's terms.
  int from_lichess(int rating) const;
};

struct RatingSettings {
  std::optional<int> given;          ///< for both players, in place of the tags
  int fallback = 1500;               ///< on Lichess
  std::optional<RatingScale> scale;  ///< absent: inferred for each game
  RatingConversion chesscom_blitz;
  RatingConversion chesscom_rapid;
  RatingConversion fide;

  Rating rating_of(const Game& game, Color side) const;
};

}  // namespace blindspot
