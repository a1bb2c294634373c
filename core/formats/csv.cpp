#include "core/formats/csv.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <set>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace blindspot::formats {
namespace {

constexpr int kMostLinesAboveHeader = 50;
/// A spreadsheet has at most 16,384 columns, and may write them all.
constexpr std::size_t kMostCells = 20'000;
/// They make no difference to a column's name.
constexpr std::string_view kFillers = " -_";

/// Leading apostrophes are looked through, so that guarding and unguarding undo each other.
bool needs_guard(std::string_view cell) {
  cell.remove_prefix(std::min(cell.find_first_not_of("' \t"), cell.size()));
  return cell.size() > 1 && std::string_view("=+-@").find(cell[0]) != std::string_view::npos &&
         !parse_number<double>(cell);
}

/// As `same_column` compares them.
void check_distinct(std::span<const std::string> columns) {
  std::set<std::string> seen;
  for (const std::string& column : columns) {
    std::string key = to_lower(column);
    std::erase_if(key, [](char c) { return kFillers.find(c) != std::string_view::npos; });
    if (!key.empty() && !seen.insert(key).second)
      throw IoError("the header has two columns named " + in_quotes(column));
  }
}

enum class Quote : std::uint8_t { Open, Closed, Misplaced };

/// How a line ends that begins within a quoted cell. A closing quote is misplaced if its cell goes on behind it.
Quote follow_quotes(std::string_view line, char separator) {
  bool quoted = true;
  bool at_cell_start = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (!quoted) {
      quoted = at_cell_start && line[at] == '"';
      at_cell_start = line[at] == separator || (at_cell_start && line[at] == ' ');
    } else if (line.substr(at).starts_with("\"\"")) {
      ++at;
    } else if (line[at] == '"') {
      const std::size_t next = line.find_first_not_of(' ', at + 1);
      if (next != std::string_view::npos && line[next] != separator) return Quote::Misplaced;
      quoted = false;
    }
  }
  return quoted ? Quote::Open : Quote::Closed;
}

}  // namespace

std::optional<std::vector<std::string>> split_row(std::string_view text, char separator) {
  std::vector<std::string> cells(1);
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!quoted && cells.back().empty() && text[at] != separator && is_space(text[at])) continue;
    if (quoted && text.substr(at).starts_with("\"\"")) {
      cells.back() += text[at++];
    } else if (text[at] == '"' && (quoted || cells.back().empty())) {
      quoted = !quoted;
    } else if (text[at] == separator && !quoted && cells.size() <= kMostCells) {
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

std::optional<double> parse_decimal(std::string_view cell) {
  std::string text(cell);
  replace_all(text, "−", "-");
  std::replace(text.begin(), text.end(), ',', '.');
  const auto mark = text.find('.');
  const bool may_be_thousands =
      mark != std::string::npos && text.size() - mark == 4 && mark <= 3 && !text.starts_with('0');
  return may_be_thousands ? std::nullopt : parse_number<double>(text);
}

bool same_column(std::string_view a, std::string_view b) {
  while (true) {
    for (std::string_view* name : {&a, &b})
      name->remove_prefix(std::min(name->find_first_not_of(kFillers), name->size()));
    if (a.empty() || b.empty() || to_lower(a[0]) != to_lower(b[0])) return a.empty() && b.empty();
    a.remove_prefix(1);
    b.remove_prefix(1);
  }
}

std::string_view CsvReader::Row::operator[](std::string_view column) const {
  for (std::size_t at = 0; at < cells_.size(); ++at) {
    if (same_column(table_->columns_[at], column)) return cells_[at];
  }
  return {};
}

CsvReader::CsvReader(ByteSource source, std::span<const std::string_view> required) : lines_(std::move(source)) {
  std::vector<std::string_view> missing(required.begin(), required.end());  // from the line most like a header
  std::string line;
  for (int tried = 0; tried < kMostLinesAboveHeader && lines_.next(line); ++tried) {
    for (const char separator : kCsvSeparators) {
      separator_ = separator;
      columns_ = split_row(line, separator).value_or(std::vector<std::string>());

      std::vector<std::string_view> lacking;
      std::copy_if(required.begin(), required.end(), std::back_inserter(lacking),
                   [&](auto column) { return !has_column(column); });
      if (lacking.size() < missing.size()) missing = lacking;
      if (!missing.empty()) continue;
      if (columns_.size() > kMostCells) throw IoError("the header has more than 20,000 columns");
      check_distinct(columns_);
      return;
    }
  }
  throw IoError("it has no column named " + join(missing, ", nor "));
}

bool CsvReader::has_column(std::string_view column) const {
  return std::any_of(columns_.begin(), columns_.end(),
                     [&](const std::string& name) { return same_column(name, column); });
}

/// Whether the line would be a row by itself, were it not for a quote.
bool CsvReader::has_full_width(std::string line) const {
  if (!split_row(line, separator_)) std::erase(line, '"');
  return columns_.size() > 1 && split_row(line, separator_)->size() >= fewest_cells_.value_or(columns_.size());
}

/// For a line that ends within quotes. If those are a slip and no cell of several lines, the next lines stay unread.
bool CsvReader::join_lines_of_row(std::string& text) {
  constexpr std::size_t kMostLinesInARow = 100;
  if (lines_.ahead(0) != nullptr && has_full_width(text) && has_full_width(*lines_.ahead(0))) return false;
  std::size_t bytes = text.size();
  std::size_t added = 0;
  for (Quote quote = Quote::Open; quote != Quote::Closed; ++added) {
    const std::string* more = lines_.ahead(added);
    if (more == nullptr || added + 1 == kMostLinesInARow) return false;
    bytes += more->size();
    quote = follow_quotes(*more, separator_);
    if (quote == Quote::Misplaced || bytes > LineReader::kLongestLineBytes) return false;
  }
  for (std::string more; added > 0 && lines_.next(more); --added) text.append("\n").append(more);
  return true;
}

std::optional<Expected<CsvReader::Row, Refusal>> CsvReader::next() {
  const auto is_empty = [](const std::string& cell) { return cell.empty(); };

  for (std::string text; lines_.next(text);) {
    Row row;
    row.table_ = this;
    row.line_ = lines_.line_number();
    auto cells = split_row(text, separator_);
    if (!cells && join_lines_of_row(text)) cells = split_row(text, separator_);
    if (!cells) return Refusal{row.line_, "a quote is not closed (within 100 lines and 16 MB)"};
    if (std::all_of(cells->begin(), cells->end(), is_empty)) continue;
    if (std::equal(cells->begin(), cells->end(), columns_.begin(), columns_.end(), same_column))
      continue;  // files joined
    while (cells->size() > columns_.size() && cells->back().empty()) cells->pop_back();
    while (cells->size() < columns_.size() && columns_[cells->size()].empty()) cells->emplace_back();
    if (fewest_cells_ && cells->size() >= *fewest_cells_) cells->resize(std::max(cells->size(), columns_.size()));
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

}  // namespace blindspot::formats
