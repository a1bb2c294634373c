#include "plugin/library/reviews.hpp"

#include <utility>

#include "core/review/game_row.hpp"
#include "plugin/library/packing.hpp"

namespace blindspot::library {
namespace {

ReviewState state_named(const std::string& name) {
  if (name == "reviewed") return ReviewState::Reviewed;
  return name == "outdated" ? ReviewState::Outdated : name == "failed" ? ReviewState::Failed : ReviewState::Waiting;
}

}  // namespace

void Reviews::set_stamp(const std::string& stamp) {
  const auto lock = database_.hold();
  if (stamp == this->stamp()) return;
  database_.transaction([&] {
    database_.run("REPLACE INTO settings VALUES ('stamp', ?)", {stamp});
    database_.run(
        "UPDATE games SET state = iif(EXISTS (SELECT 1 FROM reviews WHERE game = id AND stamp = ?"
        " AND reviews.revision = games.revision), 'reviewed', 'outdated') WHERE state IN ('reviewed', 'outdated')",
        {stamp});
  });
}

std::string Reviews::stamp() { return database_.text("SELECT value FROM settings WHERE name = 'stamp'").value_or(""); }

void Reviews::put(const StoredGame& game, const std::string& stamp, const review::GameReview& review) {
  const std::string bytes = pack(review);
  review::GameRow row;
  row.add_review(review);
  database_.transaction([&] {
    const auto is_unchanged = database_.number(
        "UPDATE games SET state = ?, white_accuracy = ?, black_accuracy = ?, mistakes = ? WHERE id = ? AND revision = ?"
        " RETURNING 1",
        {stamp == this->stamp() ? "reviewed" : "outdated", row.sides[Color::White].accuracy,
         row.sides[Color::Black].accuracy, row.mistakes, game.id, game.revision});
    if (!is_unchanged) return;
    database_.run("REPLACE INTO reviews VALUES (?, ?, ?, ?, ?)",
                  {game.id, game.revision, packing_format(), stamp, Bytes{bytes}});
  });
}

void Reviews::put_groundwork(const StoredGame& game, const study::Groundwork& groundwork) {
  const std::string bytes = pack(groundwork);
  database_.transaction([&] {
    database_.run("REPLACE INTO groundwork SELECT game, ? FROM reviews WHERE game = ? AND revision = ?",
                  {Bytes{bytes}, game.id, game.revision});
  });
}

void Reviews::set_aside(Id game, const std::string& fault) {
  database_.transaction([&] {
    database_.run("UPDATE games SET state = 'failed', fault = ? WHERE id = ?", {fault, game});
  });
}

void Reviews::retry_failed() {
  if (!database_.number("SELECT 1 FROM games WHERE state = 'failed' LIMIT 1")) return;
  database_.transaction([&] { database_.run("UPDATE games SET state = 'waiting' WHERE state = 'failed'"); });
}

void Reviews::discard(Id game) {
  database_.transaction([&] {
    database_.run("DELETE FROM reviews WHERE game = ?", {game});
    database_.run("UPDATE games SET state = 'outdated' WHERE id = ?", {game});
  });
}

std::optional<review::GameReview> Reviews::get(Id game, bool current) {
  auto bytes = database_.text(
      "SELECT bytes FROM reviews JOIN games ON id = game AND games.revision = reviews.revision"
      " WHERE game = ? AND format = ? AND (state = 'reviewed' OR NOT ?)",
      {game, packing_format(), current});
  try {
    return bytes ? std::optional(unpack_review(std::move(*bytes))) : std::nullopt;
  } catch (const IoError&) {
    discard(game);
    return std::nullopt;
  }
}

std::optional<study::Groundwork> Reviews::groundwork(Id game) {
  auto bytes = database_.text("SELECT bytes FROM groundwork WHERE game = ?", {game});
  try {
    return bytes ? std::optional(unpack_groundwork(std::move(*bytes))) : std::nullopt;
  } catch (const IoError&) {
    discard(game);
    return std::nullopt;
  }
}

bool Reviews::is_current(const StoredGame& game) {
  return database_
      .number("SELECT 1 FROM games WHERE id = ? AND revision = ? AND state = 'reviewed'", {game.id, game.revision})
      .has_value();
}

GameCounts Reviews::counts(Id person) {
  GameCounts counts;
  database_.run(
      "SELECT deleted, state, ifnull(counted, counts_casual OR NOT casual), count(*) FROM games"
      " JOIN people ON people.id = person WHERE person = ? GROUP BY deleted, state, counted, casual",
      {person}, [&](Row& row) {
        const bool is_deleted = row.number<bool>();
        const ReviewState state = state_named(row.text());
        const bool is_counted = row.number<bool>();
        const auto games = row.number<std::size_t>();
        (is_deleted ? counts.deleted : counts.games) += games;
        if (is_deleted) return;
        (state == ReviewState::Reviewed ? counts.reviewed
         : state == ReviewState::Failed ? counts.failed
                                        : counts.waiting) += games;
        if (state == ReviewState::Outdated) counts.outdated += games;
        if (!is_counted) counts.uncounted += games;
      });
  return counts;
}

std::vector<QueuedGame> Reviews::newest_counted(Id person, std::size_t most) {
  return database_.rows(
      "SELECT id, revision, state, EXISTS (SELECT 1 FROM groundwork WHERE game = id) FROM games INDEXED BY "
      "games_by_time"
      " WHERE person = ?1 AND deleted = 0"
      " AND ifnull(counted, NOT casual OR (SELECT counts_casual FROM people WHERE id = ?1))"
      " ORDER BY played DESC, id LIMIT ?2",
      {person, most}, [](Row& row) {
        return QueuedGame{row.number(), row.number(), state_named(row.text()), row.number<bool>()};
      });
}

std::vector<Id> Reviews::waiting(Id person, std::size_t most) {
  return database_.rows(
      "SELECT id FROM games INDEXED BY games_by_state WHERE person = ? AND deleted = 0"
      " AND state IN ('waiting', 'outdated') ORDER BY played DESC, id LIMIT ?",
      {person, most}, [](Row& row) { return row.number(); });
}

std::optional<Document> Reviews::document(Id person, const std::string& kind) {
  auto found =
      database_.rows("SELECT basis, text FROM documents WHERE person = ? AND kind = ?", {person, kind}, [](Row& row) {
        return Document{row.text(), row.text()};
      });
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

std::string Reviews::basis(Id person, const std::string& kind) {
  return database_.text("SELECT basis FROM documents WHERE person = ? AND kind = ?", {person, kind}).value_or("");
}

void Reviews::put_document(Id person, const std::string& kind, const Document& document) {
  // The person may have been removed meanwhile.
  database_.transaction([&] {
    database_.run("REPLACE INTO documents SELECT id, ?, ?, ? FROM people WHERE id = ?",
                  {kind, document.basis, document.text, person});
  });
}

std::size_t Reviews::studied(Id person) {
  return database_.number("SELECT studied FROM people WHERE id = ?", {person}).value_or(0);
}

void Reviews::set_studied(Id person, std::size_t games) {
  if (studied(person) == games) return;
  database_.transaction([&] { database_.run("UPDATE people SET studied = ? WHERE id = ?", {games, person}); });
}

}  // namespace blindspot::library
