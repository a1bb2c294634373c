#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/chess/game.hpp"
#include "core/chess/piece.hpp"

namespace blindspot::human {

enum class RatingScale : std::uint8_t { Lichess, ChessCom, Fide };

/// On Lichess. Beyond it the training games are few, and of few people, so sentences give no figures.
inline constexpr int kHighestWellKnown = 2400;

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
  bool is_little_known() const { return on_lichess() > kHighestWellKnown; }
  /// "1700", or "above 2400", on this player's scale.
  std::string in_words() const;
  /// A Lichess rating in this player's terms.
  int from_lichess(int rating) const;
  /// The same to the nearest 50, which is as much as an estimate can tell.
  int roughly_from_lichess(int rating) const;
  /// For such an estimate, on this player's scale: "about 1700", or "above 2400".
  std::string estimate_in_words(int estimate) const;
};

struct RatingSettings {
  std::optional<int> given;          ///< for both players, in place of the tags
  int fallback = 1500;               ///< on Lichess
  std::optional<RatingScale> scale;  ///< absent: inferred for each game
  // configs/default.toml says where these come from.
  RatingConversion chesscom_bullet{0.79, 640};
  RatingConversion chesscom_blitz{0.66, 765};
  RatingConversion chesscom_rapid{0.74, 685};
  RatingConversion fide{1, 150};

  Rating rating_of(const Game& game, Color side) const;
};

}  // namespace blindspot::human
