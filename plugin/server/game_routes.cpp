#include <optional>
#include <string>
#include <vector>

#include "core/base/text.hpp"
#include "plugin/api/resources.hpp"
#include "plugin/library/edits.hpp"
#include "plugin/library/importing.hpp"
#include "plugin/library/upload.hpp"
#include "plugin/render/review_json.hpp"
#include "plugin/render/review_pgn.hpp"
#include "plugin/server/library_json.hpp"
#include "plugin/server/route.hpp"

namespace blindspot::server {
namespace {

std::optional<Color> side_named(std::string_view text) {
  for (const Color side : kColors) {
    if (equal_ignoring_case(text, name(side))) return side;
  }
  return std::nullopt;
}

library::Owners owners_in(const Request& request) {
  library::Owners owners{.name = std::string(trim(request.text("player"))),
                         .standing = library::parse_standing(request.text("standing")),
                         .side = side_named(request.text("side"))};
  if (!owners.standing && !request.text("standing").empty())
    throw UsageError("standing: it is not me, student or opponent");
  if (request.text("opponent") == "true") owners.standing = library::Standing::Opponent;
  if (!request.text("others").empty()) owners.keeps_others = request.text("others") == "true";
  const std::string people = request.text("people");
  for (const std::string_view id : split(people, ',')) {
    if (id.empty()) continue;
    if (!parse_number<Id>(id)) throw UsageError("people: it is not a list of ids");
    owners.people.push_back(*parse_number<Id>(id));
  }
  return owners;
}

std::string add_games(App& app, std::string_view bytes, const Request& request) {
  const library::Owners owners = owners_in(request);
  const auto upload = library::Upload::read(bytes, request.text("encoding"), request.job);
  return import_text(library::import_games(app.library, upload, owners, library::Arrival::Sent, request.job));
}

std::string post_games(App& app, const Request& request) { return add_games(app, request.body, request); }

std::string post_sample(App& app, const Request& /*request*/) {
  return add_games(app, api::resource("opera-game.pgn").value(), {});
}

std::string post_source(App& app, const Request& request) {
  return import_text(app.fetcher.add(std::string(trim(request.text("source"))), owners_in(request), request.job));
}

std::string post_names(App& app, const Request& request) {
  const std::string source(trim(request.text("source")));
  if (!source.empty()) return survey_text(app.fetcher.survey(source, request.job));
  return survey_text(
      library::survey_of(app.library, library::Upload::read(request.body, request.text("encoding"), request.job)));
}

std::string get_review(App& app, const Request& request) {
  const auto [game, review] = app.studies.review(request.id, request.job);
  return render::to_text(render::review_json(request.id, game, review));
}

std::string get_annotated(App& app, const Request& request) {
  const auto [game, review] = app.studies.review(request.id, request.job);
  return render::annotated_pgn(game, review);
}

std::string get_record(App& app, const Request& request) { return record_text(app, request.id); }

std::string put_record(App& app, const Request& request) {
  const Json changes = request.json();
  for (const auto& entry : changes.items()) {
    const std::string& key = entry.key();
    if (key != "deleted" && key != "counted" && key != "tags" && key != "comment" && key != "player" && key != "side")
      throw UsageError("a game has no " + in_quotes(key) + " that can be changed");
  }
  library::Library& library = app.library;
  Id game = request.id;
  library.database.edit([&] {
    if (changes.contains("deleted")) library.games.set_deleted(game, changes["deleted"]);
    if (changes.contains("counted")) library.games.set_counted(game, changes["counted"].get<bool>());
    library::Correction correction;
    if (changes.contains("tags")) correction.tags = changes["tags"].get<decltype(correction.tags)>();
    if (changes.contains("comment")) correction.comment = changes["comment"].get<std::string>();
    if (!correction.tags.empty() || correction.comment) library::correct_game(library, game, correction);
    if (!changes.contains("player") && !changes.contains("side")) return;
    const library::Place place = library.games.get(game).place;
    const auto side = side_named(changes.value("side", ""));
    const ByColor<bool> sides{{side != Color::Black, side != Color::White}};
    game = library::move_game(library, game, changes.value("player", place.person),
                              changes.contains("side") ? sides : place.judged);
  });
  return record_text(app, game);
}

std::string delete_game(App& app, const Request& request) {
  app.library.games.set_deleted(app.library.games.get_live(request.id).id, true);
  return record_text(app, request.id);
}

}  // namespace

std::vector<Route> game_routes() {
  const Parameter source{"source", "string", "lichess:NAME, chess.com:NAME, or a link"};
  const Parameter encoding{"encoding", "string", "Of a file that is not Unicode, such as windows-1251"};
  const Parameter opponent{"opponent", "boolean", "Keep the games for preparation, and do not review them"};
  const Parameter standing{"standing", "string", "Of a person who is new: me, student or opponent"};
  const Parameter people{"people", "string", "Ids with commas between: only these players get games, or the account"};
  const Parameter others{"others", "boolean", "Whether the games of strangers go to player 0, or are left out"};
  return {
      {"POST",
       "/api/sources",
       "Add the games of an account or a link; gives `player`, `first_game`, `games`, `added` and `messages`",
       {source, opponent, standing, people, others},
       post_source,
       "Imported"},
      {"POST",
       "/api/games",
       "Add the games of a PGN file, which may be compressed, or of a zip archive; gives the same",
       {{"player", "string",
         "Whose they are; by default whoever played nearly all of them, or is known by that name, or else player 0"},
        {"side", "string", "white or black: the only side to judge, in games for player 0"},
        encoding,
        opponent,
        standing,
        people,
        others},
       post_games,
       "Imported",
       kPgn},
      {"POST",
       "/api/names",
       "The names in such a file or at a source, with their games; nothing is stored",
       {source, encoding},
       post_names,
       "Survey",
       kPgn},
      {"POST", "/api/sample", "Add Morphy's Opera game; gives the same", {}, post_sample, "Imported"},
      {"GET",
       "/api/games/{id}",
       "A game's review, as in `annotate --format jsonl`, which is made now if need be",
       {},
       get_review,
       "Review"},
      {"DELETE", "/api/games/{id}", "Delete a game, which can be undone for 30 days", {}, delete_game, "GameRecord"},
      {"GET", "/api/games/{id}/pgn", "The game with our notes", {}, get_annotated, kPgn},
      {"GET",
       "/api/games/{id}/record",
       "Whose a game is, whether it counts, and its tags",
       {},
       get_record,
       "GameRecord"},
      {"PUT",
       "/api/games/{id}/record",
       "Correct a game, move it, leave it out of the plan, or undo its deletion",
       {},
       put_record,
       "GameRecord",
       "GameChange"}};
}

}  // namespace blindspot::server
