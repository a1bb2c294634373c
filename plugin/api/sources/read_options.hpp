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
  /// What messages tell the user to do. These are the command line's words.
  formats::FirstMoveRemedies first_move_remedies{"give --first-move solver", "give --first-move opponent"};
  std::string encoding_remedy = "give the right one, such as --encoding windows-1251";
};

}  // namespace blindspot::api
