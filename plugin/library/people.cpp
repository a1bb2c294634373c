#include "plugin/library/people.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/base/text.hpp"
#include "core/chess/provenance.hpp"
#include "core/formats/names.hpp"

namespace blindspot::library {
namespace {

constexpr std::array<std::string_view, 3> kStandings{"me", "student", "opponent"};

Person read_person(Row& row) {
  Person person{row.number(), row.text(), parse_standing(row.text()).value_or(Standing::Student)};
  const auto rating = row.optional<int>();
  const auto scale = human::parse_rating_scale(row.text());
  if (rating && scale) person.rating = {*rating, *scale};
  person.counts_casual = row.number<bool>();
  return person;
}

Alias read_alias(Row& row) {
  Alias alias{row.number(), row.number(), {row.text(), row.text()}};
  if (row.number<bool>())
    alias.account = {row.optional(), row.number<std::size_t>(), row.number<bool>(),
                     row.number(),   row.number<std::size_t>(), row.number<bool>(),
                     row.text()};
  return alias;
}

std::string checked_name(const std::string& name) {
  if (is_blank_tag(trim(name))) throw UsageError("a person needs a name");
  return printable(trim(name));
}

}  // namespace

std::string_view name(Standing standing) { return kStandings[static_cast<std::size_t>(standing)]; }

std::optional<Standing> parse_standing(std::string_view text) {
  const auto* found = std::find(kStandings.begin(), kStandings.end(), text);
  return found == kStandings.end() ? std::nullopt : std::optional(static_cast<Standing>(found - kStandings.begin()));
}

std::string Handle::key() const { return formats::fold_case(trim(name)); }

std::vector<Person> People::all() {
  return database_.rows("SELECT id, name, standing, rating, scale, counts_casual FROM people ORDER BY id", {},
                        read_person);
}

Person People::get(Id person) {
  for (Person& one : all()) {
    if (one.id == person) return std::move(one);
  }
  throw NotFound("there is no such player");
}

std::optional<Person> People::me() {
  const auto id = database_.number("SELECT id FROM people WHERE standing = 'me'");
  return id ? std::optional(get(*id)) : std::nullopt;
}

Id People::add(const std::string& name, std::optional<Standing> standing, Id id) {
  database_.edit([&] {
    const bool is_first = database_.number("SELECT count(*) FROM people WHERE id > 0 AND standing != 'opponent'") == 0;
    id = *database_.number("INSERT INTO people (id) VALUES (nullif(?, 0)) RETURNING id", {id});
    put({id, name, standing.value_or(is_first ? Standing::Me : Standing::Student)});
  });
  return id;
}

void People::put(const Person& person) {
  if (person.id == kNobody) throw UsageError("the other games are no person");
  database_.edit([&] {
    if (get(person.id).rating != person.rating)
      database_.run(
          "UPDATE games SET revision = revision + 1, state = iif(state = 'waiting', state, 'outdated') WHERE person = ?"
          " AND (white AND white_rating IS NULL OR black AND black_rating IS NULL)",
          {person.id});
    if (person.standing == Standing::Me) database_.run("UPDATE people SET standing = 'student' WHERE standing = 'me'");
    const auto& rating = person.rating;
    database_.run(
        "UPDATE people SET name = ?, standing = ?, rating = ?, scale = ?, counts_casual = ? WHERE id = ?",
        {checked_name(person.name), name(person.standing), rating ? std::optional(rating->value) : std::nullopt,
         rating ? name(rating->scale) : "", person.counts_casual, person.id});
  });
}

void People::remove(Id person) {
  database_.edit([&] {
    get(person);
    database_.run(person == kNobody ? "DELETE FROM games WHERE person = ?" : "DELETE FROM people WHERE id = ?",
                  {person});
  });
}

std::vector<Alias> People::aliases_where(const std::string& condition, Parameters values) {
  return database_.rows(
      "SELECT id, person, site, name, alias IS NOT NULL, since, older, asked, fetched_at, added, failed, message"
      " FROM aliases LEFT JOIN accounts ON alias = id WHERE id > 0 AND " +
          condition + " ORDER BY id",
      values, read_alias);
}

std::vector<Alias> People::aliases() { return aliases_where("1", {}); }

std::vector<Alias> People::aliases_of(Id person) { return aliases_where("person = ?", {person}); }

Alias People::alias(Id id) {
  const auto found = aliases_where("id = ?", {id});
  if (found.empty()) throw NotFound("there is no such name");
  return found.front();
}

std::optional<Alias> People::find(const Handle& handle) {
  const auto found = aliases_where("site = ? AND key = ?", {handle.site, handle.key()});
  return found.empty() ? std::nullopt : std::optional(found.front());
}

Id People::claim(Id person, const Handle& handle) {
  if (person == kNobody) throw UsageError("the other games are no person");
  if (!handle.site.empty() && handle.site != "lichess" && handle.site != "chess.com")
    throw UsageError("a name's site is lichess, chess.com or empty");
  Id id = 0;
  database_.edit([&] {
    get(person);
    const auto known = find(handle);
    if (known && known->person != person)
      throw UsageError(fmt::format("{} belongs to another person, called {}; if the two are one, join them",
                                   in_quotes(handle.name), get(known->person).name));
    id = known ? known->id
               : *database_.number("INSERT INTO aliases (person, site, key, name) VALUES (?, ?, ?, ?) RETURNING id",
                                   {person, handle.site, handle.key(), checked_name(handle.name)});
  });
  return id;
}

void People::put_account(Id alias, const Account& account) {
  // Its person may have been removed meanwhile.
  database_.transaction([&] {
    database_.run("REPLACE INTO accounts SELECT id, ?, ?, ?, ?, ?, ?, ? FROM aliases WHERE id = ?",
                  {account.since, account.older, account.is_asked, account.fetched_at, account.added,
                   account.has_failed, account.message, alias});
  });
}

}  // namespace blindspot::library
