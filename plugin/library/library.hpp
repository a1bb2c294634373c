#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "plugin/library/database.hpp"
#include "plugin/library/games.hpp"
#include "plugin/library/people.hpp"
#include "plugin/library/progress.hpp"
#include "plugin/library/reviews.hpp"

namespace blindspot::library {

struct Settings {
  bool is_paused = false;
  std::string theme = "system";
  std::optional<Id> person;  ///< who was last looked at

  friend bool operator==(const Settings&, const Settings&) = default;
};

/// All that the app keeps for its user. What is still to be done is kept too, so a kill loses nothing. Safe on any
/// thread.
struct Library {
  static constexpr int kFormatVersion = 2;

  /// Makes the file if need be. One of an earlier version is copied, and then brought up to date. Throws IoError if the
  /// file is not ours, or is a later version's.
  explicit Library(const std::filesystem::path& file);

  Settings settings();
  void put_settings(const Settings& settings);
  /// Why the last library had to be put aside, until the user has decided what to do; otherwise empty.
  std::string loss();
  void set_loss(const std::string& cause);

  Database database;
  People people{database};
  Games games{database};
  Progress progress{database};
  Reviews reviews{database};
};

}  // namespace blindspot::library
