#include "plugin/api/sources/sites/lichess.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/text.hpp"
#include "core/chess/time_control.hpp"
#include "plugin/api/sources/sites/download.hpp"
#include "plugin/api/sources/sites/game_store.hpp"
#include "plugin/api/sources/sites/site_client.hpp"
#include "plugin/api/sources/sites/site_replies.hpp"

namespace blindspot::api {
namespace {

using Period = GameStore::Period;

constexpr const char* kPgn = "application/x-chess-pgn";
/// Lichess takes no earlier bound: a second into 2013.
constexpr std::int64_t kEarliestBound = 1'356'998'401;

/// A 404 for the games does not tell an unknown name from a closed account or a refused request.
void check_account(SiteClient& client, const std::string& name) {
  const SiteReply reply = client.get({"/api/user/" + name});
  if (reply.status == 404) throw SiteError("Lichess has no user named " + in_quotes(name));
  const auto is_closed = reply.status == 200 ? is_closed_account(reply.body) : std::nullopt;
  if (!is_closed) throw SiteError(client.cause_of(reply));
  if (*is_closed) throw SiteError("the Lichess account " + in_quotes(name) + " is closed, and gives out no games");
}

/// How far a stream of games, which runs from the newest to the oldest, has come.
struct Progress {
  std::size_t games = 0;
  std::int64_t newest = 0;
  std::int64_t oldest = 0;
  bool has_enough = false;
  std::string fault;  // empty unless it broke off
};

class PlayerFetcher {
 public:
  PlayerFetcher(SiteClient& client, const std::string& name, Download& download, const Job& job)
      : client_(client), name_(name), download_(download), store_(download.store()), job_(job) {}

  void run() {
    if (!store_.late_games_until() && !store_.periods().empty())
      store_.set_late_games_until(store_.periods().back().to);
    fetch_by_start();
    try {
      fetch_late_correspondence();
    } catch (const IoError& error) {
      job_.tell(Notice{std::string("correspondence games that have ended lately may be missing: ") + error.what()});
    }
  }

 private:
  /// Walks back in time, over the periods that are complete and through the gaps between them.
  void fetch_by_start() {
    std::int64_t reached = download_.until();
    // The first request asks for no more than should do. One game may come again.
    auto most = download_.limit() ? std::optional(*download_.limit() + 1) : std::nullopt;
    while (reached > download_.since() && !download_.has_enough_from(reached - 1)) {
      Period gap{download_.since(), reached};
      for (const Period& known : store_.periods()) {
        if (known.from < gap.to) gap.from = std::max(download_.since(), known.to - 1);
        if (known.from < gap.to && known.to >= gap.to) reached = known.from;
      }
      if (reached == gap.to) reached = fill(gap, std::exchange(most, std::nullopt));
    }
  }

  /// Lichess files a game under its start, and one may have been under way at the last fetch. Asked for certain speeds,
  /// it goes by the last move instead. Chess960 counts as one of those.
  void fetch_late_correspondence() {
    const auto& speeds = download_.filter().speeds;
    const auto since = store_.late_games_until();
    if (!since || (!speeds.empty() && !speeds.contains(Speed::Correspondence))) return;
    for (int tries = 0;; ++tries) {
      const Progress progress = stream({*since, Download::kNoEnd}, "&perfType=correspondence,chess960", false);
      if (progress.fault.empty()) break;
      wait_or_give_up(tries, progress.fault);
    }
    if (!store_.periods().empty()) store_.set_late_games_until(std::max(*since, store_.periods().back().to));
  }

  /// Returns the time from which the gap is now complete.
  std::int64_t fill(Period gap, std::optional<std::size_t> most) {
    const Progress progress = stream(gap, most ? fmt::format("&max={}", *most) : "", true);
    const bool is_whole = progress.fault.empty() && !progress.has_enough && (!most || progress.games < *most);
    // Another game may have begun in the same second as the last that came.
    std::int64_t reached = progress.games == 0 ? gap.to : std::clamp(progress.oldest + 1, gap.from, gap.to);
    if (is_whole) reached = gap.from;
    // Behind the newest game, more may yet be played.
    const bool is_open = gap.to == download_.until();
    store_.add(Period{reached, is_open ? std::min(gap.to, progress.games == 0 ? 0 : progress.newest + 1) : gap.to});
    if (reached < gap.to) failures_ = 0;
    if (!progress.fault.empty()) wait_or_give_up(failures_++, progress.fault);
    return progress.has_enough ? download_.since() : reached;
  }

  void wait_or_give_up(int tries, const std::string& fault) const {
    constexpr int kMostTries = 3;
    if (tries == kMostTries) throw SiteError(fault);
    client_.pause_briefly(tries);
  }

  Progress stream(Period period, const std::string& more_query, bool may_stop) {
    std::string path = "/api/games/user/" + name_ + "?clocks=true&evals=true&opening=true" + more_query;
    if (period.from >= kEarliestBound) path += fmt::format("&since={}000", period.from);
    if (period.to != Download::kNoEnd) path += fmt::format("&until={}000", std::max(period.to, kEarliestBound));
    Progress progress;
    const auto take = [&](const SiteGame& game) {
      download_.add(game);
      if (progress.games++ == 0) progress.newest = game.start;
      progress.oldest = game.start;
      progress.has_enough = may_stop && download_.has_enough_from(game.start);
    };
    GameSplitter splitter;
    const auto on_piece = [&](std::string_view piece) {
      for (const SiteGame& game : splitter.add(piece)) take(game);
      return !progress.has_enough;
    };
    SiteReply reply = client_.get({.path = path, .accept = kPgn, .on_piece = on_piece});
    if (reply.status != 200) throw SiteError(client_.cause_of(reply));
    if (progress.has_enough) return progress;
    if (reply.fault.empty() && splitter.ends_within_game()) reply.fault = "it ends within a game";
    if (!reply.fault.empty()) {
      progress.fault = client_.cause_of(reply);
    } else if (const auto last = splitter.finish()) {
      take(*last);
    }
    return progress;
  }

  SiteClient& client_;
  const std::string& name_;
  Download& download_;
  GameStore& store_;
  const Job& job_;
  int failures_ = 0;  // in a row, with no headway
};

std::string pgn_at(SiteClient& client, const std::string& path, const std::string& what) {
  SiteReply reply = client.get({path, kPgn});
  if (reply.status == 404) throw SiteError("Lichess has no such " + what);
  if (reply.status == 401 || reply.status == 403)
    throw SiteError("this " + what +
                    " is private, or its owner allows no export; if it is yours, download its PGN on Lichess");
  if (reply.status != 200 || !reply.fault.empty() || !trim(reply.body).starts_with('['))
    throw SiteError(client.cause_of(reply));
  return std::move(reply.body) + "\n\n";
}

}  // namespace

void fetch_lichess_player(SiteClient& client, const std::string& name, Download& download, const Job& job) {
  check_account(client, name);
  PlayerFetcher(client, name, download, job).run();
}

std::string fetch_lichess_game(SiteClient& client, const std::string& id) {
  return pgn_at(client, "/game/export/" + id + "?clocks=true&evals=true&opening=true", "game");
}

std::string fetch_lichess_broadcast(SiteClient& client, const std::string& id) {
  return pgn_at(client, "/api/broadcast/" + id + ".pgn", "broadcast");
}

std::string fetch_lichess_study(SiteClient& client, const std::string& id) {
  return pgn_at(client, "/api/study/" + id + ".pgn", "study");
}

}  // namespace blindspot::api
