#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/expected.hpp"
#include "core/formats/line_reader.hpp"

namespace blindspot {

/// Streams a table with a header, as programs and spreadsheets save it: commas, semicolons, tabs or bars, any letter
/// case in the header, a title above it, and empty rows.
class CsvReader {
 public:
  class Row {
   public:
    std::size_t line() const { return line_; }
    /// Trimmed. Empty if the table has no such column.
    std::string_view operator[](std::string_view column) const;

   private:
    friend class CsvReader;
    const CsvReader* table_ = nullptr;
    std::size_t line_ = 0;
    std::vector<std::string> cells_;
  };

  /// Column names are given in lower case, with _ for spaces. Throws IoError if no header has the required ones.
  CsvReader(ByteSource source, std::span<const std::string_view> required);

  bool has_column(std::string_view column) const;
  /// Absent at the end. A row is valid while its reader is.
  std::optional<Expected<Row, Refusal>> next();
  std::size_t line_number() const { return lines_.line_number(); }

 private:
  LineReader lines_;
  char separator_ = ',';
  std::vector<std::string> columns_;
};

/// One line of CSV. Text that a spreadsheet would take for a formula gets a leading ', which CsvReader drops again.
std::string csv_line(std::span<const std::string> cells);

}  // namespace blindspot
