#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "plugin/library/database.hpp"

namespace blindspot::library {

/// How boards look and sound.
struct Looks {
  std::string board = "blue";
  std::string pieces = "classic";
  bool has_sounds = true;
  bool shows_lines = true;  ///< the engine's
  int size = 100;           ///< percent of the room that there is

  nlohmann::json json() const;
  /// Takes any of the keys of `json()`. False, with no change, if one is unknown or has no such value.
  bool change(const nlohmann::json& changes);

  friend bool operator==(const Looks&, const Looks&) = default;
};

/// Where one of these is empty or 0, the program's own configuration holds.
struct EngineChoices {
  std::string preset;  ///< quick, default or deep
  int cores = 0;

  friend bool operator==(const EngineChoices&, const EngineChoices&) = default;
};

/// The same holds here. These are secrets, so they are in no export or backup.
struct SiteChoices {
  std::string contact;
  std::string lichess_token;
  std::string proxy;
};

struct Settings {
  bool is_paused = false;
  std::string theme = "system";
  std::optional<Id> person;  ///< who was last looked at
  Looks looks;
  EngineChoices engine;
  SiteChoices sites;
};

Settings read_settings(Database& database);
void write_settings(Database& database, const Settings& settings);

}  // namespace blindspot::library
