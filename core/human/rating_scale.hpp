#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/chess/game.hpp"
#include "core/chess/piece.hpp"

namespace blindspot::human {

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
  // configs/default.toml says where these come from.
  RatingConversion chesscom_blitz{0.78, 581};
  RatingConversion chesscom_rapid{0.62, 944};
  RatingConversion fide{1, 300};

  Rating rating_of(const Game& game, Color side) const;
};

}  // namespace blindspot::human
