#include "plugin/library/progress.hpp"

#include <algorithm>
#include <initializer_list>
#include <nlohmann/json.hpp>
#include <utility>

namespace blindspot::library {
namespace {

constexpr const char* kProgressFormat = "blindspot-drill";
constexpr int kProgressVersion = 2;

Memory memory_from(const std::string& card, const nlohmann::json& entry) {
  const auto number = [&](const char* key) {
    if (!entry.contains(key) || !entry[key].is_number_unsigned()) throw UsageError("it is damaged");
    return entry[key].get<std::int64_t>();
  };
  Memory memory{card, number("streak"), number("due"), number("changed"), number("fails")};
  if (!entry.contains("epd") || !entry["epd"].is_string()) throw UsageError("it is damaged");
  memory.epd = entry["epd"];
  if (entry.contains("taste") && (entry["taste"] == "liked" || entry["taste"] == "disliked"))
    memory.taste = entry["taste"];
  return memory;
}

LogEntry entry_from(const nlohmann::json& entry) {
  if (!entry.at("at").is_number_unsigned() || !entry.at("day").is_string()) throw UsageError("it is damaged");
  return {entry.at("card"), entry["at"], entry.at("what"), entry.dump()};
}

/// Two places may each have trained the card without knowing of the other. So only a fail takes a streak away.
Memory merged(Memory earlier, Memory later) {
  if (earlier.changed > later.changed) std::swap(earlier, later);
  const bool has_failed = later.fails > earlier.fails || (later.streak == 0 && later.fails > 0);
  if (!has_failed && earlier.streak > later.streak) {
    later.streak = earlier.streak;
    later.due = std::max(earlier.due, later.due);
  }
  later.fails = std::max(earlier.fails, later.fails);
  if (later.taste.empty()) later.taste = earlier.taste;
  return later;
}

}  // namespace

bool is_card(const nlohmann::json& json) {
  const auto has = [&](std::initializer_list<const char*> keys, nlohmann::json::value_t type) {
    return std::all_of(keys.begin(), keys.end(),
                       [&](const char* key) { return json.contains(key) && json[key].type() == type; });
  };
  return has({"id", "kind", "fen", "question", "answer"}, nlohmann::json::value_t::string) &&
         has({"solution", "line", "alternatives", "legal", "causes"}, nlohmann::json::value_t::array) &&
         !json["solution"].empty();
}

ProgressFile ProgressFile::from(const nlohmann::json& file) try {
  if (!file.contains("format") || file["format"] != kProgressFormat)
    throw UsageError("it is not a file of drill progress");
  if (file.at("version") > kProgressVersion) throw UsageError("it is from a newer Blindspot");
  ProgressFile progress{file.value("player", "")};
  for (const auto& entry : file.at("positions").items())
    progress.memories.push_back(memory_from(entry.key(), entry.value()));
  for (const nlohmann::json& entry : file.value("log", nlohmann::json::array()))
    progress.log.push_back(entry_from(entry));
  for (const nlohmann::json& card : file.value("cards", nlohmann::json::array())) {
    if (!is_card(card)) throw UsageError("it is damaged");
    progress.cards[card["id"]] = card.dump();
  }
  return progress;
} catch (const nlohmann::json::exception&) {
  throw UsageError("it is damaged");
}

nlohmann::json ProgressFile::json() const {
  nlohmann::json positions = nlohmann::json::object();
  for (const Memory& memory : memories) {
    positions[memory.card] = {{"streak", memory.streak},
                              {"due", memory.due},
                              {"changed", memory.changed},
                              {"fails", memory.fails},
                              {"taste", memory.taste.empty() ? nlohmann::json() : nlohmann::json(memory.taste)},
                              {"epd", memory.epd}};
  }
  nlohmann::json file{
      {"format", kProgressFormat}, {"version", 1}, {"player", player}, {"positions", std::move(positions)}};
  // It has the lowest version that holds it.
  if (log.empty() && cards.empty()) return file;
  file.update({{"version", kProgressVersion}, {"log", nlohmann::json::array()}, {"cards", nlohmann::json::array()}});
  for (const LogEntry& entry : log) file["log"].push_back(nlohmann::json::parse(entry.json));
  for (const auto& [id, card] : cards) file["cards"].push_back(nlohmann::json::parse(card));
  return file;
}

std::vector<Memory> Progress::memories_of(Id person) {
  return database_.rows(
      "SELECT card, streak, due, changed, fails, taste, epd FROM progress WHERE person = ?", {person}, [](Row& row) {
        return Memory{row.text(), row.number(), row.number(), row.number(), row.number(), row.text(), row.text()};
      });
}

ProgressFile Progress::of(Id person) {
  const auto lock = database_.hold();
  ProgressFile file{.memories = memories_of(person)};
  file.log = database_.rows("SELECT card, at, what, json FROM answers WHERE person = ? ORDER BY at, card, what",
                            {person}, [](Row& row) {
                              return LogEntry{row.text(), row.number(), row.text(), row.text()};
                            });
  database_.run("SELECT card, json FROM begun WHERE person = ?", {person}, [&](Row& row) {
    const std::string id = row.text();
    file.cards[id] = row.text();
  });
  return file;
}

void Progress::merge(Id person, const ProgressFile& file) {
  database_.edit([&] {
    std::map<std::string, Memory> known;
    for (const Memory& memory : memories_of(person)) known[memory.card] = memory;
    for (const Memory& given : file.memories) {
      const Memory memory = known.contains(given.card) ? merged(known[given.card], given) : given;
      database_.run(
          "REPLACE INTO progress VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
          {person, memory.card, memory.streak, memory.due, memory.changed, memory.fails, memory.taste, memory.epd});
    }
    for (const auto& [card, at, what, json] : file.log)
      database_.run("INSERT OR IGNORE INTO answers VALUES (?, ?, ?, ?, ?)", {person, at, card, what, json});
    for (const auto& [id, json] : file.cards)
      database_.run("INSERT OR IGNORE INTO begun VALUES (?, ?, ?)", {person, id, json});
  });
}

std::set<std::string> Progress::latest_cards(Id person, std::size_t most) {
  std::set<std::string> cards;
  database_.run("SELECT card FROM answers WHERE person = ? ORDER BY at DESC LIMIT ?", {person, most},
                [&](Row& row) { cards.insert(row.text()); });
  return cards;
}

}  // namespace blindspot::library
