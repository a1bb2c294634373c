#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "plugin/api/settings.hpp"
#include "plugin/api/sources/sites/site_check.hpp"

namespace blindspot::api {

/// What this installation has, and what is wrong with it.
struct Checkup {
  struct Engine {
    std::filesystem::path program;
    std::string name;
    std::string instructions;  ///< the widest that it was built for; empty if it does not say
    double nodes_a_second = 0;
  };

  std::optional<Engine> engine;
  std::string instructions;  ///< the widest of this processor's that we use
  int jobs = 1;
  std::filesystem::path settings;  ///< the user's own file, which need not be there
  std::filesystem::path cache;
  std::filesystem::path data;
  std::vector<SiteCheck> sites;
  /// The file that the sites' certificates are checked against; absent where the system has a store of its own.
  std::optional<std::filesystem::path> certificates;
  /// Each says what to do about it. With a fault something does not work; with a hint it could work better.
  std::vector<std::string> faults;
  std::vector<std::string> hints;
};

/// Takes about a second, and changes nothing. It uses the network only if it `asks_sites`.
Checkup check_installation(const SettingSources& sources, bool asks_sites = false);

}  // namespace blindspot::api
