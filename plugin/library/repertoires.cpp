#include "plugin/library/repertoires.hpp"

#include <nlohmann/json.hpp>
#include <string>
#include <utility>
#include <vector>

#include "core/base/text.hpp"

namespace blindspot::library {
namespace {

nlohmann::json entries_json(const study::Repertoire& repertoire) {
  nlohmann::json json = nlohmann::json::object();
  for (const auto& [position, entry] : repertoire.entries()) {
    if (!entry.moves.empty() || !entry.note.empty()) json[position] = {{"moves", entry.moves}, {"note", entry.note}};
  }
  return json;
}

study::Repertoire repertoire_in(const nlohmann::json& json, Color side) {
  study::Repertoire::Entries entries;
  for (const auto& entry : json.items())
    entries[entry.key()] = {entry.value().at("moves").get<std::vector<std::string>>(), entry.value().at("note")};
  return study::Repertoire(side, std::move(entries));
}

}  // namespace

std::optional<study::Repertoire> KeptRepertoires::of(Id person, Color side) {
  const auto text = database_.text("SELECT json FROM repertoires WHERE person = ? AND colour = ? AND json IS NOT NULL",
                                   {person, name(side)});
  return text ? std::optional(repertoire_in(nlohmann::json::parse(*text), side)) : std::nullopt;
}

void KeptRepertoires::write(Id person, Color side, const std::optional<std::string>& json) {
  database_.edit([&] {
    database_.run(
        "INSERT INTO repertoires (person, colour, json) VALUES (?, ?, ?)"
        " ON CONFLICT (person, colour) DO UPDATE SET earlier = json, json = excluded.json",
        {person, name(side), json});
  });
}

void KeptRepertoires::put(Id person, const study::Repertoire& repertoire) {
  write(person, repertoire.side(),
        entries_json(repertoire).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

void KeptRepertoires::forget(Id person, Color side) { write(person, side, std::nullopt); }

void KeptRepertoires::undo(Id person, Color side) {
  database_.edit([&] {
    database_.run("UPDATE repertoires SET json = earlier, earlier = json WHERE person = ? AND colour = ?",
                  {person, name(side)});
  });
}

nlohmann::json KeptRepertoires::json_of(Id person) {
  nlohmann::json json = nlohmann::json::object();
  for (const Color side : kColors) {
    if (const auto repertoire = of(person, side)) json[to_lower(name(side))] = entries_json(*repertoire);
  }
  return json;
}

void KeptRepertoires::merge(Id person, const nlohmann::json& by_colour) {
  for (const Color side : kColors) {
    if (!by_colour.contains(to_lower(name(side)))) continue;
    const study::Repertoire other = repertoire_in(by_colour[to_lower(name(side))], side);
    std::optional<study::Repertoire> own = of(person, side);
    if (own) own->fill_from(other);
    put(person, own.value_or(other));
  }
}

}  // namespace blindspot::library
