#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace blindspot {

/// Where a record is in the input.
struct Origin {
  std::string_view kind;  ///< "game" or "row"
  std::size_t index = 0;  ///< from 1, over all files, refused and unchosen records included
  std::string file;
  std::size_t line = 0;
  std::uint64_t game = 0;  ///< the same for all records from one game

  std::string refusal(const std::string& cause) const {
    return std::string(kind) + ' ' + std::to_string(index) + " refused: " + cause;
  }
};

}  // namespace blindspot
