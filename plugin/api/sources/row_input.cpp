#include "plugin/api/sources/row_input.hpp"

#include <cstdint>
#include <filesystem>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/formats/byte_source.hpp"
#include "core/formats/line_reader.hpp"
#include "engine_bridge/os/file_source.hpp"
#include "plugin/api/sources/text_source.hpp"

namespace blindspot::api {

RowInput::RowInput(std::vector<std::string> files, std::span<const std::string_view> required, Job job, Slice slice)
    : files_(std::move(files)), job_(std::move(job)), slice_(slice) {
  for (const std::string& file : files_) {
    formats::ByteSource source = os::file_source(file);
    try {
      readers_.push_back(std::make_unique<formats::CsvReader>(text_source(std::move(source), job_), required));
    } catch (const IoError& error) {
      throw IoError("cannot read " + file + ": " + error.what());
    }
  }
}

std::optional<formats::CsvReader::Row> RowInput::next_row() {
  for (; current_ < readers_.size(); ++current_) {
    origin_.file = files_[current_];
    try {
      while (auto row = readers_[current_]->next()) {
        encoding_notice_.check(readers_[current_]->lines(), origin_.file, job_);
        if (!slice_.takes(++origin_.index)) continue;
        if (*row) {
          origin_.line = (*row)->line();
          origin_.game =
              (std::uint64_t{current_} << 40) + parse_number<std::uint32_t>((**row)["index"]).value_or(origin_.index);
          return std::move(**row);
        }
        job_.tell(Refused{origin_.file, row->failure().line, origin_.refusal(row->cause())});
      }
    } catch (const IoError& error) {
      job_.tell(Refused{origin_.file, readers_[current_]->lines().line_number() + 1, error.what()});
    }
  }
  return std::nullopt;
}

std::optional<double> count_rows(std::span<const std::string> files, const Job& job, Slice slice) {
  if (!job.wants_totals) return std::nullopt;
  double rows = 0;
  try {
    for (const std::string& file : files) {
      if (file == "-" || !std::filesystem::is_regular_file(file)) return std::nullopt;
      formats::LineReader lines(os::file_source(file));
      for (std::string line; lines.next(line);) rows += lines.line_number() > 1 ? 1 : 0;
    }
  } catch (const IoError&) {
    return std::nullopt;  // reading the rows will name the fault
  }
  return rows / static_cast<double>(slice.count);
}

}  // namespace blindspot::api
