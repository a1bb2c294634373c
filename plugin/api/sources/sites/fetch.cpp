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
#include "core/chess/provenance.hpp"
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

std::string file_prefix(const SiteAddress& account) { return account.site() + '-' + account.id; }

/// Games from another address, as of a test server, are kept apart.
std::filesystem::path file_for(const SiteAddress& address, const SiteClient& client, const SiteSettings& settings) {
  if (settings.folder.empty()) return {};
  return settings.folder / fmt::format("{}-{:08x}.jsonl", file_prefix(address), stable_hash(client.base()) >> 32);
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
      fetch_lichess_player(client, address.id, download, job);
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
    if (!game->pgn.empty()) fetched.games.push_back(*game);
    if (game->pgn.empty() && game->start >= download.since() && game->start < download.until()) ++unplayable;
  }
  if (fetched.failure && !fetched.games.empty()) *fetched.failure += "; only the games fetched so far are used";
  if (!fetched.failure)
    job.tell(Notice{.text = fmt::format("{}: new games: {}", source, download.added()), .kind = Notice::Kind::Routine});
  if (unplayable > 0)
    job.tell(Notice{
        .text = fmt::format("{}: games left out, being of other variants or without PGN: {}", source, unplayable),
        .kind = Notice::Kind::Routine});
  if (store.has_failed()) job.tell(Notice{"cannot write " + file.string() + ", so these games will be fetched again"});
  return fetched;
}

/// chess.com gives out games only by player and month.
Fetched fetch_chess_com_game(const SiteAddress& game, std::vector<std::string> players, const Job& job) {
  if (!game.owner.empty()) players = {game.owner};
  if (players.empty())
    throw UsageError(
        "chess.com gives out games only by player: name one of the two with --player, or use chess.com:NAME");
  std::string failure = "that game is not among those of " + join(players, " or ") + " on chess.com";
  for (const std::string& name : players) {
    const auto account = SiteAddress::parse("chess.com:" + name);
    if (!account) continue;
    SiteClient client(SiteClient::Site::ChessCom, job.reading.sites, job, account->id);
    GameStore store(file_for(*account, client, job.reading.sites));
    const formats::GameFilter all;
    Download download(store, all, job);
    download.stop_at(game.id);
    try {
      fetch_chess_com_player(client, account->id, download, job);
    } catch (const IoError& error) {
      failure = error.what();
    }
    for (const SiteGame& found : store.games()) {
      if (site_id_in(found.id) == game.id && !found.pgn.empty()) return {{found}};
    }
  }
  return {{}, failure};
}

}  // namespace

std::string Fetched::pgn() const {
  std::string text;
  for (const SiteGame& game : games) text += game.pgn;
  return text;
}

std::filesystem::path default_games_folder() { return os::cache_folder().empty() ? "" : os::cache_folder() / "games"; }

bool is_site_source(const std::string& name) {
  std::error_code ignored;
  return looks_like_site_source(name) && !std::filesystem::exists(name, ignored);
}

Fetched fetch(const std::string& source, const formats::GameFilter& filter, const Job& job) {
  const auto address = SiteAddress::parse(source);
  if (!address) throw UsageError("cannot fetch " + in_quotes(source) + ": " + address.cause());
  if (address->kind == Kind::ChessComGame) return fetch_chess_com_game(*address, filter.players, job);
  SiteClient client(address->kind == Kind::ChessComPlayer ? SiteClient::Site::ChessCom : SiteClient::Site::Lichess,
                    job.reading.sites, job, address->id);
  try {
    if (address->kind == Kind::LichessGame) return {{{.pgn = fetch_lichess_game(client, address->id)}}};
    if (address->kind == Kind::LichessStudy) return {{{.pgn = fetch_lichess_study(client, address->id)}}};
    if (address->kind == Kind::LichessBroadcast) return {{{.pgn = fetch_lichess_broadcast(client, address->id)}}};
  } catch (const SiteError& error) {
    return {{}, error.what()};
  }
  return fetch_player(source, *address, client, filter, job);
}

void forget_fetched_games(const SiteAddress& account, const SiteSettings& settings) {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(settings.folder, ignored)) {
    const std::string name = entry.path().filename().string();
    if (name.substr(0, name.rfind('-')) == file_prefix(account)) std::filesystem::remove(entry.path(), ignored);
  }
}

}  // namespace blindspot::api
