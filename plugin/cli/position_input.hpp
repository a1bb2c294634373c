#pragma once

#include "core/formats/position_reader.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/origin.hpp"
#include "plugin/cli/shard.hpp"

namespace blindspot {

struct InputPosition {
  Origin origin;
  PositionRecord record;
};

/// The positions or puzzles of some files, one at a time. Those that cannot be read are named on the console.
class PositionInput {
 public:
  /// Throws IoError at once if a file cannot be opened.
  PositionInput(std::vector<std::string> files, Console& console, Shard shard = {});

  /// Of the first file.
  const PositionReader& reader() const { return *readers_.front(); }
  /// Throws IoError unless every file has one of these columns.
  void require_one_of(std::span<const std::string> columns) const;

  /// Absent at the end. Throws IoError then if a file failed and there was no record at all.
  std::optional<InputPosition> next();
  /// Also refuses what is no puzzle, and a position without a solution unless `may_be_bare`.
  std::optional<InputPosition> next_puzzle(bool may_be_bare = false);
  void refuse(const Origin& origin, const std::string& cause) {
    console_.refuse(origin.file, {origin.line, origin.refusal(cause)});
  }

  /// For a progress line. Absent without a terminal, for pipes and for PGN.
  std::optional<double> count() const;

 private:
  std::vector<std::string> files_;
  std::vector<std::unique_ptr<PositionReader>> readers_;
  std::size_t current_ = 0;
  std::size_t index_ = 0;
  bool file_failed_ = false;
  Console& console_;
  Shard shard_;
};

/// Which puzzles of a file are learnt from or measured on.
struct PuzzleSample {
  std::optional<std::size_t> first;
  int largest_deviation = 100;

  Flag first_flag();
  Flag deviation_flag();
  /// The next puzzle within `first`. `taken` counts them. With `settled`, it passes over unsure ratings.
  std::optional<InputPosition> next(PositionInput& input, std::size_t& taken, bool settled) const;
};

/// From the `Rating` column.
Expected<int> rating_of(const PositionRecord& record);
/// From the first of these columns that is filled: `Rating`, above 1500; or one that says `easy` or `difficult`.
Expected<bool> is_difficult(const PositionRecord& record, std::span<const std::string> columns);
/// Narrows such a list of columns to one.
Flag label_by_flag(std::vector<std::string>& columns);

}  // namespace blindspot
