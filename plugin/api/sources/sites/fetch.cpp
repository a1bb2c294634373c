#include "plugin/api/sources/sites/fetch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <string>
#include <system_error>
#include <tuple>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/formats/game_filter.hpp"
#include "engine_bridge/os/system.hpp"
#include "plugin/api/job.hpp"
#include "plugin/api/sources/sites/chess_com.hpp"
#include "plugin/api/sources/sites/download.hpp"
#include "plugin/api/sources/sites/game_store.hpp"
#include "plugin/api/sources/sites/lichess.hpp"
#include "plugin/api/sources/sites/site_address.hpp"
#include "plugin/api/sources/sites/site_client.hpp"
#include "plugin/api/sources/sites/site_replies.hpp"
#include "plugin/api/sources/sites/site_settings.hpp"

namespace blindspot::api {
namespace {

using Kind = SiteAddress::Kind;

/// Games from another address, as of a test server, are kept apart.
std::filesystem::path file_for(const SiteAddress& address, const SiteClient& client, const SiteSettings& settings) {
  if (settings.folder.empty()) return {};
  return settings.folder /
         fmt::format("{}-{}-{:08x}.jsonl", to_lower(client.name()), address.id, stable_hash(client.base()) >> 32);
}

Fetched fetch_player(const std::string& source, const SiteAddress& address, SiteClient& client,
                     const formats::GameFilter& filter, const Job& job) {
  const std::filesystem::path file = file_for(address, client, job.reading.sites);
  GameStore store(file);
  Download download(store, filter, job);
  Fetched fetched;
  job.tell(WorkBegun{"games"});
  try {
    if (address.kind == Kind::LichessPlayer) {
      fetch_lichess_player(client, address.id, download);
    } else {
      fetch_chess_com_player(client, address.id, download, job);
    }
  } catch (const IoError& error) {
    fetched.failure = error.what();
  }
  job.tell(WorkEnded{});

  std::vector<const SiteGame*> games;
  for (const SiteGame& game : store.games()) games.push_back(&game);
  std::sort(games.begin(), games.end(),
            [](const SiteGame* a, const SiteGame* b) { return std::tie(a->start, a->id) > std::tie(b->start, b->id); });
  std::size_t unplayable = 0;
  for (const SiteGame* game : games) {
    fetched.pgn += game->pgn;
    if (game->pgn.empty() && game->start >= download.since() && game->start < download.until()) ++unplayable;
  }
  if (fetched.failure && !fetched.pgn.empty()) *fetched.failure += "; going on with the games fetched so far";
  if (!fetched.failure) job.tell(Notice{fmt::format("{}: new games: {}", source, download.added())});
  if (unplayable > 0)
    job.tell(Notice{fmt::format("{}: games left out, being of other variants or without PGN: {}", source, unplayable)});
  if (store.has_failed()) job.tell(Notice{"cannot write " + file.string() + ", so these games will be fetched again"});
  return fetched;
}

}  // namespace

std::filesystem::path default_games_folder() { return os::cache_folder().empty() ? "" : os::cache_folder() / "games"; }

bool is_site_source(const std::string& name) {
  std::error_code ignored;
  return looks_like_site_source(name) && !std::filesystem::exists(name, ignored);
}

Fetched fetch(const std::string& source, const formats::GameFilter& filter, const Job& job) {
  const auto address = SiteAddress::parse(source);
  if (!address) throw UsageError("cannot fetch " + in_quotes(source) + ": " + address.cause());
  SiteClient client(address->kind == Kind::ChessComPlayer ? SiteClient::Site::ChessCom : SiteClient::Site::Lichess,
                    job.reading.sites, job);
  try {
    if (address->kind == Kind::LichessGame) return {fetch_lichess_game(client, address->id)};
    if (address->kind == Kind::LichessStudy) return {fetch_lichess_study(client, address->id)};
  } catch (const SiteError& error) {
    return {"", error.what()};
  }
  return fetch_player(source, *address, client, filter, job);
}

}  // namespace blindspot::api
