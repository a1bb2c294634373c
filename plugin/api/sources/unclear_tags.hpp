#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/formats/game_filter.hpp"
#include "plugin/api/job.hpp"
#include "plugin/api/sources/origin.hpp"

namespace blindspot::api {

/// Counts the games of which a filter could not tell whether they are wanted, so that each cause gets one message.
class UnclearTags {
 public:
  void add(const formats::Admission& admission, const Origin& origin);
  /// Tells what has been counted, and forgets it.
  void tell(const Job& job);

 private:
  struct Tally {
    Origin first;
    std::size_t games = 0;
    std::vector<std::string> examples;
  };

  std::map<std::pair<bool, std::string>, Tally> tallies_;  // by whether the games were admitted, and the cause
};

}  // namespace blindspot::api
