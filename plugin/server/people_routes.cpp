#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "core/base/text.hpp"
#include "plugin/library/accounts.hpp"
#include "plugin/library/edits.hpp"
#include "plugin/server/library_json.hpp"
#include "plugin/server/route.hpp"

namespace blindspot::server {
namespace {

std::optional<library::StatedRating> stated_rating_in(const Json& json) {
  if (json.is_null()) return std::nullopt;
  const auto scale = human::parse_rating_scale(json.at("scale").get<std::string>());
  const Json& value = json.at("value");
  if (!scale) throw UsageError("a rating's scale is Lichess, chess.com or FIDE");
  if (!value.is_number_integer() || value < 100 || value > 4000) throw UsageError("a rating lies between 100 and 4000");
  return library::StatedRating{value, *scale};
}

void change_person(App& app, Id id, const Json& changes) {
  library::Person person = app.library.people.get(id);
  for (const auto& entry : changes.items()) {
    const Json& value = entry.value();
    if (entry.key() == "name") {
      person.name = value;
    } else if (entry.key() == "standing" && library::parse_standing(value.get<std::string>())) {
      person.standing = *library::parse_standing(value.get<std::string>());
    } else if (entry.key() == "stated_rating") {
      person.rating = stated_rating_in(value);
    } else if (entry.key() == "counts_casual") {
      person.counts_casual = value;
    } else if (entry.key() == "aliases") {
      for (const Json& alias : value) app.library.people.claim(id, {alias.at("site"), alias.at("name")});
    } else {
      throw UsageError("a player has no " + in_quotes(entry.key()) + " with such a value");
    }
  }
  app.library.people.put(person);
}

std::string post_player(App& app, const Request& request) {
  const Json given = request.json();
  Id id = 0;
  app.library.database.edit([&] {
    id = app.library.people.add(given.at("name"), {});
    change_person(app, id, given);
  });
  return player_text(app, id);
}

std::string put_player(App& app, const Request& request) {
  const Json changes = request.json();
  app.library.database.edit([&] { change_person(app, request.id, changes); });
  return player_text(app, request.id);
}

std::string delete_player(App& app, const Request& request) {
  app.backups.keep_copy(request.id);
  app.fetcher.remove(request.id);
  return state_text(app);
}

std::string delete_alias(App& app, const Request& request) {
  const Id person = app.library.people.alias(request.id).person;
  library::forget_alias(app.library, request.id);
  return player_text(app, person);
}

std::string post_join(App& app, const Request& request) {
  library::join_people(app.library, request.id, request.id_in("other").value_or(request.id));
  return player_text(app, request.id);
}

std::string post_part(App& app, const Request& request) {
  return player_text(app, library::part_alias(app.library, request.id));
}

std::string post_fetch(App& app, const Request& request) {
  library::ask_for_games(app.library, request.id, request.number("older", 0, 10'000).value_or(0));
  return state_text(app);
}

std::string delete_fetch(App& app, const Request& request) {
  app.fetcher.cancel(request.id);
  return state_text(app);
}

/// Throws NotFound.
Id person_in(App& app, const Request& request) { return app.library.people.get(request.id).id; }

std::string get_games(App& app, const Request& request) {
  return rows_text(app.library.games.list(person_in(app, request), request.text("deleted") == "true"));
}

std::string get_pgn(App& app, const Request& request) {
  std::string pgn;
  for (const library::StoredGame& game : app.library.games.of(person_in(app, request))) pgn += game.pgn;
  return pgn;
}

std::string get_profile(App& app, const Request& request) {
  return app.library.reviews.document(person_in(app, request), "profile").value_or(library::Document{"", "null"}).text;
}

}  // namespace

std::vector<Route> people_routes() {
  return {{"POST", "/api/players", "Add a person, who needs a `name`", {}, post_player, "Player", "PlayerChange"},
          {"PUT",
           "/api/players/{id}",
           "Change a person; `aliases` are added to theirs",
           {},
           put_player,
           "Player",
           "PlayerChange"},
          {"DELETE",
           "/api/players/{id}",
           "Remove a player with their games and progress; gives the state",
           {},
           delete_player,
           "State"},
          {"POST",
           "/api/players/{id}/join",
           "Make another person's names, games and progress this one's",
           {{"other", "integer", "The one who is then no more"}},
           post_join,
           "Player"},
          {"POST",
           "/api/aliases/{id}/part",
           "Make a name or an account, with its games, a person of its own",
           {},
           post_part,
           "Player"},
          {"DELETE", "/api/aliases/{id}", "Forget a name under which no game came", {}, delete_alias, "Player"},
          {"POST",
           "/api/players/{id}/fetch",
           "Get the new games of the player's accounts, in the background; gives the state",
           {{"older", "integer", "Also go so many games further back"}},
           post_fetch,
           "State"},
          {"DELETE", "/api/players/{id}/fetch", "Cancel that; gives the state", {}, delete_fetch, "State"},
          {"GET",
           "/api/players/{id}/games",
           "A row for each game, newest first",
           {{"deleted", "boolean", "Those that were deleted lately, in their place"}},
           get_games,
           "GameRows"},
          {"GET", "/api/players/{id}/pgn", "All the games, without our notes", {}, get_pgn, kPgn},
          {"GET",
           "/api/players/{id}/profile",
           "As `profile --format json`; null until it is made",
           {},
           get_profile,
           "ProfileIfAny"}};
}

}  // namespace blindspot::server
