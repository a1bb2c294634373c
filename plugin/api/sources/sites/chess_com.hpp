#pragma once

#include <string>

#include "plugin/api/job.hpp"
#include "plugin/api/sources/sites/download.hpp"
#include "plugin/api/sources/sites/site_client.hpp"

namespace blindspot::api {

/// Brings the store up to date, as far back as games are wanted. It goes on after a month that fails, and throws
/// SiteError at the end; what came stays in the store.
void fetch_chess_com_player(SiteClient& client, const std::string& name, Download& download, const Job& job);

}  // namespace blindspot::api
