#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <set>
#include <string>
#include <vector>

#include "plugin/library/database.hpp"

// The library keeps and merges a drill's log. What is due follows from it in plugin/web/model/schedule.ts, which the
// offline report needs too.
namespace blindspot::library {

/// All that a file of version 1 knew of one card. Times are milliseconds since 1970.
struct Memory {
  std::string card;
  std::int64_t streak = 0;
  std::int64_t due = 0;
  std::int64_t changed = 0;
  std::int64_t fails = 0;
  std::string taste;  ///< "liked", "disliked" or empty
  std::string epd;
};

/// An answer, or something else that was done with a card. The first three members tell it from all others.
struct LogEntry {
  std::string card;
  std::int64_t at = 0;
  std::string what;
  std::string json;  ///< all of it
};

/// Whether it has all that the page needs of a card.
bool is_card(const nlohmann::json& json);

/// What a report and the app export, and read again.
struct ProgressFile {
  std::string player;  ///< a name with its case folded; empty if it names nobody
  std::vector<Memory> memories;
  std::vector<LogEntry> log;
  std::map<std::string, std::string> cards;  ///< those that were begun, as JSON by their ids

  /// Throws UsageError.
  static ProgressFile from(const nlohmann::json& file);
  nlohmann::json json() const;
};

/// Each person's drill progress.
class Progress {
 public:
  explicit Progress(Database& database) : database_(database) {}

  ProgressFile of(Id person);
  /// Nothing of either is lost, and the order does not matter.
  void merge(Id person, const ProgressFile& file);
  /// The ids of those that were answered last.
  std::set<std::string> latest_cards(Id person, std::size_t most);

 private:
  std::vector<Memory> memories_of(Id person);

  Database& database_;
};

}  // namespace blindspot::library
