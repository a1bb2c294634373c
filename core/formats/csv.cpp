#include "core/formats/csv.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace blindspot {
namespace {

constexpr int kMostLinesAboveHeader = 50;

/// Leading apostrophes are looked through, so that guarding and unguarding undo each other.
bool needs_guard(std::string_view cell) {
  cell.remove_prefix(std::min(cell.find_first_not_of("' \t"), cell.size()));
  return cell.size() > 1 && std::string_view("=+-@").find(cell[0]) != std::string_view::npos &&
         !parse_number<double>(cell);
}

/// Cuts a row into cells. Absent if a quoted cell is still open at the end.
std::optional<std::vector<std::string>> split_row(std::string_view text, char separator) {
  std::vector<std::string> cells(1);
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (quoted && text.substr(at).starts_with("\"\"")) {
      cells.back() += text[at++];
    } else if (text[at] == '"' && (quoted || trim(cells.back()).empty())) {
      quoted = !quoted;
    } else if (text[at] == separator && !quoted) {
      cells.emplace_back();
    } else {
      cells.back() += text[at];
    }
  }
  if (quoted) return std::nullopt;
  for (std::string& cell : cells) {
    replace_all(cell, "\u00A0", " ");
    cell = std::string(trim(cell));
    if (cell.starts_with('\'') && needs_guard(cell)) cell.erase(0, 1);
  }
  return cells;
}

std::string column_name(std::string_view cell) {
  std::string name = join(words(to_lower(cell)), "_");
  std::replace(name.begin(), name.end(), '-', '_');
  return name;
}

}  // namespace

std::string_view CsvReader::Row::operator[](std::string_view column) const {
  const auto& columns = table_->columns_;
  const auto at = static_cast<std::size_t>(std::find(columns.begin(), columns.end(), column) - columns.begin());
  return at < columns.size() ? std::string_view(cells_[at]) : std::string_view();
}

CsvReader::CsvReader(ByteSource source, std::span<const std::string_view> required) : lines_(std::move(source)) {
  std::vector<std::string_view> missing(required.begin(), required.end());  // from the line most like a header
  std::string line;
  for (int tried = 0; tried < kMostLinesAboveHeader && lines_.next(line); ++tried) {
    for (const char separator : {',', ';', '\t', '|'}) {
      separator_ = separator;
      columns_ = split_row(line, separator).value_or(std::vector<std::string>());
      std::transform(columns_.begin(), columns_.end(), columns_.begin(), column_name);
      std::vector<std::string_view> lacking;
      std::copy_if(required.begin(), required.end(), std::back_inserter(lacking),
                   [&](auto column) { return !has_column(column); });
      if (lacking.size() < missing.size()) missing = lacking;
      if (!missing.empty()) continue;
      for (const std::string& column : columns_) {
        if (!column.empty() && std::count(columns_.begin(), columns_.end(), column) > 1) {
          throw IoError("the header has two columns named " + in_quotes(column));
        }
      }
      return;
    }
  }
  throw IoError("it has no column named " + join(missing, ", nor "));
}

bool CsvReader::has_column(std::string_view column) const {
  return std::find(columns_.begin(), columns_.end(), column) != columns_.end();
}

std::optional<Expected<CsvReader::Row, Refusal>> CsvReader::next() {
  constexpr int kMostLinesInARow = 100;
  const auto is_empty = [](const std::string& cell) { return cell.empty(); };
  const auto is_name = [](const std::string& cell, const std::string& column) { return column_name(cell) == column; };
  for (std::string text; lines_.next(text);) {
    Row row;
    row.table_ = this;
    row.line_ = lines_.line_number();
    auto cells = split_row(text, separator_);
    std::string more;
    for (int lines = 1; !cells && lines < kMostLinesInARow && lines_.next(more); ++lines) {
      cells = split_row(text.append("\n").append(more), separator_);
    }
    if (!cells) return Refusal{row.line_, fmt::format("a quote is still open on line {}", lines_.line_number())};
    if (std::all_of(cells->begin(), cells->end(), is_empty)) continue;
    if (std::equal(cells->begin(), cells->end(), columns_.begin(), columns_.end(), is_name)) continue;  // files joined
    while (cells->size() > columns_.size() && cells->back().empty()) cells->pop_back();
    while (cells->size() < columns_.size() && columns_[cells->size()].empty()) cells->emplace_back();
    if (cells->size() != columns_.size()) {
      return Refusal{row.line_,
                     fmt::format("the row has {} cells, but the header has {}", cells->size(), columns_.size())};
    }
    row.cells_ = std::move(*cells);
    return row;
  }
  return std::nullopt;
}

std::string csv_line(std::span<const std::string> cells) {
  std::vector<std::string> written;
  for (std::string cell : cells) {
    if (needs_guard(cell)) cell.insert(0, 1, '\'');
    // Semicolons and tabs too: some spreadsheets split at them, which could put a formula at the start of a cell.
    if (cell.find_first_of(",;\t\"\r\n") != std::string::npos) {
      replace_all(cell, "\"", "\"\"");
      cell = fmt::format("\"{}\"", cell);
    }
    written.push_back(std::move(cell));
  }
  return join(written, ",") + '\n';
}

}  // namespace blindspot
