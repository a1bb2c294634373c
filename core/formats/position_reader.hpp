#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/expected.hpp"
#include "core/formats/byte_source.hpp"
#include "core/formats/csv.hpp"
#include "core/formats/first_move.hpp"
#include "core/formats/line_reader.hpp"
#include "core/formats/pgn_reader.hpp"
#include "core/formats/position_record.hpp"

namespace blindspot::formats {

/// Streams a collection of positions, and tells its format by its content:
///
/// - CSV with `FEN` and `Moves`, as Lichess's, where the opponent moves first; the header may be absent;
/// - CSV with `FEN` and perhaps `Solution`, where the solver does;
/// - the CSV of `label`; EPD or a list of FENs; PGN.
class PositionReader {
 public:
  enum class Format : std::uint8_t { Puzzles, Positions, Labels, Epd, Pgn };

  /// Throws IoError.
  explicit PositionReader(ByteSource source, FirstMove first_move = FirstMove::ByFormat,
                          FirstMoveRemedies remedies = {});

  Format format() const { return format_; }
  /// The names of every record's cells. EPD and PGN give `PuzzleId` and `FEN`.
  const std::vector<std::string>& columns() const { return columns_; }
  bool has_column(std::string_view column) const;
  /// What stands above the records' `text` in a file.
  std::string heading() const { return table_ ? csv_line(columns_) : ""; }

  /// Absent at the end. Throws IoError if the file itself fails.
  std::optional<Expected<PositionRecord, Refusal>> next();
  const LineReader& lines() const;
  /// Whether at least half of the lines so far that were taken to begin with the solver's move end on the other side's.
  bool seems_opponent_first() const { return lines_of_even_length_ > 0 && 2 * lines_of_even_length_ >= lines_seen_; }

 private:
  bool open_as_table(std::string_view line, ByteSource& source);
  Expected<PositionRecord> from_row(const CsvReader::Row& row) const;
  Expected<PositionRecord, Refusal> placed(Expected<PositionRecord> record, std::size_t line);

  FirstMove first_move_;
  FirstMoveRemedies remedies_;
  Format format_ = Format::Pgn;
  std::vector<std::string> columns_{"PuzzleId", "FEN"};
  std::unique_ptr<CsvReader> table_;
  std::unique_ptr<LineReader> lines_;
  std::unique_ptr<PgnReader> games_;
  std::size_t lines_seen_ = 0;
  std::size_t lines_of_even_length_ = 0;
  std::size_t first_record_line_ = 0;  // of EPD: a title may stand above it
};

}  // namespace blindspot::formats
