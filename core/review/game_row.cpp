#include "core/review/game_row.hpp"

#include <string_view>

#include "core/chess/game_facts.hpp"
#include "core/chess/provenance.hpp"
#include "core/chess/time_control.hpp"
#include "core/openings/book.hpp"
#include "core/tactics/theme_rules.hpp"

namespace blindspot::review {

void GameRow::add_review(const GameReview& review) {
  mistakes = 0;
  for (const Color color : kColors) {
    const SideReview& side = review.sides[color];
    sides[color].judged = side.is_own;
    sides[color].accuracy = side.accuracy;
    if (side.is_own) *mistakes += side.mistakes + side.blunders;
  }
}

GameRow row_of(const Game& game, ByColor<bool> judged) {
  GameRow row{.date = date_of(game).value_or(""), .result = game.result};
  const History history = game.history();
  row.played = time_played(game);
  row.site = site_of(game);
  row.phase = name(tactics::phase_of(history.current()));
  if (const auto opening = openings::opening_of(history)) row.opening = opening->name;
  if (const auto pace = speed(game)) row.speed = name(*pace);
  if (!is_blank_tag(game.tag("Event"))) row.event = game.tag("Event");
  for (const Color color : kColors) {
    const std::string_view given = player_name(game, color);
    row.sides[color] = {std::string(is_blank_tag(given) ? name(color) : given), tagged_rating(game, color),
                        judged[color]};
  }
  return row;
}

}  // namespace blindspot::review
