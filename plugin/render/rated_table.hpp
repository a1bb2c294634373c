#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/formats/position_reader.hpp"
#include "core/formats/position_record.hpp"
#include "core/puzzles/rated_puzzle.hpp"

namespace blindspot::render {

/// Rated puzzles as CSV: the input's columns and then ours. Those of an earlier result are filled anew.
class RatedTable {
 public:
  explicit RatedTable(const formats::PositionReader& reader);

  /// The input's own columns that have one of our names. They are kept, behind "Input".
  const std::vector<std::string>& renamed() const { return renamed_; }
  std::string header() const;
  std::string line(const formats::PositionRecord& record, const puzzles::RatedPuzzle& rated) const;

 private:
  std::size_t index_of(const char* name);

  std::vector<std::string> columns_;
  std::vector<std::string> renamed_;
  std::optional<std::size_t> solution_;
  std::vector<std::size_t> ours_;
};

}  // namespace blindspot::render
