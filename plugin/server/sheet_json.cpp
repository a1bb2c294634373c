#include "plugin/server/sheet_json.hpp"

#include <algorithm>
#include <cstddef>
#include <span>

#include "core/chess/fen.hpp"
#include "core/chess/game_facts.hpp"
#include "core/review/game_ending.hpp"
#include "plugin/library/playing.hpp"
#include "plugin/render/notes_json.hpp"
#include "plugin/render/review_json.hpp"

namespace blindspot::server {

using render::Json;
using render::or_null;

Json sheet_json(library::Id id, const library::SavedNotes& notes) {
  const Game& game = notes.game;
  return {{"id", id},
          {"title", library::title_of(game)},
          {"fen", to_fen(game.start, game.variant)},
          {"line", render::variation_json(game.main_line, game.start, game.variant)},
          {"basis", library::basis_of_notes(game)},
          {"merged", notes.is_merged}};
}

Json analysis_row_json(const library::Sheet& analysis) {
  const Game game = analysis.game();
  const History history = game.history();
  return {{"id", analysis.id},
          {"title", library::title_of(game)},
          {"changed", analysis.changed},
          {"fen", to_fen(history.starts_as_usual() ? history.current() : history.start())}};
}

Json play_json(const library::Sheet& play) {
  const Game game = play.game();
  const review::GameRow row = review::row_of(game, {});
  Json moves = render::steps_json(game.start, game.history().moves(), game.variant);
  for (std::size_t ply = 0; ply < moves.size(); ++ply)
    moves[ply]["clock"] = or_null(commented_seconds(game.main_line.moves[ply], "clk"));
  Json sides;
  for (const auto& side : row.sides.values) sides.push_back({{"name", side.name}, {"rating", or_null(side.rating)}});
  const auto control = TimeControl::parse(game.tag("TimeControl"));
  return {{"id", play.id},
          {"fen", to_fen(game.start, game.variant)},
          {"side", library::users_side(game) == Color::White ? "white" : "black"},
          {"sides", sides},
          {"player", play.person.value_or(library::kNobody)},
          {"against", or_null(play.against)},
          {"control", control ? Json{{"base", control->base}, {"increment", control->increment}} : Json()},
          {"moves", moves},
          {"opening", row.opening},
          {"changed", play.changed},
          {"result", game.result},
          {"ending", name(review::ending_of(game))},
          {"game", or_null(play.filed)}};
}

Json played_moves_json(const std::vector<library::PlayedMove>& moves, const History& history) {
  constexpr std::size_t kNewest = 10;
  Json all = Json::array();
  for (const library::PlayedMove& played : moves) {
    Json& move = all.emplace_back(render::step_json(history.current(), played.move, history.variant()));
    move.update({{"games", played.games.size()}, {"won", played.won}, {"drawn", played.drawn}, {"lost", played.lost}});
    move["newest"] = Json::array();
    for (const auto& game : std::span(played.games).first(std::min(played.games.size(), kNewest)))
      move["newest"].push_back({{"index", game.game},
                                {"ply", game.ply + 1},
                                {"opponent", game.opponent},
                                {"date", game.date},
                                {"result", game.result}});
  }
  return all;
}

}  // namespace blindspot::server
