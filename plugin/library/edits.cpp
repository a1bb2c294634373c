#include "plugin/library/edits.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.hpp"
#include "core/chess/date.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/provenance.hpp"
#include "core/chess/remarks.hpp"
#include "core/chess/time_control.hpp"
#include "plugin/library/shelving.hpp"

namespace blindspot::library {
namespace {

/// Throws UsageError unless the tag may be corrected, and to this value. A blank one always says "not known".
void check_tag(const Game& game, const std::string& tag) {
  constexpr std::array<std::string_view, 10> kTags{"White", "Black", "WhiteElo", "BlackElo", "Result",
                                                   "Date",  "Event", "Site",     "Round",    "TimeControl"};
  if (std::find(kTags.begin(), kTags.end(), tag) == kTags.end())
    throw UsageError("only these tags can be corrected: " + join(kTags, ", "));
  const std::string_view value = game.tag(tag);
  if (tag == "Result") {
    if (value != "1-0" && value != "0-1" && value != "1/2-1/2" && value != "*")
      throw UsageError("a result is 1-0, 0-1, 1/2-1/2 or *");
    if (const auto forced = result_on_board(game.history().current()); forced && value != *forced)
      throw UsageError("the last position makes the result " + *forced);
  }
  if (is_blank_tag(value)) return;
  if (tag == "Date" && !sortable_date(value))
    throw UsageError(in_quotes(value) + " is no date; write the year first, as in 2025-03-14");
  if (tag == "TimeControl" && !WrittenTimeControl::parse(value))
    throw UsageError(in_quotes(value) + " is no time control; write it as in 90 min + 30 sec");
  if (tag.ends_with("Elo") && !tagged_rating(game, tag == "WhiteElo" ? Color::White : Color::Black))
    throw UsageError(in_quotes(value) + " is no rating, which lies between 100 and 4000");
}

/// Returns the id of the person's own copy, if they have one. It has then got this one's notes.
std::optional<Id> fold_into_copy(Library& library, const StoredGame& stored, const Place& place) {
  Shelver shelver(library, Arrival::Restored);
  const GameRecord record(stored.game(), stored.originals);
  const auto copy = shelver.find({place.person, std::nullopt, place.judged}, record, stored.id);
  if (!copy || library.games.get(*copy).is_deleted) return std::nullopt;
  shelver.update(*copy, record);
  if (!library.games.get(*copy).counted) library.games.set_counted(*copy, stored.counted);
  return copy;
}

/// The copies of those who played against this one's person.
std::vector<StoredGame> other_sides(Library& library, const StoredGame& stored) {
  const formats::GameIdentity identity = formats::identity_of(stored.game());
  std::vector<StoredGame> copies;
  for (const Id game : library.games.like(identity)) {
    StoredGame copy = library.games.get(game);
    if (!copy.is_deleted && copy.place.judged != stored.place.judged &&
        formats::likeness(identity, formats::identity_of(copy.game())) == formats::Likeness::Same)
      copies.push_back(std::move(copy));
  }
  return copies;
}

bool says_the_same(std::string_view value, std::string_view typed) {
  return trim(typed) == value || (is_blank_tag(trim(typed)) && is_blank_tag(value));
}

void correct_copy(Library& library, StoredGame stored, const Correction& correction) {
  Game corrected = stored.game();
  for (const auto& [tag, typed] : correction.tags) {
    std::string value = printable(trim(typed));
    stored.originals.try_emplace(tag, corrected.tag(tag));
    corrected.set_tag(tag, value.empty() ? "?" : value);
    check_tag(corrected, tag);
    if (tag == "Result") corrected.result = value;
    if (tag != "Date") continue;
    // As PGN writes it.
    value = sortable_date(value).value_or("????.??.??");
    replace_all(value, ".00", ".??");
    corrected.set_tag(tag, value);
    if (corrected.tag("UTCDate").empty()) continue;
    stored.originals.try_emplace("UTCDate", corrected.tag("UTCDate"));
    corrected.set_tag("UTCDate", value);
  }
  auto& comments = corrected.main_line.comments_before;
  if (correction.comment && trim(*correction.comment) != remarks_in(comments).prose) {
    Remarks remarks = remarks_in(comments);
    remarks.prose = *correction.comment;
    comments = comments_with(remarks);
  }
  const GameRecord record(corrected, std::move(stored.originals));
  if (record.pgn != stored.pgn) library.games.replace(stored.id, record);
}

}  // namespace

void join_people(Library& library, Id person, Id other) {
  if (person == other || person == kNobody || other == kNobody) throw UsageError("it takes two people to join");
  Database& database = library.database;
  database.edit([&] {
    Person joined = library.people.get(person);
    const Person leaving = library.people.get(other);
    joined.standing = std::min(joined.standing, leaving.standing);
    if (!joined.rating) joined.rating = leaving.rating;
    library.people.put(joined);

    // Doubles are found first: two of the other's own games are never taken for one.
    std::vector<StoredGame> moved;
    for (StoredGame& stored : library.games.of(other)) {
      if (!fold_into_copy(library, stored, {person, {}, stored.place.judged})) moved.push_back(std::move(stored));
    }
    // Enough is noted for parting them again, also of games that came under somebody else's name.
    const std::vector<Alias> names = library.people.aliases_of(other);
    for (const StoredGame& stored : moved) {
      library.games.move(stored.id, {person, stored.place.alias, stored.place.judged});
      const auto came_by = [&](const Alias& name) { return stored.place.alias == name.id; };
      if (!names.empty() && std::none_of(names.begin(), names.end(), came_by))
        database.run("UPDATE games SET joined_with = ? WHERE id = ?", {names[0].id, stored.id});
    }
    database.run(
        "UPDATE aliases SET (former_name, former_rating, former_scale) ="
        " (SELECT name, rating, scale FROM people WHERE id = ?1) WHERE person = ?1 AND former_name IS NULL",
        {other});
    database.run("UPDATE games SET person = ? WHERE person = ? AND deleted > 0", {person, other});
    database.run("UPDATE aliases SET person = ? WHERE person = ?", {person, other});
    database.run("UPDATE sheets SET person = iif(person = ?2, ?1, person), against = iif(against = ?2, ?1, against)",
                 {person, other});
    database.run("UPDATE OR IGNORE dismissed SET person = ? WHERE person = ?", {person, other});
    library.progress.merge(person, library.progress.of(other));
    database.run("UPDATE homework SET person = ? WHERE person = ?", {person, other});
    database.run("UPDATE OR IGNORE plans SET person = ? WHERE person = ?", {person, other});
    library.repertoires.merge(person, library.repertoires.json_of(other));
    library.people.remove(other);
  });
}

Id part_alias(Library& library, Id alias) {
  Database& database = library.database;
  Id person = 0;
  database.edit([&] {
    const Alias parted = library.people.alias(alias);
    if (library.people.aliases_of(parted.person).size() == 1) throw UsageError("it is their only name");
    const bool is_opponent = library.people.get(parted.person).standing == Standing::Opponent;
    person = library.people.add(parted.handle.name, is_opponent ? Standing::Opponent : Standing::Student);
    database.run(
        "UPDATE people SET name = former_name, rating = former_rating, scale = former_scale FROM aliases"
        " WHERE people.id = ? AND aliases.id = ? AND former_name IS NOT NULL",
        {person, alias});
    database.run("UPDATE aliases SET person = ?, former_name = NULL WHERE id = ?", {person, alias});
    const auto theirs = database.rows("SELECT id FROM games WHERE ifnull(joined_with, alias) = ? AND person = ?",
                                      {alias, parted.person}, [](Row& row) { return row.number(); });
    for (const Id game : theirs) {
      const Place place = library.games.get(game).place;
      library.games.move(game, {person, place.alias, place.judged});
    }
    for (const std::string& site_id : library.games.dismissed(parted.person)) library.games.dismiss(person, site_id);
    library.progress.merge(person, library.progress.of(parted.person));
    library.repertoires.merge(person, library.repertoires.json_of(parted.person));
  });
  return person;
}

void forget_alias(Library& library, Id alias) {
  library.database.edit([&] {
    if (library.games.count_by(library.people.alias(alias).id) > 0)
      throw UsageError("games came under that name; part it from this person instead");
    library.database.run("DELETE FROM aliases WHERE id = ?", {alias});
  });
}

Id move_game(Library& library, Id game, Id person, ByColor<bool> judged) {
  if (person != kNobody && judged[Color::White] == judged[Color::Black]) throw UsageError("say which side they played");
  library.database.edit([&] {
    const StoredGame stored = library.games.get_live(game);
    const Place place{library.people.get(person).id, stored.place.alias, judged};
    for (const StoredGame& copy : other_sides(library, stored)) {
      if (person != kNobody && copy.place.person == person && copy.place.judged != judged)
        throw UsageError("they have this game already, and played the other side in it");
    }
    if (const auto copy = fold_into_copy(library, stored, place)) {
      library.games.set_deleted(std::exchange(game, *copy), true);
    } else {
      library.games.move(game, place);
    }
  });
  return game;
}

void correct_game(Library& library, Id game, const Correction& correction) {
  library.database.edit([&] {
    const StoredGame stored = library.games.get_live(game);
    const Game before = stored.game();
    Correction changes = correction;
    std::erase_if(changes.tags, [&](const auto& tag) { return says_the_same(before.tag(tag.first), tag.second); });
    for (StoredGame& copy : other_sides(library, stored)) correct_copy(library, std::move(copy), {changes.tags});
    correct_copy(library, stored, changes);
  });
}

}  // namespace blindspot::library
