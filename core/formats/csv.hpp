#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/expected.hpp"
#include "core/formats/byte_source.hpp"
#include "core/formats/line_reader.hpp"

namespace blindspot::formats {

inline constexpr std::array kCsvSeparators{',', ';', '\t', '|'};

/// Cuts a row into trimmed cells. Absent if a quoted cell is still open at the end.
std::optional<std::vector<std::string>> split_row(std::string_view text, char separator);

/// Letter case, spaces, hyphens and underscores make no difference to a column's name.
bool same_column(std::string_view a, std::string_view b);

/// Spreadsheets and data frames write 1500 as 1500.0, or with a decimal comma. Three digits after the mark could as
/// well be thousands, so those are not read.
std::optional<double> parse_decimal(std::string_view cell);

/// Streams a table with a header, as programs and spreadsheets save it: commas, semicolons, tabs or bars, any letter
/// case in the header, a title above it, and empty rows.
class CsvReader {
 public:
  class Row {
   public:
    std::size_t line() const { return line_; }
    /// Trimmed. Empty if the table has no such column.
    std::string_view operator[](std::string_view column) const;
    const std::vector<std::string>& cells() const { return cells_; }

   private:
    friend class CsvReader;
    const CsvReader* table_ = nullptr;
    std::size_t line_ = 0;
    std::vector<std::string> cells_;
  };

  /// Throws IoError if no header has the required columns.
  CsvReader(ByteSource source, std::span<const std::string_view> required);

  /// For a table that has no header.
  CsvReader(ByteSource source, char separator, std::vector<std::string> header)
      : lines_(std::move(source)), separator_(separator), columns_(std::move(header)) {}

  const std::vector<std::string>& header() const { return columns_; }
  bool has_column(std::string_view column) const;
  /// Lets rows end after so many cells. Otherwise a short row is refused, since it may have been cut off.
  void accept_rows_from(std::size_t cells) { fewest_cells_ = cells; }
  /// Absent at the end. A row is valid while its reader is.
  std::optional<Expected<Row, Refusal>> next();
  const LineReader& lines() const { return lines_; }

 private:
  bool join_lines_of_row(std::string& text);
  bool has_full_width(std::string line) const;

  LineReader lines_;
  char separator_ = ',';
  std::vector<std::string> columns_;
  std::optional<std::size_t> fewest_cells_;
};

/// One line of CSV. Text that a spreadsheet would take for a formula gets a leading ', which CsvReader drops again.
std::string csv_line(std::span<const std::string> cells);

}  // namespace blindspot::formats
