#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "core/formats/game_filter.hpp"
#include "core/formats/pgn_reader.hpp"

namespace blindspot::formats {

/// A look over all the tags before any work: it checks the players' names and finds the newest games.
class GameSurvey {
 public:
  explicit GameSurvey(const GameFilter& filter) : filter_(filter) {}

  /// With `last`, the answer also names a date that leaves the game's age open.
  Admission add(std::size_t index, const PgnRecord& record);
  bool has_seen_enough() const {
    return filter_.first && !filter_.needs_survey() && admitted_.size() >= *filter_.first;
  }
  /// Throws Error, with the names that are there, if one of the filter's names is not.
  void check_names() const;
  /// The chosen games' plies by their index.
  std::map<std::size_t, std::size_t> chosen() const;

 private:
  struct Entry {
    std::size_t index;
    std::size_t plies;
    std::string time;  // sorts as text; empty if unknown
  };

  bool occurs(const std::string& name) const;
  void require(const std::string& name) const;

  const GameFilter& filter_;
  std::map<std::string, std::size_t> games_by_name_;
  std::vector<Entry> admitted_;
};

}  // namespace blindspot::formats
