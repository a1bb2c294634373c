#pragma once

#include <optional>
#include <string>

#include "core/chess/game.hpp"
#include "core/chess/piece.hpp"
#include "core/review/review.hpp"

namespace blindspot::review {

/// What a list of games shows of one.
struct GameRow {
  struct Side {
    std::string name;  ///< the colour, if the game gives none
    std::optional<int> rating;
    bool judged = true;
    std::optional<double> accuracy;
  };

  std::string date;  ///< sortable; this and the next three are empty if they are not known
  std::string opening;
  std::string speed;
  std::string event;
  std::string result;
  ByColor<Side> sides;
  std::optional<int> mistakes;  ///< with the blunders; absent before the review
  std::string played;           ///< the day with the time, if that is known; the sites give it in UTC
  std::string site;             ///< empty unless it is Lichess or chess.com
  std::string phase;            ///< in which the game ended

  void add_review(const GameReview& review);
};

GameRow row_of(const Game& game, ByColor<bool> judged);

}  // namespace blindspot::review
