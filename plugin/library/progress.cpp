#include "plugin/library/progress.hpp"

#include <nlohmann/json.hpp>
#include <utility>

namespace blindspot::library {
namespace {

constexpr const char* kProgressFormat = "blindspot-drill";
constexpr int kProgressVersion = 1;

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

}  // namespace

ProgressFile ProgressFile::from(const nlohmann::json& file) {
  if (!file.contains("format") || file["format"] != kProgressFormat)
    throw UsageError("it is not a file of drill progress");
  if (file.at("version") > kProgressVersion) throw UsageError("it is from a newer Blindspot");
  ProgressFile progress{file.value("player", "")};
  for (const auto& entry : file.at("positions").items())
    progress.memories.push_back(memory_from(entry.key(), entry.value()));
  return progress;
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
  return {{"format", kProgressFormat},
          {"version", kProgressVersion},
          {"player", player},
          {"positions", std::move(positions)}};
}

std::vector<Memory> Progress::of(Id person) {
  return database_.rows(
      "SELECT card, streak, due, changed, fails, taste, epd FROM progress WHERE person = ?", {person}, [](Row& row) {
        return Memory{row.text(), row.number(), row.number(), row.number(), row.number(), row.text(), row.text()};
      });
}

void Progress::merge(Id person, std::span<const Memory> memories) {
  database_.edit([&] {
    for (const Memory& memory : memories) {
      database_.run(
          "REPLACE INTO progress SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8"
          " WHERE NOT EXISTS (SELECT 1 FROM progress WHERE person = ?1 AND card = ?2 AND changed >= ?5)",
          {person, memory.card, memory.streak, memory.due, memory.changed, memory.fails, memory.taste, memory.epd});
    }
  });
}

}  // namespace blindspot::library
