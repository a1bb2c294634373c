#include "plugin/library/fetcher.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <exception>
#include <limits>
#include <span>
#include <utility>
#include <variant>

#include "core/base/text.hpp"
#include "core/chess/provenance.hpp"
#include "plugin/api/sources/sites/site_address.hpp"
#include "plugin/library/accounts.hpp"
#include "plugin/library/upload.hpp"

namespace blindspot::library {
namespace {

using SiteGames = std::vector<api::SiteGame>;

constexpr std::int64_t kDay = 86'400;  // seconds

api::SiteAddress address_of(const std::string& source) {
  const auto address = api::SiteAddress::parse(source);
  if (!address) throw UsageError(address.cause());
  return *address;
}

std::string day_of(std::int64_t time) {
  const std::chrono::year_month_day day(std::chrono::sys_days(std::chrono::days(time / kDay)));
  return fmt::format("{}.{:02}.{:02}", static_cast<int>(day.year()), static_cast<unsigned>(day.month()),
                     static_cast<unsigned>(day.day()));
}

/// Of games that are newest first.
std::size_t count_since(const SiteGames& games, std::optional<std::int64_t> since) {
  return std::count_if(games.begin(), games.end(),
                       [&](const api::SiteGame& game) { return since && game.start >= *since; });
}

/// Counts the next older games as wanted, as far as they have come.
void reach_back(Account& account, const SiteGames& games) {
  const std::size_t first = count_since(games, account.since);
  const std::size_t taken = std::min(account.older, games.size() - first);
  if (taken > 0) account.since = games[first + taken - 1].start;
  account.older -= taken;
}

/// A correspondence game may have begun long before the others that ended with it.
bool is_wanted(const api::SiteGame& game, std::int64_t since) {
  constexpr std::int64_t kLongestGame = 365 * kDay;
  return game.start >= since || (game.start >= since - kLongestGame && game.is_correspondence());
}

/// Stores the wanted games that are new, some at a time, so that others need not wait for the library. Returns how
/// many.
std::size_t store_new(Library& library, Id alias, std::int64_t since, const SiteGames& games, Messages& messages,
                      const api::Job& job) {
  constexpr std::size_t kAtOnce = 1000;
  const std::set<std::string> known = library.games.site_ids(library.people.alias(alias).person, alias);
  std::vector<std::string_view> texts;
  for (const api::SiteGame& game : games) {
    if (!known.contains(site_id_in(game.id)) && is_wanted(game, since)) texts.emplace_back(game.pgn);
  }
  std::size_t added = 0;
  for (std::size_t at = 0; at < texts.size(); at += kAtOnce) {
    try {
      const Upload upload =
          Upload::read(join(std::span(texts).subspan(at, std::min(kAtOnce, texts.size() - at)), ""), "", job);
      const auto lock = library.database.hold();
      const Import import =
          import_games(library, upload, {.people = {library.people.alias(alias).person}}, Arrival::Fetched, job);
      added += import.added;
      for (const std::string& message : import.messages.all()) messages.add(message);
    } catch (const UsageError& error) {
      messages.add(error.what());
    }
  }
  return added;
}

}  // namespace

Fetcher::Fetcher(Library& library, api::SiteSettings sites, const std::stop_token& closing)
    : library_(library), sites_(std::move(sites)) {
  for (const char* site : {"lichess", "chess.com"}) turns_[site];
  try {
    for (const Person& person : library.people.all()) {
      if (person.standing != Standing::Opponent && !library.settings().is_paused) ask_for_games(library, person.id, 0);
    }
  } catch (const IoError&) {
    // On a full disk the app still opens, and says so when it next writes.
  }
  for (const auto& entry : turns_) threads_.emplace_back([this, site = entry.first, closing] { work(site, closing); });
}

api::SiteSettings Fetcher::site_settings() {
  api::SiteSettings settings = sites_;
  const SiteChoices chosen = library_.settings().sites;
  if (!chosen.contact.empty()) settings.contact = chosen.contact;
  if (!chosen.lichess_token.empty()) settings.lichess_token = chosen.lichess_token;
  if (!chosen.proxy.empty()) settings.proxy = chosen.proxy;
  const auto me = library_.people.me();
  for (const Alias& alias : me ? library_.people.aliases_of(me->id) : std::vector<Alias>()) {
    if (settings.contact.empty() && alias.handle.site == "chess.com") settings.chess_com_user = alias.handle.name;
  }
  return settings;
}

api::Fetched Fetcher::fetch_at_once(const std::string& source, const api::SiteAddress& address,
                                    formats::GameFilter filter, api::Job job) {
  constexpr int kLongestSilence = 15;  // seconds
  job.reading.sites = site_settings();
  job.reading.sites.waits_out_limits = false;
  job.reading.sites.timeout = std::min(sites_.timeout, kLongestSilence);
  api::Fetched fetched;
  turns_.at(address.site()).take_at_once(job.stop, [&] { fetched = api::fetch(source, filter, job); });
  if (fetched.games.empty()) throw UsageError(fetched.failure.value_or("there is no game of standard chess there yet"));
  return fetched;
}

Upload Fetcher::download(const std::string& source, const api::SiteAddress& address, const api::Job& job) {
  formats::GameFilter filter;
  if (address.kind == api::SiteAddress::Kind::ChessComGame) {
    const auto known = library_.database.text("SELECT pgn FROM games WHERE site_id = ?", {address.id});
    if (known) return Upload::read(*known, "", job);
    for (const Alias& alias : library_.people.aliases()) {
      if (alias.handle.site == "chess.com") filter.players.push_back(alias.handle.name);
    }
    if (filter.players.empty() && address.owner.empty())
      throw UsageError(
          "chess.com gives out games only by player, so add your user name there first, or paste the game's PGN");
  }
  return Upload::read(fetch_at_once(source, address, std::move(filter), job).pgn(), "", job);
}

Import Fetcher::add_account(const api::SiteAddress& address, Owners owners, const api::Job& job) {
  constexpr std::size_t kWhileTheUserWaits = 5;
  const Handle handle{address.site(), address.id};
  api::Fetched fetched = fetch_at_once(handle.site + ':' + handle.name, address, {.last = kWhileTheUserWaits}, job);
  fetched.games.resize(std::min(fetched.games.size(), kWhileTheUserWaits));
  const Upload upload = Upload::read(fetched.pgn(), "", job);

  Import import;
  library_.database.edit([&] {
    // As its games spell it.
    Handle spelt = handle;
    for (const Handle& player : upload.games[0].players.values)
      spelt.name = player.key() == handle.key() ? player.name : spelt.name;
    const auto known = library_.people.find(handle);
    const Id person = owners.people.size() == 1 ? owners.people[0]
                      : known                   ? known->person
                                                : library_.people.add(spelt.name, owners.standing);
    Alias alias = library_.people.alias(library_.people.claim(person, spelt));
    if (Person added = library_.people.get(person);
        added.standing == Standing::Opponent && owners.standing != Standing::Opponent && owners.people.empty()) {
      added.standing = owners.standing.value_or(Standing::Student);
      library_.people.put(added);
    }
    import = import_games(library_, upload, {.people = { person }}, Arrival::Fetched, job);
    Account account = alias.account.value_or(Account{fetched.games.back().start, kFirstGames - fetched.games.size()});
    account.added = import.added + (account.is_asked ? account.added : 0);
    account.is_asked = true;
    library_.people.put_account(alias.id, account);
  });
  if (fetched.failure) import.messages.add(*fetched.failure);
  return import;
}

Import Fetcher::add(const std::string& source, const Owners& owners, const api::Job& job) {
  const api::SiteAddress address = address_of(source);
  if (address.is_account()) return add_account(address, owners, job);
  return import_games(library_, download(source, address, job), owners, Arrival::Sent, job);
}

Survey Fetcher::survey(const std::string& source, const api::Job& job) {
  const api::SiteAddress address = address_of(source);
  if (!address.is_account()) return survey_of(library_, download(source, address, job));
  const Handle handle{address.site(), address.id};
  const auto known = library_.people.find(handle);
  return {{FoundName{handle, 0, known ? std::optional(known->person) : std::nullopt}}};
}

Upload Fetcher::study(const std::string& link, const api::Job& job) {
  const auto address = api::SiteAddress::parse(link);
  if (!address || address->kind != api::SiteAddress::Kind::LichessStudy)
    throw UsageError("that is not a link to a study on Lichess");
  return download(link, *address, job);
}

void Fetcher::cancel(Id person) {
  for (const Alias& alias : library_.people.aliases_of(library_.people.get(person).id)) {
    if (!alias.account) continue;
    turns_.at(alias.handle.site).take_at_once({}, [&] {
      Account account = library_.people.alias(alias.id).account.value();
      if (!std::exchange(account.is_asked, false)) return;
      account.has_failed = false;
      account.message = "the fetch was cancelled, so some games may be missing";
      account.fetched_at = unix_time();

      library_.people.put_account(alias.id, account);
    });
  }
}

void Fetcher::remove(Id person) {
  const std::vector<Alias> aliases = library_.people.aliases_of(person);
  library_.people.remove(person);
  for (const Alias& alias : aliases) {
    const auto address = api::SiteAddress::parse(alias.source());
    if (!alias.handle.site.empty() && address)
      turns_.at(alias.handle.site).take_at_once({}, [&] { api::forget_fetched_games(*address, sites_); });
  }
}

std::string Fetcher::status(Id alias) {
  const std::lock_guard lock(mutex_);
  return statuses_.contains(alias) ? statuses_[alias] : "";
}

void Fetcher::set_status(Id alias, std::string text) {
  const std::lock_guard lock(mutex_);
  statuses_[alias] = std::move(text);
  library_.database.changes().announce();
}

void Fetcher::fetch_account(const Alias& alias, const std::stop_token& stop) {
  constexpr std::size_t kGamesBetweenNews = 25;
  Messages messages;
  std::size_t downloaded = 0;
  api::Job job{.stop = stop, .reading = {.sites = site_settings()}};
  job.on_event = [&](const api::Event& event) {
    if (std::holds_alternative<api::WorkDone>(event) && ++downloaded % kGamesBetweenNews == 0)
      set_status(alias.id, fmt::format("{} games so far", downloaded));
    const auto* notice = std::get_if<api::Notice>(&event);
    if (notice == nullptr || notice->kind == api::Notice::Kind::Routine) return;
    set_status(alias.id, notice->text);
    if (notice->kind == api::Notice::Kind::Lasting) messages.add(notice->text);
  };

  Account account = alias.account.value();
  const std::size_t older = account.older;
  api::Fetched fetched;
  if (account.since) fetched = api::fetch(alias.source(), {.since = day_of(*account.since)}, job);
  if (!fetched.failure && (older > 0 || !account.since)) {
    account.older = account.since ? older : std::max(older, kFirstGames);
    fetched = api::fetch(alias.source(), {.last = count_since(fetched.games, account.since) + account.older}, job);
    reach_back(account, fetched.games);
    if (!fetched.failure && std::exchange(account.older, 0) > 0 && alias.account->fetched_at > 0)
      messages.add("there are no older games");
  }
  if (account.since) account.added += store_new(library_, alias.id, *account.since, fetched.games, messages, job);
  account.fetched_at = unix_time();
  account.has_failed = fetched.failure.has_value();
  account.message = fetched.failure.value_or(join(messages.all(), "; "));

  const auto lock = library_.database.hold();
  // More games may have been asked for meanwhile.
  const std::size_t more = library_.people.alias(alias.id).account.value().older - older;
  account.older += more;
  account.is_asked = more > 0;
  library_.people.put_account(alias.id, account);
}

void Fetcher::work(const std::string& site, const std::stop_token& closing) {
  constexpr std::int64_t kLongestPause = 3600;  // seconds
  const auto first_pause = static_cast<std::int64_t>(std::max(sites_.pause, 1.0));
  std::map<Id, std::int64_t> pauses;  // after each account's last failure
  Changes& changes = library_.database.changes();
  while (!closing.stop_requested()) {
    const auto seen = changes.count();
    std::int64_t pause = kDay;
    std::optional<Id> chosen;
    try {
      const bool is_paused = library_.settings().is_paused;
      for (const Alias& alias : library_.people.aliases()) {
        if (alias.handle.site != site || !alias.account) continue;
        const Account& account = *alias.account;
        if (!account.has_failed) pauses.erase(alias.id);
        const std::int64_t left = account.has_failed && !is_paused
                                      ? account.fetched_at + std::max(pauses[alias.id], first_pause) - unix_time()
                                      : kDay;
        pause = std::min(pause, left);
        if (!chosen && (account.is_asked || left <= 0)) chosen = alias.id;
      }
      if (chosen) {
        turns_.at(site).take_behind(closing, [&](const std::stop_token& stop) {
          const Alias alias = library_.people.alias(*chosen);
          if (alias.account->is_asked || alias.account->has_failed) fetch_account(alias, stop);
        });
        pauses[*chosen] = std::clamp(2 * pauses[*chosen], first_pause, std::max(first_pause, kLongestPause));
        set_status(*chosen, "");
        continue;
      }
    } catch (const Cancelled&) {
      continue;
    } catch (const NotFound&) {
      continue;  // the person was removed meanwhile
    } catch (const std::exception& error) {
      // The library itself cannot be written, so the cause cannot be kept there.
      constexpr std::chrono::seconds kPauseAfterFault{10};
      if (chosen) set_status(*chosen, error.what());
      changes.wait(std::numeric_limits<std::uint64_t>::max(), closing, kPauseAfterFault);
      continue;
    }
    changes.wait(seen, closing, std::chrono::seconds(pause));
  }
}

}  // namespace blindspot::library
