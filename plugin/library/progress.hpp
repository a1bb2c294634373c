#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <vector>

#include "plugin/library/database.hpp"

namespace blindspot::library {

/// What the drill remembers of one card. Times are milliseconds since 1970.
struct Memory {
  std::string card;
  std::int64_t streak = 0;
  std::int64_t due = 0;
  std::int64_t changed = 0;
  std::int64_t fails = 0;
  std::string taste;  ///< "liked", "disliked" or empty
  std::string epd;
};

/// What a report and the app export, and read again.
struct ProgressFile {
  std::string player;  ///< a name with its case folded; empty if it names nobody
  std::vector<Memory> memories;

  /// Throws UsageError.
  static ProgressFile from(const nlohmann::json& file);
  nlohmann::json json() const;
};

/// Each person's drill progress.
class Progress {
 public:
  explicit Progress(Database& database) : database_(database) {}

  std::vector<Memory> of(Id person);
  /// Of two memories of one card, the later stands.
  void merge(Id person, std::span<const Memory> memories);

 private:
  Database& database_;
};

}  // namespace blindspot::library
