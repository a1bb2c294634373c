#pragma once

#include <optional>
#include <string>
#include <vector>

#include "plugin/api/sources/sites/site_settings.hpp"

namespace blindspot::api {

/// How one site is reached, and whether it is.
struct SiteCheck {
  std::string name;
  std::string address;
  std::optional<std::string> proxy;  ///< without its password
  std::optional<std::string> fault;  ///< with what to do about it
};

/// Asks each site once for a public profile.
std::vector<SiteCheck> check_sites(SiteSettings settings);

}  // namespace blindspot::api
