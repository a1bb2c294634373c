#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <set>
#include <string>

#include "core/formats/game_filter.hpp"
#include "plugin/api/job.hpp"
#include "plugin/api/sources/sites/game_store.hpp"
#include "plugin/api/sources/sites/site_replies.hpp"

namespace blindspot::api {

/// One run's work on a player's store: which games are wanted, and how many of them are there.
class Download {
 public:
  static constexpr std::int64_t kNoEnd = std::numeric_limits<std::int64_t>::max();

  Download(GameStore& store, const formats::GameFilter& filter, const Job& job);

  GameStore& store() { return store_; }
  const formats::GameFilter& filter() const { return filter_; }
  /// The wanted games began in [since, until), in seconds.
  std::int64_t since() const { return since_; }
  std::int64_t until() const { return until_; }
  /// How many of the newest are wanted; absent for all.
  std::optional<std::size_t> limit() const { return filter_.last ? filter_.last : filter_.first; }

  /// Nothing older than the game with this id, as `site_id_in` gives it, is wanted.
  void stop_at(const std::string& site_id) { sought_ = site_id; }
  void add(const SiteGame& game);
  /// Whether older games than those begun at `start` can be done without.
  bool has_enough_from(std::int64_t start) const;
  /// How many games were not in the store before.
  std::size_t added() const { return added_; }

 private:
  void count(const SiteGame& game);

  GameStore& store_;
  const formats::GameFilter& filter_;
  const Job& job_;
  std::int64_t since_;
  std::int64_t until_;
  std::multiset<std::int64_t> newest_wanted_;  // their starts, up to the limit
  std::size_t added_ = 0;
  std::string sought_;
};

}  // namespace blindspot::api
