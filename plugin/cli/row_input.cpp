#include "plugin/cli/row_input.hpp"

#include <filesystem>

#include "core/error.hpp"
#include "core/text.hpp"

namespace blindspot {

RowInput::RowInput(std::vector<std::string> files, std::span<const std::string_view> required, Console& console,
                   Shard shard)
    : files_(std::move(files)), console_(console), shard_(std::move(shard)) {
  for (const std::string& file : files_) {
    ByteSource source = file_source(file);
    try {
      readers_.push_back(std::make_unique<CsvReader>(std::move(source), required));
    } catch (const IoError& error) {
      throw IoError("cannot read " + file + ": " + error.what());
    }
  }
}

std::optional<CsvReader::Row> RowInput::next_row() {
  for (; current_ < readers_.size(); ++current_) {
    origin_.file = files_[current_];
    try {
      while (auto row = readers_[current_]->next()) {
        if (!shard_.takes(++origin_.index)) continue;
        if (*row) {
          origin_.line = (*row)->line();
          origin_.game =
              (std::uint64_t{current_} << 40) + parse_number<std::uint32_t>((**row)["index"]).value_or(origin_.index);
          return std::move(**row);
        }
        console_.refuse(origin_.file, {row->failure().line, origin_.refusal(row->cause())});
      }
    } catch (const IoError& error) {
      console_.refuse(origin_.file, {readers_[current_]->line_number() + 1, error.what()});
    }
  }
  return std::nullopt;
}

std::optional<double> count_rows(std::span<const std::string> files, const Console& console, const Shard& shard) {
  if (!console.is_terminal()) return std::nullopt;
  double rows = 0;
  try {
    for (const std::string& file : files) {
      if (file == "-" || !std::filesystem::is_regular_file(file)) return std::nullopt;
      LineReader lines(file_source(file));
      for (std::string line; lines.next(line);) rows += lines.line_number() > 1 ? 1 : 0;
    }
  } catch (const IoError&) {
    return std::nullopt;  // reading the rows will name the fault
  }
  return rows / static_cast<double>(shard.count);
}

}  // namespace blindspot
