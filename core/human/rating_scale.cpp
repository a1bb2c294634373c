#include "core/human/rating_scale.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "core/base/text.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/time_control.hpp"

namespace blindspot::human {
namespace {

RatingScale infer_scale(const Game& game, Color side, bool is_from_tag) {
  for (const std::string& remark : rating_remarks(game, side)) {
    if (const auto named = parse_rating_scale(remark)) return *named;
    // Of our scales, FIDE's is the nearest to the national ones.
    constexpr std::array<std::string_view, 8> kNational{"dwz", "ecf", "uscf", "cfc", "acf", "ffe", "knsb", "national"};
    if (std::find(kNational.begin(), kNational.end(), remark) != kNational.end()) return RatingScale::Fide;
  }
  const std::string site = to_lower(game.tag("Site"));
  // Lichess writes the FIDE id of any user who shows one.
  if (is_lichess_game(game)) return RatingScale::Lichess;
  // Broadcasts of rated tournaments carry a web site's name too, so FIDE ids come first.
  if (!game.tag("WhiteFideId").empty() || !game.tag("BlackFideId").empty()) return RatingScale::Fide;
  const auto at = site.find("chess.com");
  const bool whole_name = at != std::string::npos && (at == 0 || !is_letter(site[at - 1]));
  if (whole_name || game.tag("Event") == "Live Chess") return RatingScale::ChessCom;
  return is_from_tag && !is_online_game(game) ? RatingScale::Fide : RatingScale::Lichess;
}

}  // namespace

std::string_view name(RatingScale scale) {
  return scale == RatingScale::Lichess ? "Lichess" : scale == RatingScale::ChessCom ? "chess.com" : "FIDE";
}

std::optional<RatingScale> parse_rating_scale(std::string_view text) {
  if (equal_ignoring_case(text, "chesscom")) return RatingScale::ChessCom;
  for (const RatingScale scale : {RatingScale::Lichess, RatingScale::ChessCom, RatingScale::Fide}) {
    if (equal_ignoring_case(text, name(scale))) return scale;
  }
  return std::nullopt;
}

int Rating::on_lichess() const { return static_cast<int>(std::lround(conversion.slope * own + conversion.offset)); }

int Rating::from_lichess(int rating) const {
  return static_cast<int>(std::lround((rating - conversion.offset) / conversion.slope));
}

int Rating::roughly_from_lichess(int rating) const { return (std::max(from_lichess(rating), 100) + 25) / 50 * 50; }

std::string Rating::in_words() const {
  return is_little_known() ? fmt::format("above {}", roughly_from_lichess(kHighestWellKnown)) : std::to_string(own);
}

std::string Rating::estimate_in_words(int estimate) const {
  const int highest = roughly_from_lichess(kHighestWellKnown);
  return (estimate > highest ? "above " : "about ") + std::to_string(std::min(estimate, highest));
}

Rating RatingSettings::rating_of(const Game& game, Color side) const {
  const auto own = given ? given : tagged_rating(game, side);
  if (!own) return {fallback, RatingScale::Lichess, {}, true};
  Rating rating{*own, scale ? *scale : infer_scale(game, side, !given)};
  if (rating.scale == RatingScale::Fide) rating.conversion = fide;
  if (rating.scale == RatingScale::ChessCom) {
    const Speed pace = speed(game).value_or(Speed::Blitz);
    rating.conversion = pace == Speed::Bullet  ? chesscom_bullet
                        : pace == Speed::Blitz ? chesscom_blitz
                                               : chesscom_rapid;
  }
  return rating;
}

}  // namespace blindspot::human
