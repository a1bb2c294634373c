#include "plugin/library/library.hpp"

#include <fmt/core.h>

#include <array>

#include "plugin/library/migration.hpp"

namespace blindspot::library {
namespace {

constexpr int kApplicationId = 0x426C4C62;  // "BlLb"

// Long values stand last in their rows, so that the short ones can be read without them.
constexpr std::array kSchema{
    "CREATE TABLE people (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT DEFAULT '', standing TEXT DEFAULT 'student',"
    " rating INT, scale TEXT DEFAULT '', counts_casual INT DEFAULT 0, studied INT DEFAULT 0)",
    "CREATE TABLE aliases (id INTEGER PRIMARY KEY AUTOINCREMENT, person INT REFERENCES people ON DELETE CASCADE,"
    " site TEXT, key TEXT, name TEXT, former_name TEXT, former_rating INT, former_scale TEXT, UNIQUE (site, key))",
    "INSERT INTO people (id, counts_casual) VALUES (0, 1)",
    "INSERT INTO aliases (id, person, site, key, name) VALUES (0, 0, '', '', '')",
    "CREATE TABLE accounts (alias INTEGER PRIMARY KEY REFERENCES aliases ON DELETE CASCADE, since INT, older INT,"
    " asked INT, fetched_at INT, added INT, failed INT, message TEXT)",
    "CREATE TABLE games (id INTEGER PRIMARY KEY AUTOINCREMENT, person INT REFERENCES people ON DELETE CASCADE,"
    " alias INT REFERENCES aliases ON DELETE SET NULL, white INT, black INT, deleted INT DEFAULT 0, counted INT,"
    " joined_with INT, revision INT DEFAULT 0, state TEXT DEFAULT 'waiting', fault TEXT, played TEXT, site_id TEXT, "
    "casual INT,"
    " site TEXT, phase TEXT, day TEXT, opening TEXT, speed TEXT, event TEXT, result TEXT, white_name TEXT, "
    "white_rating INT,"
    " white_accuracy REAL, black_name TEXT, black_rating INT, black_accuracy REAL, mistakes INT,"
    " originals TEXT, pgn TEXT)",
    "CREATE INDEX games_by_time ON games (person, deleted, played DESC, id)",
    "CREATE INDEX games_by_state ON games (person, deleted, state, counted, casual, played)",
    "CREATE INDEX games_by_alias ON games (alias, deleted, person)",
    "CREATE INDEX games_that_failed ON games (state) WHERE state = 'failed'",
    "CREATE TABLE game_keys (key INT, game INT REFERENCES games ON DELETE CASCADE, PRIMARY KEY (key, game))"
    " WITHOUT ROWID",
    "CREATE INDEX keys_by_game ON game_keys (game)",
    "CREATE TABLE versions (game INT REFERENCES games ON DELETE CASCADE, version TEXT, PRIMARY KEY (game, version))"
    " WITHOUT ROWID",
    "CREATE TABLE paths (game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, steps BLOB)",
    "CREATE TABLE sheets (id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT, key TEXT UNIQUE, changed INT,"
    " deleted INT DEFAULT 0, person INT REFERENCES people ON DELETE SET NULL,"
    " against INT REFERENCES people ON DELETE SET NULL, filed INT, pgn TEXT)",
    "CREATE TABLE dismissed (person INT REFERENCES people ON DELETE CASCADE, site_id TEXT,"
    " PRIMARY KEY (person, site_id))",
    "CREATE TABLE progress (person INT REFERENCES people ON DELETE CASCADE, card TEXT, streak INT, due INT,"
    " changed INT, fails INT, taste TEXT, epd TEXT, PRIMARY KEY (person, card))",
    "CREATE TABLE answers (person INT REFERENCES people ON DELETE CASCADE, at INT, card TEXT, what TEXT, json TEXT,"
    " PRIMARY KEY (person, at, card, what)) WITHOUT ROWID",
    "CREATE TABLE begun (person INT REFERENCES people ON DELETE CASCADE, card TEXT, json TEXT, PRIMARY KEY (person, "
    "card))",
    "CREATE TABLE homework (id INTEGER PRIMARY KEY AUTOINCREMENT, person INT REFERENCES people ON DELETE CASCADE,"
    " key TEXT UNIQUE, json TEXT)",
    "CREATE TABLE plans (person INTEGER PRIMARY KEY REFERENCES people ON DELETE CASCADE, json TEXT)",
    "CREATE TABLE repertoires (person INT REFERENCES people ON DELETE CASCADE, colour TEXT, json TEXT, earlier TEXT,"
    " PRIMARY KEY (person, colour))",
    "CREATE TABLE reviews (game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, revision INT, format TEXT,"
    " stamp TEXT, bytes BLOB)",
    "CREATE TABLE groundwork (game INTEGER PRIMARY KEY REFERENCES reviews ON DELETE CASCADE, bytes BLOB)",
    "CREATE TABLE documents (person INT REFERENCES people ON DELETE CASCADE, kind TEXT, basis TEXT, text TEXT,"
    " PRIMARY KEY (person, kind))",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT)"};

void create_tables(Database& database) {
  for (const char* statement : kSchema) database.run(statement);
  database.run(fmt::format("PRAGMA application_id = {}", kApplicationId));
  database.run(fmt::format("PRAGMA user_version = {}", Library::kFormatVersion));
}

}  // namespace

Library::Library(const std::filesystem::path& file) : database(file) {
  if (database.number("SELECT count(*) FROM sqlite_master") == 0)
    database.transaction([&] { create_tables(database); });
  if (database.number("PRAGMA application_id") != kApplicationId)
    throw IoError(file.string() + " is not a library of Blindspot's");
  const auto version = database.number("PRAGMA user_version");
  if (version > kFormatVersion) throw IoError(file.string() + " is from a newer Blindspot");
  if (version < kFormatVersion) migrate_from_version_1(*this, file, [&] { create_tables(database); });
  database.run("PRAGMA foreign_keys = ON");
  // What the user removes is overwritten, not just unlisted.
  database.run("PRAGMA secure_delete = ON");
}

std::string Library::loss() { return database.text("SELECT value FROM settings WHERE name = 'loss'").value_or(""); }

void Library::set_loss(const std::string& cause) {
  database.transaction([&] { database.run("REPLACE INTO settings VALUES ('loss', ?)", {cause}); });
}

}  // namespace blindspot::library
