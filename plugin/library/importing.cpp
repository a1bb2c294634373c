#include "plugin/library/importing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <tuple>
#include <utility>

#include "core/base/text.hpp"

namespace blindspot::library {
namespace {

using HandleKey = std::pair<std::string, std::string>;  // the site, and the name's key

/// Who is who.
class Directory {
 public:
  explicit Directory(People& people) {
    const auto me = people.me();
    for (Alias& alias : people.aliases()) {
      if (me && alias.person == me->id) mine_.push_back(alias);
      aliases_.emplace(HandleKey(alias.handle.site, alias.handle.key()), std::move(alias));
    }
  }

  /// Null for a stranger. The user is also known by their name in a game that has lost its site, as a pasted one may.
  /// The same name on two sites is two people.
  const Alias* find(const Handle& handle) const {
    const std::string key = handle.key();
    if (const auto known = aliases_.find({handle.site, key}); known != aliases_.end()) return &known->second;
    for (const Alias& alias : mine_) {
      if (handle.site.empty() && alias.handle.key() == key) return &alias;
    }
    return nullptr;
  }

 private:
  std::map<HandleKey, Alias> aliases_;
  std::vector<Alias> mine_;
};

class NameCounts {
 public:
  void add(const UploadedGame& game) {
    const auto& [white, black] = game.players.values;
    add(white);
    if (black.key() != white.key()) add(black);
  }

  std::vector<FoundName> busiest_first() const {
    std::vector<FoundName> names;
    names.reserve(counts_.size());
    for (const auto& [key, name] : counts_) names.push_back(name);
    std::stable_sort(names.begin(), names.end(),
                     [](const FoundName& a, const FoundName& b) { return a.games > b.games; });
    return names;
  }

 private:
  void add(const Handle& handle) {
    if (!handle.name.empty()) ++counts_.try_emplace({handle.site, handle.key()}, FoundName{handle}).first->second.games;
  }

  std::map<HandleKey, FoundName> counts_;
};

std::string listed(const std::vector<FoundName>& names) {
  constexpr std::size_t kMostShown = 6;
  std::vector<std::string> shown;
  for (const FoundName& name : std::span(names).first(std::min(names.size(), kMostShown)))
    shown.push_back(fmt::format("{} ({})", in_quotes(name.handle.name), name.games));
  if (names.size() > kMostShown) shown.push_back(fmt::format("and {} more", names.size() - kMostShown));
  return shown.empty() ? "none" : join(shown, ", ");
}

/// The key of the one name that four in five of the games have, if there is just one.
std::string usual_player(const std::vector<FoundName>& names, std::size_t games) {
  std::map<std::string, std::size_t> counts;
  for (const FoundName& name : names) counts[name.handle.key()] += name.games;
  std::erase_if(counts, [&](const auto& count) { return 5 * count.second < 4 * games; });
  return counts.size() == 1 && games > 1 ? counts.begin()->first : "";
}

/// Whom the user means by a name: their own or a student's.
std::optional<Id> person_called(People& people, const std::string& key) {
  for (const Person& person : people.all()) {
    if (person.id != kNobody && person.standing != Standing::Opponent && Handle{"", person.name}.key() == key)
      return person.id;
  }
  return std::nullopt;
}

/// The people who play under that name in these games. Those of its handles that are new go to the first, or else to a
/// new person. Only a name that the user has typed may stand for a person who is merely called so.
std::set<Id> people_named(People& people, const std::string& key, std::vector<FoundName> names, const Owners& owners) {
  const bool is_for_opponent = owners.standing == Standing::Opponent;
  std::erase_if(names, [&](const FoundName& name) { return name.handle.key() != key; });
  std::set<Id> found;
  for (const FoundName& name : names) {
    if (name.person) found.insert(*name.person);
  }
  const auto called = owners.name.empty() || is_for_opponent ? std::nullopt : person_called(people, key);
  if (found.empty() && called) found.insert(*called);
  if (found.empty() && !names.empty()) found.insert(people.add(names[0].handle.name, owners.standing));
  for (const FoundName& name : names) {
    if (!name.person) people.claim(*found.begin(), name.handle);
  }
  for (const Id id : found) {
    Person person = people.get(id);
    if (is_for_opponent || person.standing != Standing::Opponent) continue;
    person.standing = Standing::Student;
    people.put(person);
  }
  return found;
}

std::set<Id> reviewed_people(People& people) {
  std::set<Id> ids;
  for (const Person& person : people.all()) {
    if (person.standing != Standing::Opponent) ids.insert(person.id);
  }
  return ids;
}

struct Recipients {
  std::set<Id> people;
  bool keeps_others = true;
};

Recipients recipients_of(Library& library, const Survey& survey, const Owners& owners) {
  if (owners.side && owners.name.empty()) return {};
  Recipients recipients{{owners.people.begin(), owners.people.end()}, owners.keeps_others.value_or(false)};
  for (const Id person : owners.people) library.people.get(person);
  if (!owners.people.empty()) return recipients;

  const std::vector<FoundName>& names = survey.names;
  const std::string key = owners.name.empty() ? usual_player(names, survey.games) : Handle{"", owners.name}.key();
  if (key.empty() && owners.standing == Standing::Opponent) throw UsageError("say whose games these are");
  if (!key.empty()) recipients.people = people_named(library.people, key, names, owners);
  if (key.empty()) recipients.keeps_others = owners.keeps_others.value_or(true);
  if (owners.name.empty() && owners.standing != Standing::Opponent)
    recipients.people.merge(reviewed_people(library.people));
  return recipients;
}

std::vector<Place> places_of(const UploadedGame& game, const Directory& directory, const Recipients& recipients) {
  std::vector<Place> places;
  for (const Color side : kColors) {
    const Alias* alias = directory.find(game.players[side]);
    if (alias == nullptr || !recipients.people.contains(alias->person)) continue;
    if (places.empty() || places[0].alias != alias->id) places.push_back({alias->person, alias->id});
    places.back().judged[side] = true;
  }
  return places;
}

/// Who gets what from an import.
class Gains {
 public:
  explicit Gains(People& people) : people_(people), reviewed_(reviewed_people(people)) {}

  void add(const Shelver::Shelved& copy, const std::string& played) {
    if (copy.outcome == Shelver::Outcome::Deleted) return;
    if (copy.outcome == Shelver::Outcome::Added) ++added_[copy.person];
    Rank rank{copy.outcome, reviewed_.contains(copy.person), copy.person != kNobody, played};
    if (rank <= highest_) return;
    highest_ = std::move(rank);
    newest_ = copy;
  }

  const Shelver::Shelved& newest() const { return newest_; }

  std::vector<std::string> shares() const {
    std::vector<std::string> shares;
    shares.reserve(added_.size());
    for (const auto& [person, games] : added_)
      shares.push_back(fmt::format("{} ({})", person == kNobody ? "Other games" : people_.get(person).name, games));
    return shares;
  }

 private:
  using Rank = std::tuple<Shelver::Outcome, bool, bool, std::string>;

  People& people_;
  std::set<Id> reviewed_;
  std::map<Id, std::size_t> added_;
  Rank highest_{};
  Shelver::Shelved newest_{};
};

}  // namespace

void Import::count(const review::GameRow& row, const std::vector<Shelver::Shelved>& copies) {
  using Outcome = Shelver::Outcome;
  if (first_game == 0) {
    first_game = copies[0].game;
    person = copies[0].person;
  }
  Outcome outcome = Outcome::Deleted;
  for (const Shelver::Shelved& copy : copies) outcome = std::max(outcome, copy.outcome);
  ++(outcome == Outcome::Added     ? added
     : outcome == Outcome::Updated ? updated
     : outcome == Outcome::Known   ? known
                                   : deleted);
  std::vector<std::string> news;
  for (const Shelver::Shelved& copy : copies) {
    if (!copy.news.empty() && std::find(news.begin(), news.end(), copy.news) == news.end()) news.push_back(copy.news);
  }
  if (!news.empty())
    messages.add(fmt::format("{} – {}{}{}: {}", row.sides[Color::White].name, row.sides[Color::Black].name,
                             row.date.empty() ? "" : ", ", row.date, join(news, "; ")));
}

Survey survey_of(Library& library, const Upload& upload) {
  const Directory directory(library.people);
  const Recipients own{reviewed_people(library.people)};
  NameCounts counts;
  Survey survey{.games = upload.games.size()};
  for (const UploadedGame& game : upload.games) {
    counts.add(game);
    if (places_of(game, directory, own).empty()) ++survey.of_strangers;
  }
  survey.names = counts.busiest_first();
  for (FoundName& name : survey.names) {
    if (const Alias* alias = directory.find(name.handle)) name.person = alias->person;
  }
  return survey;
}

Import import_games(Library& library, const Upload& upload, const Owners& owners, Arrival arrival,
                    const api::Job& job) {
  Import import{.unreadable = upload.unreadable, .messages = upload.messages};
  library.database.edit([&] {
    const Survey survey = survey_of(library, upload);
    const Recipients recipients = recipients_of(library, survey, owners);
    // The user's name without its site becomes a spelling of its own, so that these games are known again by it.
    for (const FoundName& name : survey.names) {
      if (name.person && recipients.people.contains(*name.person)) library.people.claim(*name.person, name.handle);
    }
    const Directory directory(library.people);
    Shelver shelver(library, arrival == Arrival::Sent && upload.games.size() > 1 ? Arrival::InFile : arrival);
    NameCounts strangers;
    Gains gains(library.people);
    for (const UploadedGame& game : upload.games) {
      job.throw_if_stopped();
      std::vector<Place> places = places_of(game, directory, recipients);
      if (places.empty() && recipients.keeps_others)
        places.push_back({kNobody, kNobody, {{owners.side != Color::Black, owners.side != Color::White}}});
      std::vector<Shelver::Shelved> copies;
      copies.reserve(places.size());
      for (const Place& place : places) copies.push_back(shelver.shelve(place, game.record));
      if (copies.empty()) {
        ++import.of_strangers;
        strangers.add(game);
        continue;
      }
      import.count(game.record.row, copies);
      for (const Shelver::Shelved& copy : copies) gains.add(copy, game.record.row.played);
    }
    const std::string names = listed(strangers.busiest_first());
    if (import.of_strangers == upload.games.size())
      throw UsageError(fmt::format(
          "{} in these games. Names found, with their games: {}",
          owners.name.empty() ? "none of those people plays" : "nobody named " + in_quotes(owners.name) + " plays",
          names));
    import.newest = gains.newest();
    if (const auto shares = gains.shares(); shares.size() > 1)
      import.messages.add("each player of a game gets it: " + join(shares, "; "));

    if (import.of_strangers > 0) import.messages.add("the other players, with their games: " + names);
  });
  return import;
}

}  // namespace blindspot::library
