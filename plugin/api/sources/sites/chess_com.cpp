#include "plugin/api/sources/sites/chess_com.hpp"

#include <fmt/core.h>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/text.hpp"
#include "core/chess/time_control.hpp"
#include "plugin/api/job.hpp"
#include "plugin/api/sources/sites/download.hpp"
#include "plugin/api/sources/sites/game_store.hpp"
#include "plugin/api/sources/sites/site_client.hpp"
#include "plugin/api/sources/sites/site_replies.hpp"

namespace blindspot::api {
namespace {

void check_account(SiteClient& client, const std::string& name, const Job& job) {
  const SiteReply reply = client.get({"/player/" + name});
  if (reply.status == 404) throw SiteError("chess.com has no user named " + in_quotes(name));
  if (reply.status == 410) throw SiteError("the chess.com account " + in_quotes(name) + " is gone");
  const auto is_closed = reply.status == 200 ? is_closed_account(reply.body) : std::nullopt;
  if (!is_closed) throw SiteError(client.cause_of(reply));
  if (*is_closed) job.tell(Notice{"the chess.com account " + in_quotes(name) + " is closed; these are its old games"});
}

/// chess.com's copy of a month may be a day behind, and still lack the last games when the next month is listed.
bool has_settled(const std::string& month) {
  constexpr std::chrono::days kLongestMonth{31};
  constexpr std::chrono::days kLag{2};
  const std::chrono::sys_seconds start{std::chrono::seconds(start_of_day(month + "/01"))};
  return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()) > start + kLongestMonth + kLag;
}

/// Returns the cause if it fails.
std::optional<std::string> fetch_month(SiteClient& client, const std::string& name, const std::string& month,
                                       bool is_newest, Download& download) {
  const bool is_final = !is_newest && has_settled(month);
  GameStore& store = download.store();
  const GameStore::Month known = store.month(month);
  if (known.is_final && has_settled(month)) return std::nullopt;
  const SiteReply reply = client.get({.path = "/player/" + name + "/games/" + month, .etag = known.etag});
  if (reply.status == 304) {
    store.add(month, {known.etag, is_final});
    return std::nullopt;
  }
  if (reply.status == 410) {  // which means: never ask again
    store.add(month, {"", true});
    return "chess.com has removed them";
  }
  if (reply.status == 404) return "chess.com lists them, but does not have them just now";
  const auto games = reply.status == 200 ? games_in_month(reply.body) : std::nullopt;
  if (!games) return client.cause_of(reply);
  for (const SiteGame& game : *games) download.add(game);
  store.add(month, {reply.etag, is_final});
  return std::nullopt;
}

}  // namespace

void fetch_chess_com_player(SiteClient& client, const std::string& name, Download& download, const Job& job) {
  constexpr std::size_t kMostFailures = 3;
  check_account(client, name, job);
  const SiteReply reply = client.get({"/player/" + name + "/games/archives"});
  const auto months = reply.status == 200 ? months_in(reply.body) : std::nullopt;
  if (!months) throw SiteError(client.cause_of(reply));

  // A game is filed under the month of its end, so any later month may hold a daily game that began in time.
  const auto& speeds = download.filter().speeds;
  const bool wants_daily = speeds.empty() || speeds.contains(Speed::Correspondence);
  std::vector<std::string> failures;
  for (const std::string& month : *months) {
    const std::int64_t start = start_of_day(month + "/01");
    if (start > download.until() && !wants_daily) continue;
    if (download.filter().since && month.substr(0, 4) + '.' + month.substr(5) + ".31" < *download.filter().since) break;
    if (const auto cause = fetch_month(client, name, month, month == months->front(), download))
      failures.push_back(fmt::format("the games of {} are missing: {}", month, *cause));
    if (failures.size() == kMostFailures) failures.emplace_back("older months were not tried");
    if (failures.size() > kMostFailures || download.has_enough_from(start)) break;
  }
  if (!failures.empty()) throw SiteError(join(failures, "; "));
}

}  // namespace blindspot::api
