#include "plugin/library/sheets.hpp"

#include <utility>

#include "plugin/library/games.hpp"

namespace blindspot::library {
namespace {

constexpr const char* kSheets = "SELECT id, kind, key, changed, person, against, filed, pgn FROM sheets WHERE ";

Sheet read_sheet(Row& row) {
  return {row.number(),   row.text() == name(Sheet::Kind::Play) ? Sheet::Kind::Play : Sheet::Kind::Analysis,
          row.text(),     row.number(),
          row.optional(), row.optional(),
          row.optional(), row.text()};
}

NotFound no_such(Sheet::Kind kind) {
  return NotFound{kind == Sheet::Kind::Play ? "there is no such game" : "there is no such analysis"};
}

}  // namespace

Game Sheet::game() const { return StoredGame{.pgn = pgn}.game(); }

std::string_view name(Sheet::Kind kind) { return kind == Sheet::Kind::Play ? "play" : "analysis"; }

Sheet Sheets::add(Sheet sheet) {
  database_.edit([&] {
    sheet =
        get(sheet.kind, *database_.number("INSERT INTO sheets (kind, key, changed, person, against, pgn) VALUES"
                                          " (?, ifnull(nullif(?, ''), hex(randomblob(12))), ?, ?, ?, ?) RETURNING id",
                                          {name(sheet.kind), sheet.key, sheet.changed > 0 ? sheet.changed : unix_time(),
                                           sheet.person, sheet.against, sheet.pgn}));
  });
  return sheet;
}

void Sheets::put(const Sheet& sheet) {
  database_.edit([&] {
    database_.run("UPDATE sheets SET changed = ?, filed = ?, pgn = ? WHERE id = ?",
                  {unix_time(), sheet.filed, sheet.pgn, sheet.id});
  });
}

void Sheets::set_deleted(Sheet::Kind kind, Id id, bool is_deleted) {
  database_.edit([&] {
    if (!database_.number("UPDATE sheets SET deleted = ? WHERE id = ? AND kind = ? RETURNING 1",
                          {is_deleted ? unix_time() : 0, id, name(kind)}))
      throw no_such(kind);
  });
}

void Sheets::erase_old_deletions() {
  const std::string old = " FROM sheets WHERE (deleted > 0 OR filed) AND max(deleted, changed) < ?";
  const std::int64_t before = unix_time() - Games::kDaysKeptAfterDeletion * 86'400;
  if (database_.number("SELECT 1" + old, {before})) database_.edit([&] { database_.run("DELETE" + old, {before}); });
}

Sheet Sheets::get(Sheet::Kind kind, Id id) {
  auto found =
      database_.rows(kSheets + std::string("id = ? AND kind = ? AND deleted = 0"), {id, name(kind)}, read_sheet);
  if (found.empty()) throw no_such(kind);
  return std::move(found.front());
}

std::vector<Sheet> Sheets::all(Sheet::Kind kind) {
  return database_.rows(
      kSheets + std::string("kind = ? AND deleted = 0 AND filed IS NULL ORDER BY changed DESC, id DESC"), {name(kind)},
      read_sheet);
}

std::optional<Sheet> Sheets::with_key(const std::string& key) {
  auto found = database_.rows(kSheets + std::string("key = ?"), {key}, read_sheet);
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

}  // namespace blindspot::library
