#include "plugin/server/library.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "core/base/text.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/uci_move.hpp"
#include "core/formats/names.hpp"
#include "core/formats/pgn_writer.hpp"
#include "plugin/api/sources/game_input.hpp"
#include "plugin/render/game_json.hpp"

namespace blindspot::server {
namespace {

using render::to_text;

constexpr int kApplicationId = 0x426C4C62;  // "BlLb"
constexpr int kProgressVersion = 1;
constexpr const char* kNewestFirst = " ORDER BY played DESC, games.id";

constexpr std::array kSchema{
    "CREATE TABLE players (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT, key TEXT UNIQUE, opponent INT,"
    " studied INT DEFAULT 0)",
    "INSERT INTO players (id, name, key, opponent) VALUES (0, '', '', 0)",
    "CREATE TABLE accounts (player INT REFERENCES players ON DELETE CASCADE, source TEXT, games INT, asked INT,"
    " message TEXT DEFAULT '', PRIMARY KEY (player, source))",
    "CREATE TABLE games (id INTEGER PRIMARY KEY AUTOINCREMENT, player INT REFERENCES players ON DELETE CASCADE,"
    " identity TEXT, played TEXT, white INT, black INT, state TEXT DEFAULT 'waiting', row TEXT, pgn TEXT,"
    " UNIQUE (player, identity))",
    "CREATE INDEX games_by_state ON games (player, state, played)",
    "CREATE TABLE reviews (game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, json TEXT)",
    "CREATE TABLE results (player INT REFERENCES players ON DELETE CASCADE, kind TEXT, json TEXT,"
    " PRIMARY KEY (player, kind))",
    "CREATE TABLE memories (player INT REFERENCES players ON DELETE CASCADE, card TEXT, changed INT, json TEXT,"
    " PRIMARY KEY (player, card))",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, json TEXT)"};

/// The same for two exports of one game, as far as that can be told without dropping a game that is another.
std::string identity_of(const Game& game, ByColor<bool> judged) {
  const History history = game.history();
  const std::string text = fmt::format("{} {} {} {} {}", to_fen(game.start), to_uci(history.moves(), game.variant),
                                       date_of(game).value_or(""),
                                       judged[Color::White] ? "" : formats::fold_case(player_name(game, Color::White)),
                                       judged[Color::Black] ? "" : formats::fold_case(player_name(game, Color::Black)));
  return fmt::format("{:016x}", stable_hash(text));
}

/// Sortable.
std::string when_played(const Game& game) {
  const std::string_view time = game.tag("UTCTime").empty() ? game.tag("EndTime") : game.tag("UTCTime");
  return fmt::format("{} {}", date_of(game).value_or(""), time);
}

std::optional<std::string> text_if_any(Json value) {
  return value.is_null() ? std::nullopt : std::optional(std::move(value.get_ref<std::string&>()));
}

bool is_memory(const Json& memory) {
  const auto has_number = [&](const char* key) { return memory.contains(key) && memory[key].is_number_unsigned(); };
  return has_number("streak") && has_number("due") && has_number("changed") && has_number("fails") &&
         memory.contains("epd") && memory["epd"].is_string();
}

}  // namespace

Game StoredGame::game() const { return api::GameInput::from_text("a stored game", pgn).next().value().game; }

Library::Library(const std::filesystem::path& file) : database_(file) {
  if (database_.value("SELECT count(*) FROM sqlite_master") == 0) {
    database_.transaction([&] {
      for (const char* statement : kSchema) database_.query(statement);
      database_.query(fmt::format("PRAGMA application_id = {}", kApplicationId));
      database_.query(fmt::format("PRAGMA user_version = {}", kFormatVersion));
    });
  }
  if (database_.value("PRAGMA application_id") != kApplicationId)
    throw IoError(file.string() + " is not a library of Blindspot's");
  if (database_.value("PRAGMA user_version") > kFormatVersion)
    throw IoError(file.string() + " is from a newer Blindspot");
  database_.query("PRAGMA journal_mode = WAL");
  database_.query("PRAGMA synchronous = NORMAL");
  database_.query("PRAGMA foreign_keys = ON");
}

void Library::transaction(const std::function<void()>& changes) {
  database_.transaction(changes);
  changes_.announce();
}

Id Library::add_player(const std::string& name, bool is_opponent) {
  const Json id = database_.value(
      "INSERT INTO players (name, key, opponent) VALUES (?, ?, ?)"
      " ON CONFLICT (key) DO UPDATE SET opponent = opponent AND excluded.opponent RETURNING id",
      {name, formats::fold_case(name), is_opponent});
  changes_.announce();
  return id;
}

std::string Library::name_of(Id player) {
  const Json name = database_.value("SELECT name FROM players WHERE id = ?", {player});
  if (name.is_null()) throw NotFound("there is no such player");
  return name;
}

void Library::remove_player(Id player) {
  name_of(player);
  database_.query(player == kNobody ? "DELETE FROM games WHERE player = ?" : "DELETE FROM players WHERE id = ?",
                  {player});
  changes_.announce();
}

Json Library::players() {
  Json players = database_.query(
      "SELECT id, name, key, opponent, studied,"
      " (SELECT count(*) FROM games WHERE player = players.id) AS games,"
      " (SELECT count(*) FROM games WHERE player = players.id AND state = 'reviewed') AS reviewed,"
      " (SELECT count(*) FROM games WHERE player = players.id AND state = 'waiting' AND NOT opponent) AS waiting"
      " FROM players ORDER BY id");
  for (Json& player : players) {
    player["opponent"] = player["opponent"] == 1;
    player["accounts"] =
        database_.query("SELECT source, games, asked, message FROM accounts WHERE player = ?", {player["id"]});
    for (Json& account : player["accounts"]) account["asked"] = account["asked"] == 1;
  }
  return players;
}

void Library::add_account(const Account& account) {
  database_.query(
      "INSERT INTO accounts (player, source, games, asked) VALUES (?, ?, ?, 1)"
      " ON CONFLICT DO UPDATE SET games = max(games, excluded.games), asked = 1",
      {account.player, account.source, account.games});
  changes_.announce();
}

void Library::ask_for_games(Id player, std::size_t more) {
  name_of(player);
  database_.query("UPDATE accounts SET asked = 1, games = games + ? WHERE player = ?", {more, player});
  changes_.announce();
}

std::optional<Account> Library::account_to_fetch() {
  const Json rows = database_.query("SELECT player, source, games FROM accounts WHERE asked LIMIT 1");
  if (rows.empty()) return std::nullopt;
  return Account{rows[0]["player"], rows[0]["source"], rows[0]["games"]};
}

void Library::finish_fetch(const Account& account, const std::string& message) {
  // More games may have been asked for meanwhile.
  database_.query("UPDATE accounts SET asked = games > ?, message = ? WHERE player = ? AND source = ?",
                  {account.games, message, account.player, account.source});
  changes_.announce();
}

std::pair<Id, bool> Library::add_game(Id player, const Game& game, ByColor<bool> judged) {
  const std::string identity = identity_of(game, judged);
  const Json known = database_.value("SELECT id FROM games WHERE player = ? AND identity = ?", {player, identity});
  if (!known.is_null()) return {known, false};
  const Json id = database_.value(
      "INSERT INTO games (player, identity, played, white, black, pgn) VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
      {player, identity, when_played(game), judged[Color::White], judged[Color::Black], formats::to_pgn(game)});
  database_.query("UPDATE games SET row = ? WHERE id = ?", {to_text(render::game_row_json(id, game, judged)), id});
  database_.query("DELETE FROM results WHERE player = ? AND kind IN ('openings', 'preparation')", {player});
  return {id, true};
}

std::vector<StoredGame> Library::games_where(const std::string& condition, const std::vector<Json>& values) {
  std::vector<StoredGame> games;
  for (const Json& row : database_.query("SELECT id, pgn, white, black FROM games WHERE " + condition, values))
    games.push_back({row["id"], row["pgn"], {{row["white"] == 1, row["black"] == 1}}});
  return games;
}

StoredGame Library::game(Id id) {
  const auto games = games_where("id = ?", {id});
  if (games.empty()) throw NotFound("there is no such game");
  return games.front();
}

std::vector<StoredGame> Library::games_of(Id player, std::optional<std::size_t> most, bool reviewed_only) {
  name_of(player);
  return games_where(fmt::format("player = ? AND (state = 'reviewed' OR NOT ?){} LIMIT ?", kNewestFirst),
                     {player, reviewed_only, most ? Json(*most) : Json(-1)});
}

std::string Library::game_rows(Id player) {
  name_of(player);
  std::vector<std::string> rows;
  for (const Json& game :
       database_.query(fmt::format("SELECT row FROM games WHERE player = ?{}", kNewestFirst), {player}))
    rows.push_back(game["row"]);
  return '[' + join(rows, ",") + ']';
}

std::vector<StoredGame> Library::games_to_review(std::size_t most) {
  return games_where(
      fmt::format("id IN (SELECT id FROM games WHERE state = 'waiting' AND player IN (SELECT id FROM players WHERE NOT "
                  "opponent){0} LIMIT ?){0}",
                  kNewestFirst),
      {most});
}

void Library::put_review(Id game, const Json& row, const Json& review) {
  transaction([&] {
    database_.query("UPDATE games SET state = 'reviewed', row = ? WHERE id = ?", {to_text(row), game});
    // Its player may have been removed meanwhile.
    database_.query("REPLACE INTO reviews SELECT id, ? FROM games WHERE id = ?", {to_text(review), game});
  });
}

void Library::give_up_review(Id game) {
  database_.query("UPDATE games SET state = 'failed' WHERE id = ? AND state = 'waiting'", {game});
  changes_.announce();
}

std::optional<std::string> Library::review(Id game) {
  return text_if_any(database_.value("SELECT json FROM reviews WHERE game = ?", {game}));
}

std::optional<std::string> Library::result(Id player, const std::string& kind) {
  name_of(player);
  return text_if_any(database_.value("SELECT json FROM results WHERE player = ? AND kind = ?", {player, kind}));
}

void Library::put_result(Id player, const std::string& kind, const Json& result) {
  database_.query("REPLACE INTO results SELECT id, ?, ? FROM players WHERE id = ?", {kind, to_text(result), player});
}

void Library::finish_study(Id player, std::size_t reviewed) {
  database_.query("UPDATE players SET studied = ? WHERE id = ?", {reviewed, player});
}

Json Library::progress(Id player) {
  Json file{{"format", "blindspot-drill"},
            {"version", kProgressVersion},
            {"player", formats::fold_case(name_of(player))},
            {"positions", Json::object()}};
  for (const Json& row : database_.query("SELECT card, json FROM memories WHERE player = ?", {player}))
    file["positions"][row["card"].get<std::string>()] = Json::parse(row["json"].get<std::string>());
  return file;
}

void Library::merge_progress(Id player, const Json& progress) {
  const std::string key = formats::fold_case(name_of(player));
  if (progress.value("format", "") != "blindspot-drill") throw UsageError("it is not a file of drill progress");
  if (progress.at("version") > kProgressVersion) throw UsageError("it is from a newer Blindspot");
  if (const std::string owner = progress.value("player", ""); !owner.empty() && !key.empty() && owner != key)
    throw UsageError("it is the progress of " + owner);
  database_.transaction([&] {
    for (const auto& entry : progress.at("positions").items()) {
      const Json& memory = entry.value();
      if (!is_memory(memory)) throw UsageError("it is damaged");
      database_.query(
          "INSERT INTO memories VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET changed = excluded.changed,"
          " json = excluded.json WHERE excluded.changed > changed",
          {player, entry.key(), memory["changed"], to_text(memory)});
    }
  });
}

Json Library::settings() {
  Json settings{{"paused", false}, {"theme", "system"}, {"player", nullptr}};
  for (const Json& row : database_.query("SELECT name, json FROM settings"))
    settings[row["name"].get<std::string>()] = Json::parse(row["json"].get<std::string>());
  return settings;
}

void Library::put_setting(const std::string& name, const Json& value) {
  database_.query("REPLACE INTO settings VALUES (?, ?)", {name, to_text(value)});
  changes_.announce();
}

Json Library::everything() {
  Json all{
      {"format", "blindspot-library"}, {"version", kFormatVersion}, {"settings", settings()}, {"players", players()}};
  for (Json& player : all["players"]) {
    const Id id = player["id"];
    player["progress"] = progress(id);
    player["pgn"] = "";
    for (const StoredGame& game : games_of(id)) player["pgn"].get_ref<std::string&>() += game.pgn;
  }
  return all;
}

}  // namespace blindspot::server
