#include <string>
#include <vector>

#include "core/base/text.hpp"
#include "plugin/api/resources.hpp"
#include "plugin/render/drill_json.hpp"
#include "plugin/render/review_pgn.hpp"
#include "plugin/server/route.hpp"

namespace blindspot::server {
namespace {

using render::to_text;

std::string import_text(const Import& import) {
  return to_text({{"player", import.player},
                  {"first_game", import.first_game},
                  {"games", import.games},
                  {"added", import.added},
                  {"messages", import.messages}});
}

std::string get_state(App& app, const Request& /*request*/) { return state_text(app); }

std::string put_settings(App& app, const Request& request) {
  const Json settings = request.json();
  for (const auto& entry : settings.items()) {
    const Json& value = entry.value();
    const bool is_known = (entry.key() == "paused" && value.is_boolean()) ||
                          (entry.key() == "player" && value.is_number_unsigned()) ||
                          (entry.key() == "theme" && (value == "system" || value == "light" || value == "dark"));
    if (!is_known) throw UsageError("there is no setting " + in_quotes(entry.key()) + " with such a value");
  }
  for (const auto& entry : settings.items()) {
    if (entry.key() == "paused") {
      app.reviewer.set_paused(entry.value());
    } else {
      app.library.put_setting(entry.key(), entry.value());
    }
  }
  return state_text(app);
}

std::string get_export(App& app, const Request& /*request*/) { return to_text(app.library.everything()); }

std::string get_schedule(App& /*app*/, const Request& /*request*/) { return to_text(render::schedule_json()); }

std::string post_source(App& app, const Request& request) {
  return import_text(
      app.importer.add_source(std::string(trim(request.text("source"))), request.text("opponent") == "true"));
}

std::string post_games(App& app, const Request& request) {
  Owner owner{std::string(trim(request.text("player"))), request.text("opponent") == "true"};
  for (const Color side : kColors) {
    if (owner.name.empty() && equal_ignoring_case(request.text("side"), name(side))) owner.side = side;
  }
  return import_text(app.importer.add_file(request.body, request.text("encoding"), owner));
}

std::string post_sample(App& app, const Request& /*request*/) {
  return import_text(app.importer.add_file(std::string(api::resource("opera-game.pgn").value()), "", {}));
}

std::string get_review(App& app, const Request& request) { return app.reviewer.review(request.id); }

std::string get_annotated(App& app, const Request& request) {
  const StoredGame stored = app.library.game(request.id);
  const Game game = stored.game();
  return render::annotated_pgn(game, app.analyst.review(game, {stored.judged}));
}

std::string delete_player(App& app, const Request& request) {
  app.library.remove_player(request.id);
  return state_text(app);
}

std::string post_fetch(App& app, const Request& request) {
  app.library.ask_for_games(request.id, request.number("older", 0, 10'000).value_or(0));
  return state_text(app);
}

std::string get_games(App& app, const Request& request) { return app.library.game_rows(request.id); }

std::string get_pgn(App& app, const Request& request) {
  std::string pgn;
  for (const StoredGame& game : app.library.games_of(request.id)) pgn += game.pgn;
  return pgn;
}

std::string get_profile(App& app, const Request& request) {
  return app.library.result(request.id, "profile").value_or("null");
}

std::string get_cards(App& app, const Request& request) {
  return app.library.result(request.id, "cards").value_or("[]");
}

std::string get_progress(App& app, const Request& request) { return to_text(app.library.progress(request.id)); }

std::string put_progress(App& app, const Request& request) {
  app.library.merge_progress(request.id, request.json());
  return "{}";
}

std::string get_openings(App& app, const Request& request) { return app.reviewer.openings(request.id); }

std::string get_preparation(App& app, const Request& request) { return app.reviewer.preparation(request.id); }

}  // namespace

std::string state_text(App& app) {
  return to_text(
      {{"players", app.library.players()}, {"settings", app.library.settings()}, {"fault", app.reviewer.fault()}});
}

std::vector<Route> library_routes() {
  constexpr std::string_view kJson = "application/json";
  constexpr std::string_view kPgn = "application/x-chess-pgn";
  const Parameter opponent{"opponent", "boolean", "Keep the games for preparation, and do not review them"};
  return {
      {"GET", "/api/state", "The players with the counts of their games, the settings, and any fault", {}, get_state},
      {"PUT", "/api/settings", "Set any of `paused`, `theme` and `player`; gives the state", {}, put_settings, kJson},
      {"GET", "/api/export", "Every player with their games and drill progress, and the settings", {}, get_export},
      {"GET", "/api/schedule", "The days until a card comes again, by its fails and then its streak", {}, get_schedule},
      {"POST",
       "/api/sources",
       "Add the games of an account or a link; gives `player`, `first_game`, `games`, `added` and `messages`",
       {{"source", "string", "lichess:NAME, chess.com:NAME, or a link"}, opponent},
       post_source},
      {"POST",
       "/api/games",
       "Add the games of a PGN file, which may be compressed; gives the same",
       {{"player", "string", "Whose they are; by default whoever played nearly all of them, or else player 0"},
        {"side", "string", "white or black: the only side to judge, in games for player 0"},
        {"encoding", "string", "Of a file that is not Unicode, such as windows-1251"},
        opponent},
       post_games,
       kPgn},
      {"POST", "/api/sample", "Add Morphy's Opera game; gives the same", {}, post_sample},
      {"GET", "/api/games/{id}", "A game's review, which is made now if need be", {}, get_review},
      {"GET", "/api/games/{id}/pgn", "The game with our notes", {}, get_annotated, "", kPgn},
      {"DELETE",
       "/api/players/{id}",
       "Remove a player with their games and progress; gives the state",
       {},
       delete_player},
      {"POST",
       "/api/players/{id}/fetch",
       "Get the new games of the player's accounts, in the background; gives the state",
       {{"older", "integer", "Also go so many games further back"}},
       post_fetch},
      {"GET", "/api/players/{id}/games", "A row for each game, newest first", {}, get_games},
      {"GET", "/api/players/{id}/pgn", "All the games, without our notes", {}, get_pgn, "", kPgn},
      {"GET", "/api/players/{id}/profile", "As `profile --format json`; null until it is made", {}, get_profile},
      {"GET", "/api/players/{id}/cards", "As `drill`, with each step's legal moves", {}, get_cards},
      {"GET", "/api/players/{id}/progress", "A file of drill progress", {}, get_progress},
      {"PUT", "/api/players/{id}/progress", "Merge a file of drill progress into it", {}, put_progress, kJson},
      {"GET", "/api/players/{id}/openings", "As `openings --format json`", {}, get_openings},
      {"GET",
       "/api/players/{id}/preparation",
       "As `prepare --format json`; at first it takes up to a minute",
       {},
       get_preparation}};
}

}  // namespace blindspot::server
