#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/expected.hpp"
#include "core/formats/csv.hpp"
#include "plugin/api/job.hpp"
#include "plugin/api/sources/origin.hpp"
#include "plugin/api/sources/text_source.hpp"

namespace blindspot::api {

/// For a progress line. Absent unless the job wants totals, and for pipes.
std::optional<double> count_rows(std::span<const std::string> files, const Job& job, Slice slice);

/// The rows of some CSV files, one at a time. Those that cannot be read are told to the job as Refused.
class RowInput {
 public:
  /// Throws IoError at once if a file cannot be opened or lacks a required column.
  RowInput(std::vector<std::string> files, std::span<const std::string_view> required, Job job, Slice slice = {});

  /// The next row that `parse` accepts.
  template <class Record>
  std::optional<Record> next(Expected<Record> (*parse)(const formats::CsvReader::Row&, const Origin&)) {
    while (const auto row = next_row()) {
      Expected<Record> record = parse(*row, origin_);
      if (record) return std::move(*record);
      job_.tell(origin_.refused(record.cause()));
    }
    return std::nullopt;
  }

  std::optional<double> count_rows() const { return api::count_rows(files_, job_, slice_); }

 private:
  std::optional<formats::CsvReader::Row> next_row();

  std::vector<std::string> files_;
  std::vector<std::unique_ptr<formats::CsvReader>> readers_;
  std::size_t current_ = 0;
  Origin origin_{"row"};
  EncodingNotice encoding_notice_;
  Job job_;
  Slice slice_;
};

}  // namespace blindspot::api
