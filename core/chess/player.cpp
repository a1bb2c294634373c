#include "core/chess/player.hpp"

#include "core/chess/clocks.hpp"
#include "core/chess/date.hpp"

namespace blindspot::inline chess {

bool is_from_early_pool(std::string_view site, std::string_view date) {
  if (site.find("lichess.org") == std::string_view::npos) return false;
  const auto day = Date::parse(date);
  return day && day->latest < "2015";
}

Player player_at(const Game& game, std::size_t ply, int rating) {
  const Color mover = ply % 2 == 0 ? game.start.turn() : !game.start.turn();
  return {rating, time_control_for(game, mover), clock_before(game, ply),
          is_from_early_pool(game.tag("Site"), written_date(game))};
}

}  // namespace blindspot::inline chess
