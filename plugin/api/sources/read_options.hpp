#pragma once

#include <string>

#include "core/formats/first_move.hpp"
#include "plugin/api/sources/sites/site_settings.hpp"

namespace blindspot::api {

/// How input is read.
struct ReadOptions {
  std::string encoding;  ///< of files that are not Unicode, as iconv names it; empty for Windows-1252
  formats::FirstMove first_move = formats::FirstMove::ByFormat;
  SiteSettings sites;
};

}  // namespace blindspot::api
