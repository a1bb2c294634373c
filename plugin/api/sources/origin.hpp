#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "plugin/api/job.hpp"

namespace blindspot::api {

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
  Refused refused(const std::string& cause) const { return {file, line, refusal(cause)}; }
};

/// One of several parts of the input. Records are dealt out in turn, by their index.
struct Slice {
  std::size_t number = 1;  ///< from 1
  std::size_t count = 1;

  bool takes(std::size_t index) const { return (index - 1) % count + 1 == number; }
};

}  // namespace blindspot::api
