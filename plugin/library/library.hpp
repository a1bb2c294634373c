#pragma once

#include <filesystem>
#include <string>

#include "plugin/library/database.hpp"
#include "plugin/library/games.hpp"
#include "plugin/library/homework.hpp"
#include "plugin/library/kept_plans.hpp"
#include "plugin/library/people.hpp"
#include "plugin/library/progress.hpp"
#include "plugin/library/repertoires.hpp"
#include "plugin/library/reviews.hpp"
#include "plugin/library/settings.hpp"
#include "plugin/library/sheets.hpp"

namespace blindspot::library {

/// All that the app keeps for its user. What is still to be done is kept too, so a kill loses nothing. Safe on any
/// thread.
struct Library {
  static constexpr int kFormatVersion = 2;

  /// Makes the file if need be. One of an earlier version is copied, and then brought up to date. Throws IoError if the
  /// file is not ours, or is a later version's.
  explicit Library(const std::filesystem::path& file);

  Settings settings() { return read_settings(database); }
  void put_settings(const Settings& settings) { write_settings(database, settings); }
  /// Why the last library had to be put aside, until the user has decided what to do; otherwise empty.
  std::string loss();
  void set_loss(const std::string& cause);

  Database database;
  People people{database};
  Games games{database};
  Progress progress{database};
  Homework homework{database};
  KeptPlans plans{database};
  KeptRepertoires repertoires{database};
  Reviews reviews{database};
  Sheets sheets{database};
};

}  // namespace blindspot::library
