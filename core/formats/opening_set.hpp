#pragma once

#include <set>
#include <string_view>
#include <utility>

#include "core/chess/history.hpp"

namespace blindspot::formats {

/// Some of the book's openings, as a player asks for them.
class OpeningSet {
 public:
  /// Adds those that `query` means: an ECO code or its start, a range such as "B20-B99", or words of a name in any
  /// letter case, such as "sicilian najdorf". False if it means none.
  bool add(std::string_view query);

  bool empty() const { return members_.empty(); }
  /// Whether the game's opening is one of them.
  bool holds(const History& game) const;

 private:
  std::set<std::pair<std::string_view, std::string_view>> members_;  // ECO code and name
};

}  // namespace blindspot::formats
