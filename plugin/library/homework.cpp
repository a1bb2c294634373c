#include "plugin/library/homework.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "plugin/library/progress.hpp"

namespace blindspot::library {
namespace {

Assignment read_assignment(Row& row) { return {row.number(), row.number(), row.text(), row.text()}; }

}  // namespace

Assignment Assignment::from(Id person, const nlohmann::json& given) {
  nlohmann::json kept;
  for (const char* key : {"key", "words", "given", "due"}) kept[key] = given.at(key).get<std::string>();
  const nlohmann::json& cards = kept["cards"] = given.at("cards");
  if (!cards.is_array() || cards.empty() || !std::all_of(cards.begin(), cards.end(), is_card))
    throw UsageError("homework needs at least one position, each as a card");
  return {0, person, kept["key"], kept.dump()};
}

Id Homework::add(const Assignment& assignment) {
  Id id = 0;
  database_.edit([&] {
    database_.run("INSERT OR IGNORE INTO homework (person, key, json) VALUES (?, ?, ?)",
                  {assignment.person, assignment.key, assignment.json});
    id = database_.number("SELECT id FROM homework WHERE key = ?", {assignment.key}).value();
  });
  return id;
}

Assignment Homework::get(Id id) {
  auto found = database_.rows("SELECT id, person, key, json FROM homework WHERE id = ?", {id}, read_assignment);
  if (found.empty()) throw NotFound("there is no such homework");
  return std::move(found.front());
}

std::vector<Assignment> Homework::all() {
  return database_.rows(
      "SELECT id, person, key, json FROM homework ORDER BY json_extract(json, '$.given') DESC, id DESC", {},
      read_assignment);
}

void Homework::remove(Id id) {
  database_.edit([&] { database_.run("DELETE FROM homework WHERE id = ?", {get(id).id}); });
}

}  // namespace blindspot::library
