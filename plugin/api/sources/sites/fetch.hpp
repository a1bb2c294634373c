#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/formats/game_filter.hpp"
#include "plugin/api/job.hpp"
#include "plugin/api/sources/sites/site_address.hpp"
#include "plugin/api/sources/sites/site_replies.hpp"

namespace blindspot::api {

/// Whether a name on the command line stands for games on a site. A file of that name comes first.
bool is_site_source(const std::string& name);

struct Fetched {
  /// A player's come newest first, and may be more than were wanted. A study is one entry.
  std::vector<SiteGame> games;
  /// Why some games are missing, or all.
  std::optional<std::string> failure;

  std::string pgn() const;
};

/// The games of "lichess:NAME", "chess.com:NAME" or a link, by the settings in `job.reading.sites`. A player's are
/// kept, and only those not yet kept are asked for, as far back as `filter` needs. Throws UsageError if it is no such
/// source, and Cancelled. A game on chess.com is looked for among those of the player whom the link or the filter
/// names.
Fetched fetch(const std::string& source, const formats::GameFilter& filter, const Job& job);

/// Deletes what has been kept of an account's games.
void forget_fetched_games(const SiteAddress& account, const SiteSettings& settings);

}  // namespace blindspot::api
