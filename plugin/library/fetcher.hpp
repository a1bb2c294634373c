#pragma once

#include <array>
#include <condition_variable>
#include <cstddef>
#include <map>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include "plugin/api/job.hpp"
#include "plugin/api/sources/sites/fetch.hpp"
#include "plugin/api/sources/sites/site_settings.hpp"
#include "plugin/library/importing.hpp"
#include "plugin/library/library.hpp"
#include "plugin/library/site_turns.hpp"

namespace blindspot::library {

/// Brings games from the sites. Each site has a thread that works through the accounts that are asked for, and tries
/// those that failed again later.
class Fetcher {
 public:
  /// Unless the work is paused, it begins with the new games of everybody but the opponents.
  Fetcher(Library& library, api::SiteSettings sites, const std::stop_token& closing);

  // These two take "lichess:NAME", "chess.com:NAME" or a link, and throw UsageError with the cause.

  /// Of an account it gets the newest few games, and leaves the rest to the thread. An account that is new becomes that
  /// of the owners' one person, or else a person of its own.
  Import add(const std::string& source, const Owners& owners, const api::Job& job);
  /// For an account, that is just its own name, and the site is not asked.
  Survey survey(const std::string& source, const api::Job& job);

  /// The chapters of a Lichess study, which are not stored. Throws UsageError if the link is to anything else.
  Upload study(const std::string& link, const api::Job& job);

  /// Ends the fetches of a person's accounts.
  void cancel(Id person);
  /// Removes the person, and what was kept of their downloads.
  void remove(Id person);

  /// How an account's fetch is getting on; empty if there is nothing to say.
  std::string status(Id alias);

 private:
  /// For a user who is looking on.
  api::Fetched fetch_at_once(const std::string& source, const api::SiteAddress& address, formats::GameFilter filter,
                             api::Job job);
  Upload download(const std::string& source, const api::SiteAddress& address, const api::Job& job);
  Import add_account(const api::SiteAddress& address, Owners owners, const api::Job& job);
  api::SiteSettings site_settings();

  void work(const std::string& site, const std::stop_token& closing);
  void fetch_account(const Alias& alias, const std::stop_token& stop);
  void set_status(Id alias, std::string text);

  Library& library_;
  api::SiteSettings sites_;
  std::map<std::string, SiteTurns> turns_;
  std::mutex mutex_;
  std::map<Id, std::string> statuses_;
  std::vector<std::jthread> threads_;  // last, so that they have ended before the rest goes
};

}  // namespace blindspot::library
