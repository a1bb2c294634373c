#include "plugin/library/archive.hpp"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <utility>
#include <vector>

#include "core/base/text.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/notes.hpp"
#include "core/chess/provenance.hpp"
#include "core/formats/byte_source.hpp"
#include "core/formats/encoding.hpp"
#include "core/formats/pgn_parser.hpp"
#include "core/formats/pgn_reader.hpp"
#include "core/formats/pgn_writer.hpp"
#include "plugin/library/accounts.hpp"
#include "plugin/library/shelving.hpp"
#include "plugin/library/upload.hpp"

namespace blindspot::library {
namespace {

using Json = nlohmann::json;

constexpr const char* kArchiveFormat = "blindspot-library";

template <class Known>
Json known_or_null(const std::optional<Known>& known) {
  return known ? Json(*known) : Json();
}

template <class Known>
std::optional<Known> optional_at(const Json& object, const char* key) {
  return object.contains(key) && !object[key].is_null() ? std::optional(object[key].get<Known>()) : std::nullopt;
}

/// An empty list if the key is absent, as in an export of version 1.
const Json& list_at(const Json& object, const char* key) {
  static const Json none = Json::array();
  return object.contains(key) ? object[key] : none;
}

Json exported_person(Library& library, const Person& person) {
  const std::string key = Handle{"", person.name}.key();
  ProgressFile progress = library.progress.of(person.id);
  progress.player = key;
  Json json{{"id", person.id},
            {"name", person.name},
            {"key", key},
            {"standing", name(person.standing)},
            {"opponent", person.standing == Standing::Opponent},
            {"rating", nullptr},
            {"counts_casual", person.counts_casual},
            {"progress", progress.json()},
            {"plan", library.plans.json_of(person.id)},
            {"repertoires", library.repertoires.json_of(person.id)},
            {"dismissed", library.games.dismissed(person.id)}};
  if (person.rating) json["rating"] = {{"value", person.rating->value}, {"scale", name(person.rating->scale)}};
  for (const char* list : {"aliases", "accounts", "records", "homework"}) json[list] = Json::array();
  for (const Assignment& assignment : library.homework.all()) {
    if (assignment.person == person.id) json["homework"].push_back(Json::parse(assignment.json));
  }
  for (const Alias& alias : library.people.aliases_of(person.id)) {
    json["aliases"].push_back({{"id", alias.id}, {"site", alias.handle.site}, {"name", alias.handle.name}});
    if (const auto& account = alias.account)
      json["accounts"].push_back(
          {{"source", alias.source()}, {"since", known_or_null(account->since)}, {"older", account->older}});
  }
  std::string pgn;
  for (const StoredGame& game : library.games.of(person.id)) {
    pgn += game.pgn;
    json["records"].push_back({{"alias", known_or_null(game.place.alias)},
                               {"white", game.place.judged[Color::White]},
                               {"black", game.place.judged[Color::Black]},
                               {"counted", known_or_null(game.counted)},
                               {"originals", game.originals},
                               {"versions", library.games.versions(game.id)}});
  }
  json["games"] = json["records"].size();
  json["pgn"] = std::move(pgn);
  return json;
}

Json exported_sheets(Library& library) {
  Json sheets = Json::array();
  for (const Sheet::Kind kind : {Sheet::Kind::Analysis, Sheet::Kind::Play}) {
    for (const Sheet& sheet : library.sheets.all(kind))
      sheets.push_back({{"kind", name(kind)},
                        {"key", sheet.key},
                        {"changed", sheet.changed},
                        {"player", known_or_null(sheet.person)},
                        {"against", known_or_null(sheet.against)},
                        {"pgn", sheet.pgn}});
  }
  return sheets;
}

struct ArchivedGame {
  GameRecord record;
  ByColor<bool> judged;
  std::optional<Id> alias;  // the export's own id
  std::optional<bool> counted;
};

/// One person of an export, read and not yet stored.
struct ArchivedPerson {
  Person person;
  std::map<Id, Handle> aliases;  // by the export's own ids
  std::vector<ArchivedGame> games;
  const Json* json;
};

/// Version 1 knew a person by one name, and had no records. Its aliases get ids below zero.
void infer_record(ArchivedPerson& archived, const Game& game, ArchivedGame& inferred) {
  const std::string key = Handle{"", archived.person.name}.key();
  inferred.alias = kNobody;
  for (const Color side : kColors) {
    const Handle handle{inferred.record.row.site, std::string(player_name(game, side))};
    inferred.judged[side] = archived.person.id == kNobody || handle.key() == key;
    if (archived.person.id == kNobody || !inferred.judged[side]) continue;
    inferred.alias = -3 * archived.person.id - (handle.site.empty() ? 0 : handle.site == "lichess" ? 1 : 2);
    archived.aliases.try_emplace(*inferred.alias, handle);
  }
  if (inferred.judged == ByColor<bool>{}) inferred.judged = {{true, true}};
}

ArchivedPerson read_archived(const Json& json, Import& import, const api::Job& job) {
  const Standing by_flag = json.value("opponent", false) ? Standing::Opponent : Standing::Student;
  ArchivedPerson archived{
      {json.at("id").get<int>(), json.at("name"), parse_standing(json.value("standing", "")).value_or(by_flag)}};
  archived.json = &json;
  archived.person.counts_casual = json.value("counts_casual", false);
  if (json.contains("rating") && json["rating"].is_object()) {
    const auto scale = human::parse_rating_scale(json["rating"].at("scale").get<std::string>());
    if (scale) archived.person.rating = {std::clamp(json["rating"].at("value").get<int>(), 100, 4000), *scale};
  }
  for (const Json& alias : list_at(json, "aliases"))
    archived.aliases[alias.at("id")] = {alias.at("site"), alias.at("name")};

  const Json& records = list_at(json, "records");
  formats::PgnReader reader(formats::memory_source(json.at("pgn")));
  for (std::size_t at = 0; const auto text = reader.next(); ++at) {
    job.throw_if_stopped();
    const auto game = formats::parse_game(*text);
    if (!game) {
      ++import.unreadable;
      import.messages.add("a game of " + archived.person.name + " is left out: " + game.cause());
    } else if (at < records.size()) {
      const Json& record = records[at];
      archived.games.push_back({GameRecord(*game, record.at("originals")),
                                {{record.at("white"), record.at("black")}},
                                optional_at<Id>(record, "alias"),
                                optional_at<bool>(record, "counted")});
      archived.games.back().record.earlier_versions = list_at(record, "versions").get<std::vector<std::string>>();
    } else {
      infer_record(archived, *game, archived.games.emplace_back(ArchivedGame{GameRecord(*game)}));
    }
  }
  return archived;
}

/// Puts an export's people into a library that may know some of them, under other ids and joined in other ways.
class Restorer {
 public:
  Restorer(Library& library, Import& import) : library_(library), people_(library.people), import_(import) {}

  void add_person(const ArchivedPerson& archived) {
    const Id id = persons_[archived.person.id] = find_or_add(archived);
    if (id == kNobody) return;
    for (const auto& [alias, handle] : archived.aliases) {
      const auto known = people_.find(handle);
      aliases_[alias] = known ? *known : people_.alias(people_.claim(id, handle));
    }
    Person person = people_.get(id);
    const Person& earlier = archived.person;
    if (!person.rating) person.rating = earlier.rating;
    person.counts_casual = person.counts_casual || earlier.counts_casual;
    if (earlier.standing == Standing::Me && !people_.me()) person.standing = Standing::Me;
    if (earlier.standing != Standing::Opponent) person.standing = std::min(person.standing, Standing::Student);
    people_.put(person);
    if (person.name != earlier.name) import_.messages.add(earlier.name + " is called " + person.name + " here");
    if (earlier.standing == Standing::Me && person.standing != Standing::Me)
      import_.messages.add(person.name + " is a student here, since you are " + people_.me().value().name);
  }

  void add_belongings(const ArchivedPerson& archived, Shelver& shelver, const api::Job& job) {
    const Id person = persons_.at(archived.person.id);
    for (const ArchivedGame& game : archived.games) {
      job.throw_if_stopped();
      Place place{person, std::nullopt, game.judged};
      if (game.alias == kNobody) place.alias = kNobody;
      if (game.alias && aliases_.contains(*game.alias)) {
        place.alias = aliases_[*game.alias].id;
        if (archived.aliases.contains(*game.alias)) place.person = aliases_[*game.alias].person;
      }
      const Shelver::Shelved shelved = shelver.shelve(place, game.record);
      if (game.counted && !library_.games.get(shelved.game).counted)
        library_.games.set_counted(shelved.game, game.counted);
      const formats::GameIdentity& identity = game.record.identities[0];
      Copies& copies = copies_[{identity.site_id, identity.keys()[0]}];
      copies.row = &game.record.row;
      copies.shelved.push_back(shelved);
    }
    for (const Json& account : list_at(*archived.json, "accounts")) add_account(person, account);
    for (const Json& site_id : list_at(*archived.json, "dismissed")) library_.games.dismiss(person, site_id);
    const ProgressFile progress = ProgressFile::from(archived.json->at("progress"));
    library_.progress.merge(person, progress);
    for (const auto& [alias, handle] : archived.aliases) library_.progress.merge(aliases_[alias].person, progress);
    for (const Json& homework : list_at(*archived.json, "homework"))
      library_.homework.add(Assignment::from(person, homework));
    library_.plans.restore(person, archived.json->value("plan", Json()));
    library_.repertoires.merge(person, archived.json->value("repertoires", Json()));
  }

  /// An analysis that is here gets the export's moves and notes. Of a game under way, the later state stands.
  void add_sheet(const Json& json) {
    const auto person_at = [&](const char* key) {
      const auto id = optional_at<Id>(json, key);
      return id && persons_.contains(*id) ? std::optional(persons_[*id]) : std::nullopt;
    };
    const Sheet earlier{.kind = json.at("kind") == name(Sheet::Kind::Play) ? Sheet::Kind::Play : Sheet::Kind::Analysis,
                        .key = json.at("key"),
                        .changed = json.at("changed"),
                        .person = person_at("player"),
                        .against = person_at("against"),
                        .pgn = json.at("pgn")};
    const auto text = formats::PgnReader(formats::memory_source(earlier.pgn)).next();
    if (!text || !formats::parse_game(*text))
      return import_.messages.add("an analysis that cannot be read is left out");
    std::optional<Sheet> known = library_.sheets.with_key(earlier.key);
    if (!known) {
      library_.sheets.add(earlier);
      ++sheets_added_;
      return;
    }
    Game game = known->game();
    if (known->kind == Sheet::Kind::Analysis) {
      library_.sheets.set_deleted(known->kind, known->id, false);
      if (!game.start.repeats(earlier.game().start) || !merge_lines(game.main_line, earlier.game().main_line)) return;
    } else {
      if (game.is_finished() || earlier.changed <= known->changed) return;
      game = earlier.game();
    }
    known->pgn = formats::to_pgn(game);
    library_.sheets.put(*known);
  }

  void sum_up() {
    if (sheets_added_ > 0)
      import_.messages.add("analyses and unfinished games that are added: " + std::to_string(sheets_added_));
    if (!newcomers_.empty())
      import_.messages.add("these people are added, with their drill progress: " + join(newcomers_, "; "));
    for (const auto& [key, copies] : copies_) import_.count(*copies.row, copies.shelved);
  }

  /// Only where the user has not chosen otherwise here.
  void add_settings(const Json& earlier, const Json& looks) {
    Settings settings = library_.settings();
    const std::string theme = earlier.value("theme", "system");
    if (settings.theme == Settings().theme && (theme == "light" || theme == "dark")) settings.theme = theme;
    const auto person = optional_at<Id>(earlier, "player");
    if (!settings.person && person && persons_.contains(*person)) settings.person = persons_[*person];
    if (settings.looks == Looks()) settings.looks.change(looks);
    library_.put_settings(settings);
  }

 private:
  /// Of one game, which both of its players may have.
  struct Copies {
    const review::GameRow* row = nullptr;
    std::vector<Shelver::Shelved> shelved;
  };

  Id find_or_add(const ArchivedPerson& archived) {
    if (archived.person.id == kNobody) return kNobody;
    for (const auto& [alias, handle] : archived.aliases) {
      if (const auto known = people_.find(handle)) return known->person;
    }
    for (const Person& person : people_.all()) {
      if (archived.aliases.empty() && person.name == archived.person.name && people_.aliases_of(person.id).empty())
        return person.id;
    }
    newcomers_.push_back(archived.person.name);
    return people_.add(archived.person.name, std::max(archived.person.standing, Standing::Student));
  }

  void add_account(Id person, const Json& account) {
    const Handle handle = handle_of(account.at("source"));
    const auto known = people_.find(handle);
    if (known && known->account) return;
    const Id alias = known ? known->id : people_.claim(person, handle);
    if (!account.contains("since")) return follow_newest(library_, alias, account.value("games", kFirstGames));
    people_.put_account(alias, {optional_at<std::int64_t>(account, "since"), account.at("older").get<std::uint16_t>()});
  }

  Library& library_;
  People& people_;
  Import& import_;
  std::vector<std::string> newcomers_;
  std::size_t sheets_added_ = 0;
  std::map<std::pair<std::string, std::int64_t>, Copies> copies_;
  std::map<Id, Id> persons_;  // these two by the export's ids
  std::map<Id, Alias> aliases_;
};

Json parse_archive(std::string_view bytes, const api::Job& job) {
  // Parsed, each value takes some dozens of bytes, so a file of nothing but tiny ones would fill the memory.
  constexpr std::ptrdiff_t kMostValues = 100'000;
  std::string text = unpack_within(bytes, kLargestArchiveMegabytes, job);
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
    text = formats::read_all(formats::decoded(formats::memory_source(text)));
  const auto begins_value = [](char c) { return c == ',' || c == '[' || c == '{'; };
  if (std::count_if(text.begin(), text.end(), begins_value) > kMostValues + std::ssize(text) / 8)
    throw UsageError("that file is not an export from Blindspot");
  Json archive = Json::parse(text, nullptr, false);
  if (archive.is_discarded() && text.find(kArchiveFormat) != std::string::npos)
    throw UsageError("the export is cut short or damaged");
  if (!archive.contains("format") || archive["format"] != kArchiveFormat)
    throw UsageError("that file is not an export from Blindspot");
  if (archive.at("version") > Library::kFormatVersion) throw UsageError("it is from a newer Blindspot");
  return archive;
}

}  // namespace

std::string export_library(Library& library, std::optional<Id> only) {
  Json archive{{"format", kArchiveFormat}, {"version", Library::kFormatVersion}};
  {
    const auto lock = library.database.hold();
    const Settings settings = library.settings();
    archive["settings"] = {
        {"paused", settings.is_paused}, {"theme", settings.theme}, {"player", known_or_null(settings.person)}};
    archive["looks"] = settings.looks.json();
    archive["sheets"] = only ? Json::array() : exported_sheets(library);
    for (const Person& person : only ? std::vector{library.people.get(*only)} : library.people.all())
      archive["players"].push_back(exported_person(library, person));
  }
  return archive.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Import restore_library(Library& library, std::string_view bytes, const api::Job& job) try {
  const Json archive = parse_archive(bytes, job);
  Import import;
  std::vector<ArchivedPerson> people;
  for (const Json& person : archive.at("players")) people.push_back(read_archived(person, import, job));
  library.database.edit([&] {
    Restorer restorer(library, import);
    Shelver shelver(library, Arrival::Restored);
    for (const ArchivedPerson& person : people) restorer.add_person(person);
    for (const ArchivedPerson& person : people) restorer.add_belongings(person, shelver, job);
    for (const Json& sheet : list_at(archive, "sheets")) restorer.add_sheet(sheet);
    restorer.sum_up();
    if (archive.contains("settings")) restorer.add_settings(archive["settings"], archive.value("looks", Json()));
    library.set_loss("");
  });
  return import;
} catch (const Json::exception&) {
  throw UsageError("the export is damaged");
}

}  // namespace blindspot::library
