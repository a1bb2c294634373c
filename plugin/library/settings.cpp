#include "plugin/library/settings.hpp"

#include <algorithm>
#include <initializer_list>
#include <map>
#include <nlohmann/json.hpp>

#include "core/base/text.hpp"

namespace blindspot::library {

nlohmann::json Looks::json() const {
  return {{"board", board}, {"pieces", pieces}, {"sounds", has_sounds}, {"lines", shows_lines}, {"size", size}};
}

bool Looks::change(const nlohmann::json& changes) {
  constexpr int kSmallest = 50;
  if (!changes.is_object()) return false;
  Looks changed = *this;
  for (const auto& entry : changes.items()) {
    const nlohmann::json& value = entry.value();
    const auto is_one_of = [&](std::initializer_list<const char*> names) {
      return std::any_of(names.begin(), names.end(), [&](const char* name) { return value == name; });
    };
    if (entry.key() == "board" && is_one_of({"blue", "brown", "green", "grey"})) {
      changed.board = value;
    } else if (entry.key() == "pieces" && is_one_of({"classic", "plain"})) {
      changed.pieces = value;
    } else if (entry.key() == "sounds" && value.is_boolean()) {
      changed.has_sounds = value;
    } else if (entry.key() == "lines" && value.is_boolean()) {
      changed.shows_lines = value;
    } else if (entry.key() == "size" && value.is_number_integer() && value >= kSmallest && value <= Looks().size) {
      changed.size = value;
    } else {
      return false;
    }
  }
  *this = changed;
  return true;
}

Settings read_settings(Database& database) {
  std::map<std::string, std::string> stored;
  database.run("SELECT name, value FROM settings", {}, [&](Row& row) {
    const std::string setting = row.text();
    stored[setting] = row.text();
  });
  Settings settings{.is_paused = stored["paused"] == "1",
                    .person = parse_number<Id>(stored["person"]),
                    .engine = {stored["preset"], parse_number<int>(stored["cores"]).value_or(0)},
                    .sites = {stored["contact"], stored["lichess_token"], stored["proxy"]}};
  if (!stored["theme"].empty()) settings.theme = stored["theme"];
  settings.looks.change(nlohmann::json::parse(stored["looks"], nullptr, false));
  return settings;
}

void write_settings(Database& database, const Settings& settings) {
  database.transaction([&] {
    database.run(
        "REPLACE INTO settings VALUES ('paused', ?), ('theme', ?), ('person', ?), ('looks', ?), ('preset', ?),"
        " ('cores', ?), ('contact', ?), ('lichess_token', ?), ('proxy', ?)",
        {settings.is_paused, settings.theme, settings.person, settings.looks.json().dump(), settings.engine.preset,
         settings.engine.cores, settings.sites.contact, settings.sites.lichess_token, settings.sites.proxy});
  });
}

}  // namespace blindspot::library
