#pragma once

#include <string>

#include "plugin/api/job.hpp"
#include "plugin/api/sources/sites/download.hpp"
#include "plugin/api/sources/sites/site_client.hpp"

// These throw SiteError.
namespace blindspot::api {

/// Brings the store up to date, as far back as games are wanted. What came before a failure stays in it.
void fetch_lichess_player(SiteClient& client, const std::string& name, Download& download, const Job& job);

/// PGN.
std::string fetch_lichess_game(SiteClient& client, const std::string& id);
std::string fetch_lichess_broadcast(SiteClient& client, const std::string& id);
std::string fetch_lichess_study(SiteClient& client, const std::string& id);

}  // namespace blindspot::api
