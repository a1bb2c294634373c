#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "plugin/api/sources/sites/site_replies.hpp"

namespace blindspot::api {

/// The games of one player on one site that have been fetched, and what is known to be complete.
///
/// Its file is JSON Lines that only grows, so a kill loses at most the line being written. A line that says that
/// something is complete counts only if as many games stand before it as did when it was written.
class GameStore {
 public:
  static constexpr int kVersion = 1;

  /// All games that began in [from, to), in seconds, are here.
  struct Period {
    std::int64_t from;
    std::int64_t to;
  };

  /// One of chess.com's archives.
  struct Month {
    std::string etag;
    bool is_final = false;
  };

  /// With an empty path, or one that cannot be used, games are kept for this run only.
  explicit GameStore(const std::filesystem::path& file);

  /// False if it is here already.
  bool add(const SiteGame& game);
  void add(Period period);
  void add(const std::string& name, const Month& month);

  /// All correspondence games whose last move came before this time are here, as far as the periods reach.
  void set_late_games_until(std::int64_t time);
  std::optional<std::int64_t> late_games_until() const { return late_games_until_; }

  /// In the order in which they came.
  const std::vector<SiteGame>& games() const { return games_; }
  /// Oldest first; they do not touch.
  const std::vector<Period>& periods() const { return periods_; }
  Month month(const std::string& name) const { return months_.contains(name) ? months_.at(name) : Month{}; }
  /// Whether something was added that the file did not take.
  bool has_failed() const { return has_file_ && !journal_; }

 private:
  /// False if the file is from a newer Blindspot.
  bool load(const std::filesystem::path& file);
  void merge(Period period);
  void append(const std::string& line);

  std::vector<SiteGame> games_;
  std::set<std::string> ids_;
  std::vector<Period> periods_;
  std::map<std::string, Month> months_;
  std::optional<std::int64_t> late_games_until_;
  bool has_file_;
  std::filesystem::path file_;  // until it is opened, at the first addition
  std::ofstream journal_;
};

}  // namespace blindspot::api
