#include "plugin/library/migration.hpp"

#include <fmt/core.h>

#include <array>
#include <cstddef>
#include <string>
#include <system_error>
#include <vector>

#include "core/chess/game_facts.hpp"
#include "plugin/library/accounts.hpp"

namespace blindspot::library {
namespace {

/// Those that refer to others come first.
constexpr std::array kOldTables{"reviews", "results", "memories", "accounts", "games", "players", "settings"};

void keep_copy(Database& database, std::filesystem::path file) {
  const std::filesystem::path copy = file.replace_filename(file.stem().string() + "-version-1.sqlite");
  // A copy that is there already may be of an older state, or one that a kill cut short.
  std::filesystem::path name = copy;
  for (int number = 2; std::filesystem::exists(name); ++number) name = fmt::format("{}.{}", copy.string(), number);
  try {
    database.run("VACUUM INTO ?", {name.string()});
  } catch (const IoError&) {
    std::error_code ignored;
    std::filesystem::remove(name, ignored);
    throw;
  }
}

void copy_people(Library& library) {
  Database& database = library.database;
  // With several, there is no telling which is the user.
  const bool is_alone = database.number("SELECT count(*) FROM old_players WHERE id > 0 AND NOT opponent") == 1;
  database.run(
      "INSERT INTO people (id, name, standing) SELECT id, name, iif(opponent, 'opponent', ?) FROM old_players"
      " WHERE id > 0",
      {name(is_alone ? Standing::Me : Standing::Student)});
}

void copy_games(Library& library) {
  for (const Id id : library.database.rows("SELECT id FROM old_games", {}, [](Row& row) { return row.number(); })) {
    StoredGame stored;
    library.database.run("SELECT player, white, black, pgn FROM old_games WHERE id = ?", {id}, [&](Row& row) {
      stored.place = {row.number(), kNobody, {{row.number<bool>(), row.number<bool>()}}};
      stored.pgn = row.text();
    });
    const Game game = stored.game();
    const GameRecord record(game);
    Place& place = stored.place;
    if (place.person != kNobody) {
      const Color side = place.judged[Color::White] ? Color::White : Color::Black;
      const Handle handle{record.row.site, std::string(player_name(game, side))};
      const auto known = library.people.find(handle);
      place.alias = known ? known->id : library.people.claim(place.person, handle);
    }
    library.games.add(place, record, id);
  }
  library.database.run(
      "UPDATE games SET state = 'outdated', white_accuracy = json_extract(old.row, '$.sides[0].accuracy'),"
      " black_accuracy = json_extract(old.row, '$.sides[1].accuracy'), mistakes = json_extract(old.row, '$.mistakes')"
      " FROM old_games AS old WHERE old.id = games.id AND old.state = 'reviewed'");
}

void copy_accounts(Library& library) {
  struct OldAccount {
    Id person;
    std::string source;
    std::size_t games;
  };
  const auto read = [](Row& row) { return OldAccount{row.number(), row.text(), row.number<std::size_t>()}; };
  for (const OldAccount& old : library.database.rows("SELECT player, source, games FROM old_accounts", {}, read))
    follow_newest(library, library.people.claim(old.person, handle_of(old.source)), old.games);
}

void copy_the_rest(Database& database) {
  database.run(
      "INSERT INTO progress SELECT player, card, json_extract(json, '$.streak'), json_extract(json, '$.due'), changed,"
      " json_extract(json, '$.fails'), ifnull(json_extract(json, '$.taste'), ''), json_extract(json, '$.epd')"
      " FROM old_memories");
  database.run(
      "INSERT INTO documents SELECT player, kind, 'version 1', json FROM old_results WHERE kind IN ('profile', "
      "'cards')");
  database.run(
      "INSERT INTO settings SELECT iif(name = 'player', 'person', name), json_extract(json, '$') FROM old_settings");
}

}  // namespace

void migrate_from_version_1(Library& library, const std::filesystem::path& file,
                            const std::function<void()>& create_tables) {
  Database& database = library.database;
  keep_copy(database, file);
  database.run("PRAGMA journal_mode = DELETE");
  database.transaction([&] {
    database.run("DROP INDEX games_by_state");
    for (const char* table : kOldTables) database.run(fmt::format("ALTER TABLE {0} RENAME TO old_{0}", table));
    create_tables();
    copy_people(library);
    copy_games(library);
    copy_accounts(library);
    copy_the_rest(database);
    for (const char* table : kOldTables) database.run(fmt::format("DROP TABLE old_{}", table));
  });
}

}  // namespace blindspot::library
