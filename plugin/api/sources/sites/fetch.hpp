#pragma once

#include <optional>
#include <string>

#include "core/formats/game_filter.hpp"
#include "plugin/api/job.hpp"

namespace blindspot::api {

/// Whether a name on the command line stands for games on a site. A file of that name comes first.
bool is_site_source(const std::string& name);

struct Fetched {
  /// A player's games come newest first, and may be more than were wanted.
  std::string pgn;
  /// Why some games are missing, or all.
  std::optional<std::string> failure;
};

/// The games of "lichess:NAME", "chess.com:NAME" or a link, by the settings in `job.reading.sites`. A player's are
/// kept, and only those not yet kept are asked for, as far back as `filter` needs. Throws UsageError if it is no such
/// source, and Cancelled.
Fetched fetch(const std::string& source, const formats::GameFilter& filter, const Job& job);

}  // namespace blindspot::api
