#include "plugin/library/games.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "core/base/text.hpp"
#include "core/chess/provenance.hpp"
#include "core/formats/byte_source.hpp"
#include "core/formats/pgn_parser.hpp"
#include "core/formats/pgn_reader.hpp"
#include "core/formats/pgn_writer.hpp"
#include "plugin/library/played_moves.hpp"

namespace blindspot::library {
namespace {

constexpr const char* kStoredGames =
    "SELECT id, person, alias, white, black, revision, counted, deleted, originals, pgn FROM games WHERE ";

StoredGame read_game(Row& row) {
  StoredGame stored{row.number(),
                    {row.number(), row.optional(), {{row.number<bool>(), row.number<bool>()}}},
                    row.number(),
                    row.optional<bool>(),
                    row.number<bool>()};
  if (const std::string originals = row.text(); !originals.empty())
    stored.originals = nlohmann::json::parse(originals).get<Originals>();
  stored.pgn = row.text();
  return stored;
}

ListedGame read_listed(Row& row) {
  ListedGame listed{row.number(), {row.text(), row.text(), row.text(), row.text(), row.text()}};
  for (auto& side : listed.row.sides.values)
    side = {row.text(), row.optional<int>(), row.number<bool>(), row.optional<double>()};
  listed.row.mistakes = row.optional<int>();
  listed.is_casual = row.number<bool>();
  listed.is_counted = row.number<bool>();
  listed.fault = row.text();
  listed.row.played = row.text();
  listed.row.site = row.text();
  listed.row.phase = row.text();
  return listed;
}

}  // namespace

GameRecord::GameRecord(const Game& game, Originals before_corrections)
    : pgn(formats::to_pgn(game)),
      originals(std::move(before_corrections)),
      identities{formats::identity_of(game)},
      row(review::row_of(game, {})),

      path(path_of(game)),
      is_casual(chess::is_casual(game)) {
  const std::string facts =
      fmt::format("{} {} {} {} {} {} {}", identities[0].keys()[0], identities[0].site_id, game.result,
                  game.tag("White"), game.tag("Black"), game.tag("WhiteElo"), game.tag("BlackElo"));
  version = fmt::format("version:{:016x}", stable_hash(facts));
  if (originals.empty()) return;
  Game as_it_came = game;
  for (const auto& [tag, value] : originals) as_it_came.set_tag(tag, value);
  if (originals.contains("Result")) as_it_came.result = originals.at("Result");
  identities.push_back(formats::identity_of(as_it_came));
}

Game StoredGame::game() const {
  if (const auto record = formats::PgnReader(formats::memory_source(pgn)).next()) {
    if (auto game = formats::parse_game(*record)) return std::move(*game);
  }
  throw Error("this game is damaged; delete it, and add it again");
}

Id Games::add(const Place& place, const GameRecord& record, Id id) {
  database_.edit([&] {
    id = *database_.number(
        "INSERT INTO games (id, person, alias, white, black) VALUES (nullif(?, 0), ?, ?, ?, ?) RETURNING id",
        {id, place.person, place.alias, place.judged[Color::White], place.judged[Color::Black]});
    write(id, record);
  });
  return id;
}

void Games::write(Id game, const GameRecord& record) {
  const review::GameRow& row = record.row;
  const auto& [white, black] = row.sides.values;
  const std::string originals =
      record.originals.empty()
          ? ""
          : nlohmann::json(record.originals).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  database_.run(
      "UPDATE games SET played = ?, site = ?, phase = ?, site_id = ?, casual = ?, day = ?, opening = ?, speed = ?, "
      "event = ?, result = ?,"
      " white_name = ?, white_rating = ?, black_name = ?, black_rating = ?, originals = ?, pgn = ? WHERE id = ?",
      {row.played, row.site, row.phase, record.identities[0].site_id, record.is_casual, row.date, row.opening,
       row.speed, row.event, row.result, white.name, white.rating, black.name, black.rating, originals, record.pgn,
       game});
  database_.run("REPLACE INTO paths VALUES (?, ?)", {game, Bytes{record.path}});
  add_version(game, record.version);
  for (const std::string& version : record.earlier_versions) add_version(game, version);
  for (const formats::GameIdentity& identity : record.identities) {
    for (const std::int64_t key : identity.keys())
      database_.run("INSERT OR IGNORE INTO game_keys VALUES (?, ?)", {key, game});
  }
}

void Games::outdate(Id game) {
  get(game);
  database_.run(
      "UPDATE games SET revision = revision + 1, state = iif(state = 'waiting', state, 'outdated') WHERE id = ?",
      {game});
}

void Games::replace(Id game, const GameRecord& record) {
  database_.edit([&] {
    outdate(game);
    const auto& [white, black] = record.row.sides.values;
    database_.run(
        "UPDATE games SET white = black, black = white WHERE id = ? AND white_name = ? AND black_name = ?"
        " AND white_name != black_name",
        {game, black.name, white.name});
    write(game, record);
  });
}

void Games::put_notes(Id game, const Game& annotated) {
  database_.edit([&] { database_.run("UPDATE games SET pgn = ? WHERE id = ?", {formats::to_pgn(annotated), game}); });
}

void Games::move(Id game, const Place& place) {
  database_.edit([&] {
    const StoredGame before = get(game);
    const auto rating_of = [&](Id person) {
      return database_.text("SELECT ifnull(rating, '') || scale FROM people WHERE id = ?", {person});
    };
    if (before.place.judged != place.judged || rating_of(before.place.person) != rating_of(place.person)) outdate(game);
    database_.run("UPDATE games SET person = ?, alias = ?, white = ?, black = ?, joined_with = NULL WHERE id = ?",
                  {place.person, place.alias, place.judged[Color::White], place.judged[Color::Black], game});
  });
}

void Games::set_counted(Id game, std::optional<bool> counted) {
  database_.edit([&] { database_.run("UPDATE games SET counted = ? WHERE id = ?", {counted, get(game).id}); });
}

void Games::set_deleted(Id game, bool is_deleted) {
  database_.edit([&] {
    database_.run("UPDATE games SET deleted = ? WHERE id = ?", {is_deleted ? unix_time() : 0, get(game).id});
    // Both the person who has it and the one by whose account it came.
    const std::string owners =
        "SELECT people.id, iif(site_id = '', version, site_id) FROM games, versions, people"
        " WHERE games.id = ? AND game = games.id AND people.id IN (person, (SELECT person FROM aliases WHERE id = "
        "alias))";
    database_.run(is_deleted ? "INSERT OR IGNORE INTO dismissed " + owners
                             : "DELETE FROM dismissed WHERE (person, site_id) IN (" + owners + ")",
                  {game});
  });
}

void Games::erase(Id game) {
  database_.edit([&] { database_.run("DELETE FROM games WHERE id = ?", {game}); });
}

void Games::erase_old_deletions() {
  const auto old =
      database_.rows("SELECT id FROM games WHERE deleted > 0 AND deleted < ?",
                     {unix_time() - kDaysKeptAfterDeletion * 86'400}, [](Row& row) { return row.number(); });
  for (const Id game : old) erase(game);
}

StoredGame Games::get(Id game) {
  auto found = database_.rows(kStoredGames + std::string("id = ?"), {game}, read_game);
  if (found.empty()) throw NotFound("there is no such game");
  return std::move(found.front());
}

StoredGame Games::get_live(Id game) {
  StoredGame stored = get(game);
  if (stored.is_deleted) throw NotFound("there is no such game: it has been deleted");
  return stored;
}

std::vector<StoredGame> Games::of(Id person, std::optional<std::size_t> most) {
  return database_.rows(
      kStoredGames + std::string("person = ? AND deleted = 0 ORDER BY played DESC, id LIMIT ifnull(?, -1)"),
      {person, most}, read_game);
}

std::optional<StoredGame> Games::newest_rated(Id person) {
  const auto id = database_.number(
      "SELECT id FROM (SELECT id, iif(white, white_rating, black_rating) AS rating FROM games"
      " WHERE person = ? AND deleted = 0 ORDER BY played DESC, id LIMIT 50) WHERE rating IS NOT NULL LIMIT 1",
      {person});
  return id ? std::optional(get(*id)) : std::nullopt;
}

std::vector<ListedGame> Games::list(Id person, bool deleted) {
  return database_.rows(
      "SELECT games.id, day, opening, speed, event, result, white_name, white_rating, white, white_accuracy,"
      " black_name, black_rating, black, black_accuracy, mistakes, casual,"
      " ifnull(counted, counts_casual OR NOT casual), iif(state = 'failed', fault, ''), played, site, phase"
      " FROM games JOIN people ON people.id = person WHERE person = ? AND (deleted > 0) = ?"
      " ORDER BY deleted DESC, played DESC, games.id",
      {person, deleted}, read_listed);
}

std::size_t Games::count_by(Id alias) {
  return *database_.number(
      "SELECT count(*) FROM games WHERE alias = ?1 AND deleted = 0 AND +person = (SELECT person FROM aliases WHERE id "
      "= ?1)",
      {alias});
}

std::set<Id> Games::like(const formats::GameIdentity& identity) {
  std::set<Id> found;
  for (const std::int64_t key : identity.keys())
    database_.run("SELECT game FROM game_keys WHERE key = ? ORDER BY game DESC LIMIT ?", {key, formats::kMostCompared},
                  [&](Row& row) { found.insert(row.number()); });
  return found;
}

void Games::add_version(Id game, const std::string& version) {
  database_.run("INSERT OR IGNORE INTO versions VALUES (?, ?)", {game, version});
}

bool Games::has_version(Id game, const std::string& version) {
  return database_.number("SELECT 1 FROM versions WHERE game = ? AND version = ?", {game, version}).has_value();
}

std::vector<std::string> Games::versions(Id game) {
  return database_.rows("SELECT version FROM versions WHERE game = ?", {game}, [](Row& row) { return row.text(); });
}

std::set<std::string> Games::site_ids(Id person, Id alias) {
  std::set<std::string> ids;
  database_.run(
      "SELECT site_id FROM games WHERE (person = ?1 OR alias = ?2) AND site_id != ''"
      " UNION SELECT site_id FROM dismissed WHERE person = ?1",
      {person, alias}, [&](Row& row) { ids.insert(row.text()); });
  return ids;
}

std::vector<std::string> Games::dismissed(Id person) {
  return database_.rows("SELECT site_id FROM dismissed WHERE person = ?", {person},
                        [](Row& row) { return row.text(); });
}

void Games::dismiss(Id person, const std::string& site_id) {
  database_.edit([&] { database_.run("INSERT OR IGNORE INTO dismissed VALUES (?, ?)", {person, site_id}); });
}

bool Games::is_dismissed(Id person, const GameRecord& record) {
  return database_
      .number("SELECT 1 FROM dismissed WHERE person = ? AND site_id IN (?, ?)",
              {person, record.identities[0].site_id, record.version})
      .has_value();
}

}  // namespace blindspot::library
