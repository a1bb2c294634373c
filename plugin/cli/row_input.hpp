#pragma once

#include <memory>

#include "core/formats/csv.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/origin.hpp"
#include "plugin/cli/shard.hpp"

namespace blindspot {

/// For a progress line. Absent without a terminal, and for pipes.
std::optional<double> count_rows(std::span<const std::string> files, const Console& console, const Shard& shard);

/// The rows of some CSV files, one at a time. Those that cannot be read are named on the console.
class RowInput {
 public:
  /// Throws IoError at once if a file cannot be opened or lacks a required column.
  RowInput(std::vector<std::string> files, std::span<const std::string_view> required, Console& console,
           Shard shard = {});

  /// The next row that `parse` accepts.
  template <class Record>
  std::optional<Record> next(Expected<Record> (*parse)(const CsvReader::Row&, const Origin&)) {
    while (const auto row = next_row()) {
      Expected<Record> record = parse(*row, origin_);
      if (record) return std::move(*record);
      console_.refuse(origin_.file, {origin_.line, origin_.refusal(record.cause())});
    }
    return std::nullopt;
  }

  std::optional<double> count_rows() const { return blindspot::count_rows(files_, console_, shard_); }

 private:
  std::optional<CsvReader::Row> next_row();

  std::vector<std::string> files_;
  std::vector<std::unique_ptr<CsvReader>> readers_;
  std::size_t current_ = 0;
  Origin origin_{"row"};
  Console& console_;
  Shard shard_;
};

}  // namespace blindspot
